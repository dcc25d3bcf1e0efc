// Power series that are quotients of polynomials: sequences that obey a linear recurrence. Here
// they always shrink geometrically, so every root of a denominator lies outside the unit circle.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/rational_polynomial.hpp"

namespace cyclodice::unbounded {

using algebra::kAllTerms;
using algebra::RationalPolynomial;
using support::Budget;

struct DenominatorFactor {
  RationalPolynomial base;  ///< Not constant, and 1 at 0.
  std::int64_t exponent = 1;
};

/// Kept in factors, so that common denominators need no gcd. It may share roots with the numerator.
using Denominator = std::vector<DenominatorFactor>;

struct RationalSeries {
  RationalPolynomial numerator = {};
  Denominator denominator = {};

  bool is_zero() const { return numerator.is_zero(); }
  bool is_finite() const { return denominator.empty() || is_zero(); }
};

std::int64_t degree(const Denominator& denominator);
RationalPolynomial expanded(const Denominator& denominator, const Budget& budget,
                            std::int64_t length = kAllTerms);

/// The first term from which on the recurrence of the denominator holds.
std::int64_t transient(const RationalSeries& series);

/// Makes `denominator` a multiple of `factor`; or, with multiply_by, its product with it.
void include(Denominator& denominator, const DenominatorFactor& factor);
void multiply_by(Denominator& denominator, const DenominatorFactor& factor);

/// `count` as a number of terms. Throws LimitError if that many can't be held.
std::int64_t terms(const Amount& count, const Budget& budget);

/// The first `length` terms.
RationalPolynomial prefix(const RationalSeries& series, std::int64_t length, const Budget& budget);

/// The sum of all the terms, and of the first `count`.
Rational total(const RationalSeries& series);
Rational partial_sum(const RationalSeries& series, const Integer& count, const Budget& budget);

/// The series without its first `count` terms, the others moved down.
RationalSeries dropped(const RationalSeries& series, const Integer& count, const Budget& budget);

/// The series whose term i is the sum of the terms from i on.
RationalSeries tails(const RationalSeries& series, const Budget& budget);

/// series(x^k).
RationalSeries inflated(const RationalSeries& series, const Integer& k, const Budget& budget);

RationalSeries add(const RationalSeries& a, const RationalSeries& b, const Budget& budget);
RationalSeries multiply(const RationalSeries& a, const RationalSeries& b, const Budget& budget);
inline RationalSeries operator*(const RationalSeries& series, const Rational& factor) {
  return {series.numerator * factor, series.denominator};
}

/// outer(inner), where 0 <= inner(0) <= 1 and no coefficient of `inner` is negative.
RationalSeries compose(const RationalSeries& outer, const RationalSeries& inner,
                       const Budget& budget);

/// a(x) b(1/x) is x^shift times (rising(x) + falling(1/x) / x).
struct PartialFractions {
  std::int64_t shift = 0;
  RationalSeries rising;
  RationalSeries falling;
};
PartialFractions multiply_opposed(const RationalSeries& a, const RationalSeries& b,
                                  const Budget& budget);

/// The series of a[i] * b[i].
RationalSeries termwise_product(const RationalSeries& a, const RationalSeries& b,
                                const Budget& budget);

/// The series of the sums of `size` terms in a row.
RationalSeries block_sums(const RationalSeries& series, const Integer& size, const Budget& budget);

}  // namespace cyclodice::unbounded
