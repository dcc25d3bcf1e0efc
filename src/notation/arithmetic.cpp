#include "notation/arithmetic.hpp"

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "cyclodice/errors.hpp"

namespace cyclodice::notation {
namespace {

// Smaller numbers are not worth the cost of an estimate.
constexpr std::size_t small_bytes = 256;

// The operands, GMP's scratch space, and in the end the decimal digits.
constexpr unsigned working_copies = 16;

/// An upper bound on log2 |n|, within a factor of 1.3.
auto bits_for_power(const Integer& n) { return abs(n) <= 1 ? 0 : algebra::bits_of(abs(n) - 1); }

}  // namespace

Rational literal_value(const std::string& digits) {
  const std::size_t point = digits.find('.');
  if (point == std::string::npos) return {Integer(digits, 10)};
  return ratio(Integer(std::string(digits).erase(point, 1), 10),
               algebra::raised(10, digits.size() - point - 1));
}

void Arithmetic::require_bits(const Integer& bits) const {
  budget_.require(bits / 8 * working_copies + held_bytes_, "a number this large");
  // GMP counts the words of a number in an int, however much memory there is.
  if (bits > Integer(1) << 35U) throw LimitError("a number of over 2^35 bits is too large");
  budget_.check_interrupt();
}

void Arithmetic::require_room_for(const Rational& a, const Rational& b) const {
  const std::size_t bytes = algebra::bytes_held(a) + algebra::bytes_held(b);
  if (bytes > small_bytes) require_bits(to_integer(bytes) * 8);
}

void Arithmetic::hold(const Rational& number) {
  if (algebra::bytes_held(number) <= small_bytes) return;
  held_bytes_ += algebra::bytes_held(number);
  budget_.require(held_bytes_, "holding all these numbers");
}

Rational Arithmetic::power(const Rational& base, const Integer& exponent) {
  if (base == 0 && exponent < 0) throw InputError("division by zero: 0 has no negative power");
  if (exponent == 0) return 1;
  if (base == 0 || base == 1) return base;
  if (base == -1) return mpz_odd_p(exponent.get_mpz_t()) != 0 ? -1 : 1;

  const Integer times = abs(exponent);
  require_bits(times * (bits_for_power(base.get_num()) + bits_for_power(base.get_den())));
  Rational result = algebra::raised_fraction(base, to_uint64(times));
  if (exponent < 0) mpq_inv(result.get_mpq_t(), result.get_mpq_t());
  hold(result);
  return result;
}

}  // namespace cyclodice::notation
