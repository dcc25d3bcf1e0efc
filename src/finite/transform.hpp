// Functions of one roll, or of two independent rolls, other than their sum.
#pragma once

#include <cstdint>
#include <functional>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// factor * roll + offset. Shares the rows unless the factor is negative.
Table affine(const Table& table, const Integer& factor, const Integer& offset,
             const Budget& budget);

/// function(roll). It is called for possible outcomes only; use outcome() to check a wide result.
Table map(const Table& table, const std::function<std::int64_t(std::int64_t)>& function,
          const Budget& budget);

/// function(a, b), over every pair of possible outcomes.
Table combine(const Table& a, const Table& b,
              const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
              const Budget& budget);

/// a * b.
Table product(const Table& a, const Table& b, const Budget& budget);

/// floor(a / b). Throws InputError if b can be 0.
Table floor_quotient(const Table& a, const Table& b, const Budget& budget);

/// The greater and the lesser of two rolls, in one pass over their rows.
Table maximum(const Table& a, const Table& b, const Budget& budget);
Table minimum(const Table& a, const Table& b, const Budget& budget);

}  // namespace cyclodice::finite
