// Arithmetic and Fourier transforms modulo a word-sized prime. FLINT 2 has no such transform.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "algebra/polynomial.hpp"
#include "support/budget.hpp"

namespace cyclodice::algebra {

/// x stands for x / 2^64 modulo p (Montgomery's form), and lies in 0..2p - 1.
using Residue = std::uint64_t;

/// The `count` greatest primes below 2^62 that are 1 modulo 2^28. Each exceeds 2^61.9.
std::vector<std::uint64_t> fourier_primes(std::size_t count);

/// Small enough to copy into a loop, where its members stay in registers.
class PrimeField {
 public:
  explicit PrimeField(std::uint64_t prime);

  std::uint64_t prime() const { return prime_; }
  Residue one() const { return one_; }
  Residue from_word(std::uint64_t value) const { return multiply(value, one_squared_); }
  /// For a value that is not negative.
  Residue from_integer(const fmpz* value) const;
  std::uint64_t to_word(Residue x) const { return least(multiply(x, 1)); }
  /// The same residue in 0..p - 1.
  Residue least(Residue x) const { return std::min(x, x - prime_); }

  Residue add(Residue a, Residue b) const { return std::min(a + b, a + b - 2 * prime_); }
  Residue subtract(Residue a, Residue b) const { return std::min(a - b, a - b + 2 * prime_); }
  /// Holds whenever a * b < 2^64 p: for two residues, or for any word and a least() residue.
  Residue multiply(Residue a, Residue b) const {
    const Wide whole = Wide{a} * b;
    const std::uint64_t quotient = static_cast<std::uint64_t>(whole) * prime_inverse_;
    const Wide multiple = Wide{quotient} * prime_;
    return static_cast<std::uint64_t>(whole >> 64U) - static_cast<std::uint64_t>(multiple >> 64U) +
           prime_;
  }
  Residue power(Residue base, std::uint64_t exponent) const;
  Residue inverse(Residue x) const { return power(x, prime_ - 2); }

  /// Multiplies each of `values` by its base to the power `exponent`, and overwrites the bases.
  void multiply_by_powers(std::span<Residue> values, Residue* bases, std::uint64_t exponent) const;

 private:
  using Wide = __uint128_t;

  std::uint64_t prime_;
  std::uint64_t prime_inverse_;  // Modulo 2^64.
  Residue one_;
  Residue one_squared_;
};

/// Between a polynomial modulo x^size - 1 and its values at the roots of unity, which come in a
/// fixed but scrambled order. The size is a power of two, from 2 to 2^28.
class Fourier {
 public:
  Fourier(std::uint64_t prime, std::size_t size, const support::Budget& budget);

  const PrimeField& field() const { return field_; }
  std::size_t size() const { return 2 * roots_.size(); }

  /// The coefficients from `length` on are zero.
  void evaluate(Residue* coefficients, std::size_t length) const;
  /// Leaves size() times the coefficient of x^i at index -i modulo size().
  void interpolate(Residue* values) const { ascend(values, size(), 0); }

 private:
  void descend(Residue* block, std::size_t length, std::size_t index) const;
  void ascend(Residue* block, std::size_t length, std::size_t index) const;

  PrimeField field_;
  std::vector<Residue> roots_;  // In bit-reversed order: block i of any level needs roots_[i].
  const support::Budget& budget_;
};

}  // namespace cyclodice::algebra
