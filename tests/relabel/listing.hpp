// Short ways for tests to ask the public API.
#pragma once

#include <set>
#include <vector>

#include "brute_force.hpp"
#include "cyclodice/pool.hpp"
#include "cyclodice/relabel.hpp"
#include "helpers/die_showing.hpp"

namespace cyclodice::testing {

inline Roll roll_of(const Die& die) { return die_showing(die); }

inline Roll sum_of(const DiceSet& dice) {
  Roll sum;
  for (const Die& die : dice) sum = sum + roll_of(die);
  return sum;
}

inline Die standard_die(std::int64_t sides) {
  Die die(sides);
  std::iota(die.begin(), die.end(), 1);
  return die;
}

inline std::vector<DiceSet> list_all(const Roll& target, const RelabelOptions& options = {},
                                     const Context& context = {}) {
  std::vector<DiceSet> all;
  Relabellings solutions(target, options, context);
  while (auto solution = solutions.next()) all.push_back(std::move(solution->dice));
  return all;
}

/// Whether the list and the count both give exactly these solutions, each once.
inline bool gives_exactly(const std::set<DiceSet>& expected, const Roll& target,
                          const RelabelOptions& options = {}) {
  std::vector<DiceSet> listed = list_all(target, options);
  std::sort(listed.begin(), listed.end());
  return std::equal(listed.begin(), listed.end(), expected.begin(), expected.end()) &&
         count_relabellings(target, options) == expected.size();
}

}  // namespace cyclodice::testing
