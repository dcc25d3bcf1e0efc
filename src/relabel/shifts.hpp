// Once the shapes are chosen, the question's total shift is shared out among the dice. Equal dice
// take theirs in decreasing order, so that no solution comes twice.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "relabel/question.hpp"
#include "split/constraints.hpp"

namespace cyclodice::relabel {

struct ShiftGroup {
  std::int64_t dice;
  std::int64_t most;  ///< For each of them.

  friend auto operator<=>(const ShiftGroup&, const ShiftGroup&) = default;
};

std::vector<ShiftGroup> shift_groups(const Question& question,
                                     const std::vector<EqualDice>& groups);

Integer count_shifts(const std::vector<ShiftGroup>& groups, std::int64_t total,
                     const support::Budget& budget);

/// For distinct dice: the shifts that a leaf's shapes have in any solution, for those of its
/// groups, from the first, that no other leaf shows.
std::vector<split::Interval> distinct_shifts(const Question& question,
                                             const std::vector<EqualDice>& groups);

/// Goes through the sharings. The groups must have room for the total.
class Shifts {
 public:
  Shifts(std::vector<ShiftGroup> groups, std::int64_t total);

  /// One for each die, group by group.
  const std::vector<std::int64_t>& current() const { return shifts_; }

  bool next();

 private:
  void fill_from(std::size_t start, std::int64_t left);

  std::vector<ShiftGroup> groups_;
  std::vector<std::uint32_t> group_of_;
  std::vector<std::int64_t> shifts_;
};

}  // namespace cyclodice::relabel
