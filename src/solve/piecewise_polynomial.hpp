// For a few dice with very many sides, P(roll <= v) is a polynomial in v between a few breaks, also
// after max, nth, abs or a division. Then a moment is a sum of a polynomial between each two
// breaks, which a few single probabilities determine.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "solve/solvers.hpp"

namespace cyclodice::solve {

struct Breakpoints {
  std::set<Integer> values;  ///< One polynomial holds from each of these to just before the next.
  std::int64_t degree = 0;
};

/// Nothing for a roll of another kind, or one with too many breaks or too high a degree.
std::optional<Breakpoints> find_breakpoints(const Roll& roll);

/// One step of Newton's forward differences, which leaves one value fewer.
template <class Value>
void take_differences(std::vector<Value>& values) {
  for (std::size_t i = 0; i + 1 < values.size(); ++i) values[i] = values[i + 1] - values[i];
  values.pop_back();
}

/// As MomentSolver::series().
algebra::RationalPolynomial piecewise_moments(const Roll& roll, const Breakpoints& breaks,
                                              std::int64_t length, Solvers& solvers);

}  // namespace cyclodice::solve
