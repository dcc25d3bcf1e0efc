// One link of a chain as a function on residues: from the values of the rest of the chain at the
// roots of unity, to the values of the chain that starts with this link.
#pragma once

#include <span>
#include <vector>

#include "algebra/prime_field.hpp"
#include "finite/ways_table.hpp"

namespace cyclodice::finite {

using algebra::Residue;

/// With ways w[k] for count k, greatest count K and the rest of the chain at y / denominator, this
/// is the sum of w[k] y^k denominator^(K - k). Nothing is divided, so every prime serves.
class LinkValues {
 public:
  LinkValues(const WaysTable& link, algebra::PrimeField field, Residue denominator);

  /// Replaces each y by the link's value there.
  void apply(std::span<Residue> values, const Budget& budget) const;

  /// The denominator of the new values.
  Residue denominator() const { return new_denominator_; }

  /// About how many multiplications a value takes.
  static double multiplications(const WaysTable& link);

 private:
  void geometric_sums(std::span<Residue> sums, const Residue* ratios) const;
  void horner_sums(std::span<Residue> sums, const Residue* ratios) const;

  const WaysTable& link_;
  algebra::PrimeField field_;
  Residue unit_;  // denominator^stride.
  Residue new_denominator_;
  struct Step {
    std::uint64_t gap;  // In strides, from the count before.
    Residue ways;       // Times their power of the denominator.
  };
  std::vector<Step> steps_;  // From the greatest count down; empty for a fair die.
};

}  // namespace cyclodice::finite
