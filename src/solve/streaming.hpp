// A tail or a quantile of a sum of many weighted dice, from its rows as they stream by.
#pragma once

#include "solve/solvers.hpp"

namespace cyclodice::solve {

/// Whether a sum with finite bounds has so many like dice that its rows come from a recurrence.
bool is_worth_streaming(const Roll& roll, const LinearForm& form);

Rational streamed_at_most(LinearForm form, const Integer& value, Solvers& solvers);
Integer streamed_quantile(LinearForm form, const Rational& p, Solvers& solvers);

}  // namespace cyclodice::solve
