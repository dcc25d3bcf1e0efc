// For code that fills the coefficients of a polynomial in place.
#pragma once

#include <cstdint>

#include "algebra/polynomial.hpp"

namespace cyclodice::algebra {

/// A polynomial under construction, with `length` coefficients that start at zero.
class PolynomialBuilder {
 public:
  explicit PolynomialBuilder(std::uint64_t length) {
    fmpz_poly_fit_length(ways_.get(), static_cast<std::int64_t>(length));
    _fmpz_poly_set_length(ways_.get(), static_cast<std::int64_t>(length));
  }

  fmpz* operator[](std::uint64_t row) { return ways_.get()->coeffs + row; }

  Polynomial finish() {
    _fmpz_poly_normalise(ways_.get());
    return std::move(ways_);
  }

 private:
  Polynomial ways_;
};

}  // namespace cyclodice::algebra
