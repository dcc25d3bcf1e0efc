#include "algebra/integers.hpp"

#include <algorithm>

namespace cyclodice::algebra {

Integer raised(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

std::uint64_t capped_exponent(const Integer& exponent, const Integer& limit) {
  const Integer enough = mpz_sizeinbase(limit.get_mpz_t(), 2);
  return to_uint64(exponent <= enough ? exponent : enough + (exponent - enough) % 2);
}

Integer floor_root(const Integer& value, const Integer& exponent) {
  Integer root;
  const int is_exact =
      mpz_root(root.get_mpz_t(), value.get_mpz_t(), capped_exponent(exponent, value));
  return is_exact != 0 || value >= 0 ? root : root - 1;
}

Integer binomial(const Amount& n, std::uint64_t k) {
  Integer result;
  if (fits_uint64(n)) {
    k = std::min(k, to_uint64(n) - k);
    // Between these two ranges, GMP's routine for words takes quadratic time.
    if (k < 2000 || k > to_uint64(n) / 16) {
      mpz_bin_uiui(result.get_mpz_t(), to_uint64(n), k);
      return result;
    }
  }
  mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), k);
  return result;
}

}  // namespace cyclodice::algebra
