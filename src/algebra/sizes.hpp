// The limits on tables, and the arithmetic of memory estimates.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/budget.hpp"

namespace cyclodice::finite {

inline constexpr std::uint64_t kMostRows = 100'000'000;

/// What a refusal suggests.
inline constexpr std::string_view kWithoutTable =
    "use fewer dice or sides; a plain sum needs no table for its mean, variance and other moments, "
    "nor for a single probability if its dice are fair";

/// `value` as an outcome of a table. Throws LimitError outside 64 bits.
std::int64_t outcome(const Integer& value);

/// Throws LimitError for more than kMostRows rows.
void require_rows(const Integer& rows);

/// Throws LimitError for numbers too long for GMP.
void require_bits(const Integer& bits);

/// Whether work that peaks at `bytes` fits the budget. Large work must fit beside the program.
bool fits_memory(const Integer& bytes, const algebra::Budget& budget);

/// Throws LimitError unless fits_memory().
void require_memory(const Integer& bytes, const algebra::Budget& budget,
                    std::string_view what = "this table");

/// Throws LimitError unless a table of `rows` rows, each of up to `bits` bits, may be made.
void require_table(const Integer& rows, const Integer& bits, const algebra::Budget& budget);

/// The memory that `count` FLINT integers of `bits` bits hold, with the allocator's overhead.
Integer bytes_of(const Integer& count, const Integer& bits);

/// The length of |value| in bits.
std::uint64_t bits_of(const Integer& value);

/// A close upper bound on the length of base^exponent in bits, for a positive base.
Integer bits_of_power(const Integer& base, const Integer& exponent);

/// The machine words of a number of `bits` bits; at least 1.
inline std::uint64_t words_of(std::uint64_t bits) { return bits / 64 + 1; }

/// base^exponent, for a size that the caller has checked.
Integer raised(const Integer& base, std::uint64_t exponent);

/// n choose k, for 0 <= k <= n and a size that the caller has checked.
Integer binomial(const Integer& n, std::uint64_t k);

}  // namespace cyclodice::finite
