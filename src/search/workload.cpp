#include "search/workload.hpp"

#include "support/stable_hash.hpp"

namespace cyclodice::search {

Units::Units(Walker& walker, const Cut& cut, const support::Budget& budget) {
  constexpr std::size_t kMostUnits = 1 << 19;
  constexpr std::size_t kMostInAllPaths = 1 << 23;
  add({});
  for (std::size_t depth = cut.stride; depth <= cut.most_depth && size() < cut.wanted;
       depth += cut.stride) {
    Units deeper;
    bool grew = false;
    const auto too_many = [&] {
      // One level can multiply the nodes by thousands, and then be most of the search.
      const bool overshoots = size() >= 64 && deeper.size() > 32 * cut.wanted;
      return overshoots || deeper.size() > kMostUnits || deeper.paths_.size() > kMostInAllPaths;
    };
    Walk walk = {.depth = depth, .visitor = [&](PathView path) {
                   deeper.add(path);
                   grew = grew || path.size() == depth;
                 }};
    for (bool finished = false; !finished && !too_many(); budget.check_interrupt()) {
      walk.effort = kSliceEffort;
      finished = walker.advance(walk);
      budget.require(Integer(paths_.capacity() + deeper.paths_.capacity()) * 6,
                     "cutting the search into work units");
    }
    if (too_many()) return;
    *this = std::move(deeper);
    if (!grew) return;
  }
}

void Units::add(PathView path) {
  paths_.insert(paths_.end(), path.begin(), path.end());
  starts_.push_back(static_cast<std::uint32_t>(paths_.size()));
}

std::uint64_t Units::fingerprint() const {
  return support::stable_hash(starts_, support::stable_hash(paths_));
}

void finish_walk(Walker& walker, Walk& walk, const support::Budget& budget) {
  do {
    budget.check_interrupt();
    walk.effort = kSliceEffort;
  } while (!walker.advance(walk));
}

}  // namespace cyclodice::search
