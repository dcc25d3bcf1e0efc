// For a few dice with very many sides, P(roll <= v) is a polynomial in v between a few breaks, also
// after max, nth, abs or a division. Then a moment is a sum of a polynomial over each piece, which
// a few single probabilities determine.
#pragma once

#include <optional>
#include <set>

#include "solve/solvers.hpp"

namespace cyclodice::tree {

struct Pieces {
  std::set<Integer> starts;  ///< Each piece runs from one of these to just before the next.
  long degree = 0;
};

/// Nothing for a roll of another kind, or one with too many pieces or too high a degree.
std::optional<Pieces> polynomial_pieces(const Roll& roll);

/// As Evaluator::moments().
algebra::RationalPolynomial piecewise_moments(const Roll& roll, const Pieces& pieces,
                                              std::int64_t length, Evaluator& evaluator);

}  // namespace cyclodice::tree
