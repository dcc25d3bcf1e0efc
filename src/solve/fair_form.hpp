// Recognises the sums whose single probabilities have a formula, and so need no table.
#pragma once

#include <vector>

#include "finite/sums/fair_sum.hpp"
#include "roll/linear_form.hpp"

namespace cyclodice::tree {

/// A sum as offset + step * (the total of `dice`, whose faces start at 0) + the total of `rest`.
struct FairForm {
  Integer offset;
  Integer step = 1;  ///< Positive.
  finite::FairSum dice;
  std::vector<Term> rest;
};

/// Of the dice with equally likely and evenly spaced faces, it takes those with the commonest step.
FairForm fair_form(const LinearForm& form);

}  // namespace cyclodice::tree
