// An owned FLINT integer, for calls that need one. Other code uses Integer.
#pragma once

#include "algebra/flint.hpp"
#include "cyclodice/numbers.hpp"

namespace cyclodice::algebra {

inline Integer from_flint(const fmpz* value) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), value);
  return result;
}

class FlintInteger {
 public:
  FlintInteger() = default;
  explicit FlintInteger(const Integer& value) { fmpz_set_mpz(&value_, value.get_mpz_t()); }
  FlintInteger(const FlintInteger& other) { fmpz_set(&value_, &other.value_); }
  FlintInteger(FlintInteger&& other) noexcept { fmpz_swap(&value_, &other.value_); }
  FlintInteger& operator=(FlintInteger other) noexcept {
    fmpz_swap(&value_, &other.value_);
    return *this;
  }
  ~FlintInteger() { fmpz_clear(&value_); }

  fmpz* get() { return &value_; }
  const fmpz* get() const { return &value_; }
  Integer value() const { return from_flint(&value_); }

 private:
  fmpz value_ = 0;
};

}  // namespace cyclodice::algebra
