// Taking a roll apart by how it falls, for the builders that go case by case.
#include <string>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "solve/solvers.hpp"
#include "support/limits.hpp"

namespace cyclodice::tree {

Rational chance_to_the(const Rational& chance, const Integer& exponent) {
  if (exponent == 0) return 1;
  if (chance == 0 || chance == 1) return chance;
  support::require_length(algebra::bits_of_power(chance.get_den(), exponent),
                          "an exact probability here");
  // Powers of coprime numbers are coprime.
  return {algebra::raised(chance.get_num(), exponent.get_ui()),
          algebra::raised(chance.get_den(), exponent.get_ui())};
}

void refuse_unbounded(const std::string& subject) {
  throw LimitError("no exact method is known for " + subject +
                   " with no greatest or no least value; limit the explosions with "
                   "explode(x, depth), as in explode(d6, 10)");
}

Entry Evaluator::part(const Roll& roll, const Range& interval) {
  const Range common = intersection(range(roll), interval);
  if (common.is_empty()) return {0, 0};
  if (common == range(roll)) return {roll, 1};
  if (!common.is_bounded()) {
    const Rational chance = chance_in(roll, interval);
    if (chance == 0) return {0, 0};
    return {make({.kind = Kind::restricted, .interval = interval}, {roll}), chance};
  }
  const auto select = [&](const Runs& all) -> Entry {
    Runs inside = faces_in(all, interval);
    if (inside.empty()) return {0, 0};
    const Rational chance = ratio(count_faces(inside), count_faces(all));
    return {weighted_faces(std::move(inside)), chance};
  };
  if (node(roll).kind == Kind::faces) return select(node(roll).runs);
  return select(to_runs(clamped(roll, common + Range{-1, 1}), budget_));
}

std::vector<Possibility> Evaluator::outcomes(const Roll& roll, const char* role) {
  if (const auto value = roll.constant()) return {{*value, 1}};
  require_settled(roll);
  const Range ends = range(roll).is_bounded() ? range(roll) : exact_range(roll);
  if (!ends.is_bounded()) refuse_unbounded(role);
  const finite::WaysTable all = clamped(roll, ends);
  constexpr unsigned kBytesOfACase = 2000;
  budget_.require(Integer(all.rows()) * kBytesOfACase + 4 * Integer(all.bytes()),
                  std::string("going through every value of ") + role);
  std::vector<Possibility> result;
  all.for_each([&](std::int64_t value, const Integer& ways) {
    result.push_back({value, ratio(ways, all.total())});
  });
  return result;
}

Roll Evaluator::by_cases(const Node& rolled) {
  const bool is_sides = rolled.kind == Kind::rolled_sides;
  // Every stand-in that is left in a finished roll is rolled just once, like any other part.
  const Roll selector = with_uses(rolled.parts[is_sides ? 1 : 0], {});
  std::vector<Entry> cases;
  for (const Possibility& outcome :
       outcomes(selector, is_sides ? "a probability of dice that have a number of sides"
                                   : "this count of dice")) {
    cases.push_back({is_sides ? repeated(rolled.parts[0], uniform(1, outcome.value))
                              : repeated(outcome.value, rolled.parts[1]),
                     outcome.chance});
  }
  return choice(cases);
}

}  // namespace cyclodice::tree
