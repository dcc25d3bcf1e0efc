// Questions whose answer is an outcome: the least and greatest values, quantiles and the mode.
#pragma once

#include <functional>

#include "finite/ways_table.hpp"
#include "solve/memo.hpp"

namespace cyclodice::solve {

/// A clamped table whose rows at the open ends of the roll hold all that lies beyond the others.
struct MiddleRows {
  finite::WaysTable table;
  Integer ways_below;  ///< Those of the first row if it is such an end, else 0.
  Integer ways_above;
};

class OrderSolver {
 public:
  explicit OrderSolver(Solvers& solvers) : solvers_(solvers) {}

  const Range& exact_range(const Roll& roll);
  Integer quantile(const Roll& roll, const Rational& p);
  Integer mode(const Roll& roll);

  /// Widens the rows until `suffices` accepts them.
  MiddleRows middle(const Roll& roll, const std::function<bool(const MiddleRows&)>& suffices);

 private:
  Range find_range(const Roll& roll);

  Solvers& solvers_;
  Memo<Range> ranges_;
};

}  // namespace cyclodice::solve
