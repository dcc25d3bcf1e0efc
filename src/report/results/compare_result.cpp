#include "report/results.hpp"
#include "report/cycle.hpp"

namespace cyclodice::report {
namespace {

Tournament play_tournament(const Worksheet& sheet, std::size_t point,
                           const support::Budget& budget) {
  const std::size_t rolls = sheet.per_point();
  const std::size_t pairs = rolls * (rolls - 1) / 2;
  std::vector<Pairing> pairings;
  Beats beats(rolls, std::vector<bool>(rolls));
  for (std::size_t first = 0; first < rolls; ++first) {
    for (std::size_t second = first + 1; second < rolls; ++second) {
      report_step(budget, "comparing", point * pairs + pairings.size(),
                  sheet.sweep.points() * pairs);
      const Evaluated& a = sheet.at(point, first);
      const Evaluated& b = sheet.at(point, second);
      const std::array pair{a.roll(), b.roll()};
      Contest& chances = pairings.emplace_back(Pairing{first, second}).chances;
      prefixing_errors([&] { return sheet.label(a) + " against " + sheet.label(b) + ": "; },
                       [&] { chances = contest(pair[0], pair[1], budget.context()); });
      beats[first][second] = chances.win > chances.lose;
      beats[second][first] = chances.lose > chances.win;
    }
  }
  return {std::move(pairings), find_cycle(beats)};
}

}  // namespace

CompareResult::CompareResult(const Worksheet& worksheet, const Context& context)
    : sheet(worksheet) {
  constexpr std::size_t kBytesOfAPairing = 1024;
  const support::Budget budget(context);
  require_held_rows(Integer(sheet.all.size()) * (sheet.per_point() - 1) / 2, kBytesOfAPairing,
                    "comparing every pair", budget);
  for (std::size_t point = 0; point < sheet.sweep.points(); ++point) {
    tournaments.push_back(play_tournament(sheet, point, budget));
  }
}

std::string CompareResult::cycle_heading(std::size_t point) const {
  return sheet.sweep.qualify("non-transitive cycle", point) + ":";
}

std::vector<std::string> CompareResult::cycle_steps(std::size_t point) const {
  const std::vector<std::string> names = sheet.names();
  const std::vector<std::size_t>& cycle = tournaments[point].cycle;
  std::vector<std::string> steps;
  for (std::size_t at = 0; at < cycle.size(); ++at) {
    steps.push_back(names[cycle[at]] + " beats " + names[cycle[(at + 1) % cycle.size()]]);
  }
  return steps;
}

}  // namespace cyclodice::report
