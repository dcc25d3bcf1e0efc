// Recovers a polynomial with long coefficients from its values at roots of unity modulo many
// primes. Sums and chains are cheap to evaluate there, point by point, and the primes are
// independent, so they share out over threads.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "algebra/prime_field.hpp"

namespace cyclodice::algebra {

struct Interpolation {
  std::uint64_t span;    ///< The polynomial's powers are `span` consecutive integers...
  std::int64_t lowest;   ///< ...starting from this one.
  std::uint64_t wanted;  ///< How many coefficients to return, from the lowest.
  std::uint64_t bits;    ///< Each coefficient is below 2^bits, and not negative.

  std::uint64_t points() const;
  std::uint64_t primes() const;
  Integer bytes(unsigned threads) const;
  /// The time on one core, when a value takes `multiplications` to evaluate.
  double nanoseconds(double multiplications) const;
  /// The multiplications for each point that a transform is worth.
  double multiplications_of_a_transform() const;
};

/// Fills the fourier.size() `values` for one prime. It may resize and use `spare`, up to that size.
using Evaluation =
    std::function<void(const Fourier& fourier, Residue* values, std::vector<Residue>& spare)>;

Polynomial interpolate(const Interpolation& shape, const Evaluation& evaluate,
                       const support::Budget& budget);

/// A polynomial with no negative coefficient, to a power.
struct RaisedPolynomial {
  const Polynomial* base;
  std::uint64_t exponent;
};

Polynomial product_by_interpolation(const std::vector<RaisedPolynomial>& factors,
                                    const Interpolation& shape, const support::Budget& budget);

}  // namespace cyclodice::algebra
