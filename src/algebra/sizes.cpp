#include "algebra/sizes.hpp"

#include <cmath>

#include "support/limits.hpp"

namespace cyclodice::algebra {

void require_table(const Amount& rows, const Amount& bits, const support::Budget& budget) {
  support::require_rows(rows);
  support::require_memory(bytes_of(rows, bits), budget);
  support::require_bits(bits);
}

Integer bytes_of(const Amount& count, const Amount& bits) {
  constexpr unsigned kBitsHeldInline = 62;
  // The word, the GMP header that it points to, the allocator's header and rounding, a spare limb.
  constexpr unsigned kOverhead = 8 + 16 + 24 + 8;
  if (bits <= kBitsHeldInline) return count * 8;
  return count * (bits / 8 + kOverhead);
}

Integer bits_of_power(const Integer& base, const Amount& exponent) {
  if (base == 1) return 1;
  mp_exp_t scale = 0;
  const double fraction = mpz_get_d_2exp(&scale, base.get_mpz_t());
  // In units of 2^-20 bit, rounded up by far more than the error of the logarithm.
  constexpr int kUnit = 1 << 20;
  const Integer units = Integer(scale) * kUnit + std::lround(std::log2(fraction) * kUnit) + 2;
  return exponent * units / kUnit + 1;
}

}  // namespace cyclodice::algebra
