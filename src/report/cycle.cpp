#include "report/cycle.hpp"

namespace cyclodice::report {
namespace {

constexpr std::size_t kMostRollsForALongestCycle = 12;

// A depth-first search for the cycles whose least roll is the start of the path.
struct CycleSearch {
  const Beats& beats;
  bool every_path;  ///< Otherwise each roll is entered once, which still finds some cycle.
  std::vector<bool> entered = {};
  std::vector<std::size_t> path = {};
  std::vector<std::size_t> longest = {};

  void enter(std::size_t roll) {
    entered[roll] = true;
    path.push_back(roll);
    if (beats[roll][path.front()] && path.size() > longest.size()) longest = path;
    for (std::size_t next = path.front() + 1; next < beats.size(); ++next) {
      if (!entered[next] && beats[roll][next]) enter(next);
    }
    path.pop_back();
    if (every_path) entered[roll] = false;
  }
};

}  // namespace

std::vector<std::size_t> find_cycle(const Beats& beats) {
  CycleSearch search{beats, beats.size() <= kMostRollsForALongestCycle};
  for (std::size_t start = 0; start + search.longest.size() < beats.size(); ++start) {
    search.entered.assign(beats.size(), false);
    search.enter(start);
  }
  return search.longest;
}

}  // namespace cyclodice::report
