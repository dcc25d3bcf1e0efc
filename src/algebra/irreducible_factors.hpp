// Factorisation over the integers, with the cyclotomic factors known by their index alone.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "support/budget.hpp"
#include "algebra/polynomial.hpp"

namespace cyclodice::search {

/// A product of irreducible polynomials, each positive at 0, without any constant factor.
struct Factors {
  std::map<std::uint64_t, Integer> cyclotomic;  ///< Exponents by index; the index is above 1.
  std::vector<std::pair<algebra::Polynomial, Integer>> others;  ///< By degree, then coefficients.

  /// Multiplies by `other` to the power `times`, which may be negative.
  void multiply(const Factors& other, const Integer& times);

  bool has_negative_exponent() const;
};

/// The factors of 1 + x^stride + ... + x^((length - 1) stride), by formula.
Factors factor_progression(std::uint64_t length, std::uint64_t stride);

/// For a polynomial with no negative coefficient and a constant term.
Factors factor_polynomial(algebra::Polynomial polynomial, const algebra::Budget& budget);

algebra::Polynomial cyclotomic_polynomial(std::uint64_t index, const algebra::Budget& budget);

/// Exponents by prime.
std::map<std::uint64_t, int> prime_factors(std::uint64_t number);

/// In increasing order.
std::vector<std::uint64_t> divisors(std::uint64_t number);

}  // namespace cyclodice::search
