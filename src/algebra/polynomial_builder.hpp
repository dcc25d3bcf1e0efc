// Small helpers for code that fills the rows of tables in place.
#pragma once

#include <cstdint>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

using algebra::FlintInteger;

/// high - low, which may not fit in a signed word.
inline std::uint64_t distance(std::int64_t low, std::int64_t high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

/// A polynomial under construction, with `length` coefficients that start at zero.
class Rows {
 public:
  explicit Rows(std::uint64_t length) {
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

}  // namespace cyclodice::finite
