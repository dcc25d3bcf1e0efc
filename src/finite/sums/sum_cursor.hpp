// The rows of a sum one at a time, so that a table far larger than memory can be printed.
#pragma once

#include <optional>

#include "finite/sums/sum.hpp"

namespace cyclodice::finite {

/// Yields the possible outcomes of sum(terms) in ascending order, in lowest terms. Where a
/// recurrence suits the sum (NdS, mixed sums, powers of custom dice) it holds about as many numbers
/// as the dice have sides; otherwise it makes the table first. It keeps no reference to the Budget.
class SumCursor {
 public:
  SumCursor(const std::vector<Dice>& terms, const Budget& budget);

  const Integer& total() const { return total_; }
  std::int64_t least() const { return plan_.least; }
  std::int64_t greatest() const { return plan_.greatest; }

  /// Moves to the next possible outcome, at first the least. False once there is none.
  bool next();
  std::int64_t value() const { return value_; }
  const Integer& ways() const { return ways_; }

 private:
  SumPlan plan_;
  std::optional<algebra::Recurrence> recurrence_;
  WaysTable table_;  // Without a recurrence.
  Integer total_;
  std::uint64_t rows_ = 0;
  std::uint64_t next_row_ = 0;
  std::int64_t value_ = 0;
  Integer ways_;
};

}  // namespace cyclodice::finite
