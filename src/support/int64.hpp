// The one place where the standard's 64-bit types meet GMP. gmpxx knows `long` but not `long long`,
// and std::int64_t is the one on Linux and the other on macOS and in WebAssembly.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "cyclodice/numbers.hpp"

namespace cyclodice {

static_assert(sizeof(long) == 8 && GMP_NUMB_BITS == 64, "GMP's words must have 64 bits");

/// `value` in a type that gmpxx takes as an operand, or converts to an Integer. It costs nothing.
template <std::integral T>
constexpr std::conditional_t<std::is_signed_v<T>, long, unsigned long> for_gmp(T value) {
  return value;
}

Integer to_integer(std::integral auto value) { return for_gmp(value); }

inline bool fits_int64(const Integer& value) { return value.fits_slong_p(); }
inline bool fits_uint64(const Integer& value) { return value.fits_ulong_p(); }

/// For a value that is known to fit; of any other, to_uint64() gives the magnitude's low word.
inline std::int64_t to_int64(const Integer& value) { return value.get_si(); }
inline std::uint64_t to_uint64(const Integer& value) { return value.get_ui(); }

/// high - low, which may not fit in a signed word.
inline std::uint64_t distance(std::int64_t low, std::int64_t high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

/// The inverse of distance().
inline std::int64_t advanced(std::int64_t low, std::uint64_t by) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + by);
}

/// A parameter for a number of rows, bits or bytes: an Integer that any built-in one converts to.
class Amount : public Integer {
 public:
  Amount(std::integral auto value) : Integer(for_gmp(value)) {}
  template <class Expression>
  Amount(const __gmp_expr<mpz_t, Expression>& value) : Integer(value) {}
};

template <class T>
concept LongLong = std::same_as<T, long long> || std::same_as<T, unsigned long long>;

}  // namespace cyclodice

// The mixed operators that gmpxx lacks. They stand beside its own, where lookup finds them.
#define CYCLODICE_MIXED_OPERATOR(sign, assignment)                             \
  template <class T, class U>                                                  \
  auto operator sign(const __gmp_expr<T, U>& a, cyclodice::LongLong auto b) {  \
    return a sign cyclodice::for_gmp(b);                                       \
  }                                                                            \
  template <class T, class U>                                                  \
  auto operator sign(cyclodice::LongLong auto a, const __gmp_expr<T, U>& b) {  \
    return cyclodice::for_gmp(a) sign b;                                       \
  }                                                                            \
  template <class T>                                                           \
  auto& operator assignment(__gmp_expr<T, T>& a, cyclodice::LongLong auto b) { \
    return a assignment cyclodice::for_gmp(b);                                 \
  }
CYCLODICE_MIXED_OPERATOR(+, +=)
CYCLODICE_MIXED_OPERATOR(-, -=)
CYCLODICE_MIXED_OPERATOR(*, *=)
CYCLODICE_MIXED_OPERATOR(/, /=)
CYCLODICE_MIXED_OPERATOR(%, %=)
#undef CYCLODICE_MIXED_OPERATOR

template <class T, class U>
std::strong_ordering operator<=>(const __gmp_expr<T, U>& a, cyclodice::LongLong auto b) {
  return cmp(a, cyclodice::for_gmp(b)) <=> 0;
}

template <class T, class U>
bool operator==(const __gmp_expr<T, U>& a, cyclodice::LongLong auto b) {
  return a == cyclodice::for_gmp(b);
}
