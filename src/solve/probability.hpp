// Single probabilities. The question is passed down through the expression for as long as it stays
// a single question, and a table is made only of what is left.
#pragma once

#include "solve/memo.hpp"

namespace cyclodice::solve {

class ProbabilitySolver {
 public:
  explicit ProbabilitySolver(Solvers& solvers) : solvers_(solvers) {}

  Rational at_most(const Roll& roll, const Integer& value);
  Rational within(const Roll& roll, const Range& interval);

 private:
  Solvers& solvers_;
  Memo<Rational> known_;
};

}  // namespace cyclodice::solve
