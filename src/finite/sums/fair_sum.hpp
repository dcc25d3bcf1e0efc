// Single questions about a sum of fair dice, answered without its table, so that neither the counts
// nor the sides need fit in 64 bits.
//
// Faces here run from 0 to sides - 1, and the caller shifts. A subtracted die is a shifted die:
// 1000d6 - 900d8 is {{1000, 6}, {900, 8}} plus 1000 * 1 - 900 * 8.
#pragma once

#include <vector>

#include "support/budget.hpp"

namespace cyclodice::finite {

struct UniformDice {
  Integer count;  ///< Not negative.
  Integer sides;  ///< Positive.
};
using FairSum = std::vector<UniformDice>;

/// P(sum == value) and P(sum <= value), for any value.
Rational probability_equal(const FairSum& dice, const Integer& value,
                           const support::Budget& budget);
Rational probability_at_most(const FairSum& dice, const Integer& value,
                             const support::Budget& budget);

/// The least value v with P(sum <= v) >= p, for 0 < p <= 1.
Integer quantile(const FairSum& dice, const Rational& p, const support::Budget& budget);

/// The least of the likeliest values, by formula.
Integer mode(const FairSum& dice);

}  // namespace cyclodice::finite
