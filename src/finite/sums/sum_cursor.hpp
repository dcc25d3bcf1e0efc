// The rows of a sum one at a time, so that a table far larger than memory can be printed.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// Yields the possible outcomes of sum(terms) in ascending order, in lowest terms. Where a
/// recurrence suits the sum (NdS, mixed sums, powers of custom dice) it holds about as many numbers
/// as the dice have sides; otherwise it makes the table first. It keeps no reference to the Budget.
class SumCursor {
 public:
  SumCursor(const std::vector<Dice>& terms, const Budget& budget);
  SumCursor(SumCursor&&) noexcept;
  SumCursor& operator=(SumCursor&&) noexcept;
  ~SumCursor();

  const Integer& total() const;
  std::int64_t least() const;
  std::int64_t greatest() const;

  /// Moves to the next possible outcome, at first the least. False once there is none.
  bool next();
  std::int64_t value() const;
  const Integer& ways() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cyclodice::finite
