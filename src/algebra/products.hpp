// Products and powers of polynomials that ask the budget first, optionally cut off: only the
// coefficients below x^length are computed. Coefficients may have either sign.
#pragma once

#include "algebra/polynomial.hpp"
#include "support/budget.hpp"

namespace cyclodice::algebra {

/// The peak memory of FLINT's product, when that has `length` coefficients of `bits` bits.
Integer bytes_of_product(const Amount& length, const Amount& bits);

Polynomial multiply(const Polynomial& a, const Polynomial& b, const support::Budget& budget,
                    std::int64_t length = kAllTerms);

Polynomial power(const Polynomial& base, std::uint64_t exponent, const support::Budget& budget,
                 std::int64_t length = kAllTerms);

}  // namespace cyclodice::algebra
