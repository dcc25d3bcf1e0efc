// The generating polynomial of a finite roll, kept as a product of powers so that standard dice
// are factorised by formula and nothing large is expanded.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/irreducible_factors.hpp"
#include "roll/linear_form.hpp"

namespace cyclodice {

class RollPolynomial {
 public:
  /// Throws LimitError if the roll is unbounded, or has an outcome outside 64 bits.
  RollPolynomial(const Roll& roll, const support::Budget& budget);
  explicit RollPolynomial(tree::PlainSum sum);

  const Integer& least() const { return least_; }
  const Integer& greatest() const { return greatest_; }

  /// The greatest common divisor of the gaps between outcomes; 0 for a constant.
  std::uint64_t stride() const;

  /// The factors of the polynomial in y = x^unit, moved to start at y^0. `unit` divides stride().
  algebra::IrreducibleFactors factors(std::uint64_t unit, const support::Budget& budget) const;

 private:
  std::vector<tree::FairDice> powers_;
  Integer least_;
  Integer greatest_;
};

}  // namespace cyclodice
