// Rolls as rational generating functions, for those with no greatest or no least value.
#pragma once

#include <optional>

#include "solve/memo.hpp"
#include "unbounded/generating_function.hpp"

namespace cyclodice::solve {

class GeneratingFunctionSolver {
 public:
  explicit GeneratingFunctionSolver(Solvers& solvers) : solvers_(solvers) {}

  /// Throws LimitError if it is not known to be rational.
  const unbounded::GeneratingFunction& of(const Roll& roll);

 private:
  Solvers& solvers_;
  Memo<unbounded::GeneratingFunction> known_;
};

/// A pool of like dice that compound on one face, as sums and choices; nothing for other pools.
std::optional<Roll> level_by_level(const Kept& pool, const Budget& budget);

}  // namespace cyclodice::solve
