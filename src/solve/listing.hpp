// The rows of a whole table, one at a time. A sum streams from a cursor. Anything else is held as
// rows, of which some at an open end are left out.
#pragma once

#include <optional>
#include <vector>

#include "cyclodice/table.hpp"
#include "finite/sums/sum_cursor.hpp"
#include "solve/solvers.hpp"

namespace cyclodice::solve {

/// The public Table documents the members.
class Listing {
 public:
  Listing(const Roll& roll, unsigned digits, const Context& context);

  std::int64_t first() const { return cursor_ ? cursor_->least() : rows_.value(begin_); }
  std::int64_t last() const { return cursor_ ? cursor_->greatest() : rows_.value(end_ - 1); }
  bool next(Outcome& row);
  void rewind();

  Integer total, omitted, omitted_below;

 private:
  void hold(const finite::WaysTable& table);
  void hold_middle(const Roll& roll, const Range& ends, unsigned digits, Solvers& solvers);

  Context context_;
  std::vector<finite::Dice> terms_;
  std::optional<finite::SumCursor> cursor_;

  finite::WaysTable rows_;
  std::size_t begin_ = 0, end_ = 0, next_ = 0;
  Integer divisor_ = 1;
};

// Inline, so that Table::next() costs one call a row.
inline bool Listing::next(Outcome& row) {
  if (cursor_) {
    if (!cursor_->next()) return false;
    row.value = cursor_->value();
    row.ways = cursor_->ways();
    return true;
  }
  while (next_ < end_ && !rows_.is_possible(next_)) ++next_;
  if (next_ == end_) return false;
  row.value = rows_.value(next_);
  fmpz_get_mpz(row.ways.get_mpz_t(), rows_.raw_ways(next_++));
  if (divisor_ != 1) row.ways /= divisor_;
  return true;
}

}  // namespace cyclodice::solve
