// Rolls as tables. A window is handed down through the expression: each operand is clamped to the
// values that can still matter inside it, which also makes one with no greatest value finite.
#pragma once

#include <cstdint>
#include <vector>

#include "finite/ways_table.hpp"
#include "solve/memo.hpp"

namespace cyclodice::solve {

class TableSolver {
 public:
  explicit TableSolver(Solvers& solvers) : solvers_(solvers) {}

  /// The table of a roll whose bounds are finite.
  finite::WaysTable whole(const Roll& roll) { return clamped(roll, range(roll)); }
  /// The table of the roll with values beyond `window` moved to its ends. Together, the window and
  /// the roll's bounds must be finite. It needs no rational generating function to be exact.
  finite::WaysTable clamped(const Roll& roll, const Range& window);
  /// The terms of a sum whose bounds are finite.
  std::vector<finite::Dice> dice_of(const LinearForm& form);

 private:
  Solvers& solvers_;
  Memo<finite::WaysTable> known_;
  std::uint64_t bytes_held_ = 0;
};

}  // namespace cyclodice::solve
