// Recognises the sums whose single probabilities have a formula, and so need no table.
#pragma once

#include <vector>

#include "finite/sums/fair_sum.hpp"
#include "solve/memo.hpp"

namespace cyclodice::solve {

/// A sum as offset + step * (the total of `dice`, whose faces start at 0) + the total of `rest`.
struct FairForm {
  Integer offset;
  Integer step = 1;  ///< Positive.
  finite::FairSum dice;
  std::vector<LinearTerm> rest;

  /// The chances of the sum without `rest`.
  Rational at_most(const Integer& value, const Budget& budget) const;
  Rational equal_to(const Integer& value, const Budget& budget) const;
};

/// Of the dice with equally likely and evenly spaced faces, it takes those with the commonest step.
FairForm fair_form(const LinearForm& form);

}  // namespace cyclodice::solve
