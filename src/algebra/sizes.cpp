#include "algebra/sizes.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cyclodice/errors.hpp"

namespace cyclodice::finite {
namespace {

// The code and libraries that are resident before any work. Small work isn't charged for them, so
// that a small budget still answers small questions.
Integer with_program(const Integer& bytes) {
  constexpr unsigned kSmallWork = 8U << 10U;
  constexpr unsigned kProgram = 12U << 20U;
  return bytes < kSmallWork ? bytes : Integer(bytes + kProgram);
}

std::string in_brief(const Integer& value) {
  constexpr std::size_t kMostDigits = 30;
  const std::size_t digits = mpz_sizeinbase(value.get_mpz_t(), 10);
  if (digits <= kMostDigits) return value.get_str();
  return std::string(value < 0 ? "about -10^" : "about 10^") + std::to_string(digits - 1);
}

}  // namespace

std::int64_t outcome(const Integer& value) {
  if (value.fits_slong_p()) return value.get_si();
  throw LimitError("this table would have an outcome of " + in_brief(value) +
                   ", and the limit is 64 bits; " + std::string(kWithoutTable));
}

void require_rows(const Integer& rows) {
  if (rows <= kMostRows) return;
  throw LimitError("this table would have " + in_brief(rows) +
                   " rows, and the limit is 100 million; " + std::string(kWithoutTable));
}

void require_bits(const Integer& bits) {
  // GMP aborts at 2^37 bits, and intermediate products are a few times longer than results.
  constexpr std::uint64_t kMostBits = std::uint64_t{1} << 34U;
  if (bits <= kMostBits) return;
  throw LimitError("the exact answer needs numbers of about " + algebra::describe_bytes(bits / 8) +
                   " each, and the limit is 2 GiB; the mean and variance of a sum can still be "
                   "asked");
}

bool fits_memory(const Integer& bytes, const algebra::Budget& budget) {
  return budget.allows(with_program(bytes));
}

void require_memory(const Integer& bytes, const algebra::Budget& budget, std::string_view what) {
  budget.require(with_program(bytes), what, kWithoutTable);
}

void require_table(const Integer& rows, const Integer& bits, const algebra::Budget& budget) {
  require_rows(rows);
  require_memory(bytes_of(rows, bits), budget);
  require_bits(bits);
}

Integer bytes_of(const Integer& count, const Integer& bits) {
  constexpr unsigned kBitsHeldInline = 62;
  // The word, the GMP header that it points to, the allocator's header and rounding, a spare limb.
  constexpr unsigned kOverhead = 8 + 16 + 24 + 8;
  if (bits <= kBitsHeldInline) return count * 8;
  return count * (bits / 8 + kOverhead);
}

std::uint64_t bits_of(const Integer& value) { return mpz_sizeinbase(value.get_mpz_t(), 2); }

Integer bits_of_power(const Integer& base, const Integer& exponent) {
  if (base == 1) return 1;
  long scale = 0;
  const double fraction = mpz_get_d_2exp(&scale, base.get_mpz_t());
  // In units of 2^-20 bit, rounded up by far more than the error of the logarithm.
  constexpr long kUnit = 1L << 20U;
  const Integer units = Integer(scale) * kUnit + std::lround(std::log2(fraction) * kUnit) + 2;
  return exponent * units / kUnit + 1;
}

Integer raised(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Integer binomial(const Integer& n, std::uint64_t k) {
  Integer result;
  if (n.fits_ulong_p()) {
    k = std::min(k, n.get_ui() - k);
    // Between these two ranges, GMP's routine for words takes quadratic time.
    if (k < 2000 || k > n.get_ui() / 16) {
      mpz_bin_uiui(result.get_mpz_t(), n.get_ui(), k);
      return result;
    }
  }
  mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), k);
  return result;
}

}  // namespace cyclodice::finite
