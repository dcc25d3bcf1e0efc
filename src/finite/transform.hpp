// Functions of one roll, or of two independent rolls, other than their sum.
#pragma once

#include <cstdint>
#include <functional>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// factor * roll + offset. Shares the rows unless the factor is negative.
WaysTable affine(const WaysTable& table, const Integer& factor, const Integer& offset,
                 const Budget& budget);

/// function(roll). It is called for possible outcomes only; use checked_outcome() to check a wide
/// result.
WaysTable map(const WaysTable& table, const std::function<std::int64_t(std::int64_t)>& function,
              const Budget& budget);

/// function(a, b), over every pair of possible outcomes.
WaysTable combine(const WaysTable& a, const WaysTable& b,
                  const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
                  const Budget& budget);

/// a * b.
WaysTable product(const WaysTable& a, const WaysTable& b, const Budget& budget);

/// floor(a / b). Throws InputError if b can be 0.
WaysTable floor_quotient(const WaysTable& a, const WaysTable& b, const Budget& budget);

/// The greater and the lesser of two rolls, in one pass over their rows.
WaysTable maximum(const WaysTable& a, const WaysTable& b, const Budget& budget);
WaysTable minimum(const WaysTable& a, const WaysTable& b, const Budget& budget);

}  // namespace cyclodice::finite
