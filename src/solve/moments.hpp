// Moments, from the Taylor series of the generating function at x = 1, written in t = log x. In
// that variable its coefficients are the moments over k!, and those of its logarithm are the
// cumulants: a sum adds the logarithms, a rolled count composes them, and nothing is expanded.
#pragma once

#include <cstdint>

#include "algebra/rational_polynomial.hpp"
#include "solve/memo.hpp"

namespace cyclodice::solve {

class MomentSolver {
 public:
  explicit MomentSolver(Solvers& solvers) : solvers_(solvers) {}

  /// E[(roll - centre)^order].
  Rational moment(const Roll& roll, const Integer& order, const Rational& centre = 0);
  Rational cumulant(const Roll& roll, const Integer& order);

  /// The Taylor series of E[exp(t roll)], and of its logarithm, below t^length.
  const algebra::RationalPolynomial& series(const Roll& roll, std::int64_t length);
  const algebra::RationalPolynomial& log_series(const Roll& roll, std::int64_t length);

 private:
  Solvers& solvers_;
  Memo<algebra::RationalPolynomial> series_;
  Memo<algebra::RationalPolynomial> log_series_;
};

}  // namespace cyclodice::solve
