// How long numbers are, and how much memory they take.
#pragma once

#include "support/budget.hpp"

namespace cyclodice::algebra {

/// Throws LimitError unless a table of `rows` rows, each of up to `bits` bits, may be made.
void require_table(const Amount& rows, const Amount& bits, const support::Budget& budget);

/// The memory that `count` FLINT integers of `bits` bits hold, with the allocator's overhead.
Integer bytes_of(const Amount& count, const Amount& bits);

/// The length of |value| in bits.
inline std::uint64_t bits_of(const Integer& value) { return mpz_sizeinbase(value.get_mpz_t(), 2); }

/// A close upper bound on the length of base^exponent in bits, for a positive base.
Integer bits_of_power(const Integer& base, const Amount& exponent);

/// The machine words of a number of `bits` bits; at least 1.
inline std::uint64_t words_of(std::uint64_t bits) { return bits / 64 + 1; }

/// The memory of the digits of `number`.
inline std::size_t bytes_held(const Rational& number) {
  return (mpz_size(number.get_num_mpz_t()) + mpz_size(number.get_den_mpz_t())) * sizeof(mp_limb_t);
}

}  // namespace cyclodice::algebra
