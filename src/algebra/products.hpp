// Products and powers of polynomials that ask the budget first, optionally cut off: only the
// coefficients below x^length are computed. Coefficients may have either sign.
#pragma once

#include <cstdint>
#include <limits>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

inline constexpr std::int64_t kWholeSeries = std::numeric_limits<std::int64_t>::max();

/// The peak memory of FLINT's product, when that has `length` coefficients of `bits` bits.
Integer bytes_of_product(const Integer& length, const Integer& bits);

Polynomial multiply(const Polynomial& a, const Polynomial& b, const Budget& budget,
                    std::int64_t length = kWholeSeries);

Polynomial power(const Polynomial& base, std::uint64_t exponent, const Budget& budget,
                 std::int64_t length = kWholeSeries);

}  // namespace cyclodice::finite
