// Operations on the terms of series one by one. A recurrent sequence is a sum of polynomials times
// powers of the inverse roots of its denominator, so the roots of the result are known in advance,
// and its first terms then give the numerator.
#pragma once

#include "unbounded/rational_series.hpp"

namespace cyclodice::unbounded {

/// The series of a[i] * b[i].
RationalSeries termwise_product(const RationalSeries& a, const RationalSeries& b,
                                const Budget& budget);

/// The series of the sums of `size` terms in a row.
RationalSeries block_sums(const RationalSeries& series, const Integer& size, const Budget& budget);

}  // namespace cyclodice::unbounded
