// Reads the table of a roll for writing and plotting, with progress and interrupts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "cyclodice/table.hpp"
#include "support/budget.hpp"

namespace cyclodice::report {

/// What a row counts: the ways to roll exactly, at least or at most its value.
enum class Counting { exactly, at_least, at_most };

inline std::string heading_of(Counting counting) {
  if (counting == Counting::exactly) return "value";
  return counting == Counting::at_least ? "at least" : "at most";
}

/// One pass over a table, from its first row.
class TableReader {
 public:
  TableReader(std::shared_ptr<Table> table, const support::Budget& budget,
              std::string_view activity);

  const Table& table() const { return *table_; }

  /// Whether there is a row, and then its value and ways.
  bool more() const { return more_; }
  const Outcome& row() const { return row_; }
  void advance();

  /// The ways to roll less than this row's value, listed or not.
  const Integer& ways_below() const { return below_; }

  /// This row's ways, counted as asked. They last until the next call or row.
  const Integer& ways(Counting counting);

 private:
  std::shared_ptr<Table> table_;
  const support::Budget* budget_;
  std::string_view activity_;
  Outcome row_;
  Integer below_;
  Integer cumulative_;
  bool more_ = false;
  std::uint64_t rows_read_ = 0;
};

/// Empty until it includes something.
struct ValueRange {
  std::int64_t first = INT64_MAX;
  std::int64_t last = INT64_MIN;

  static ValueRange of(const Table& table) { return {table.first(), table.last()}; }
  void include(ValueRange other) {
    *this = {std::min(first, other.first), std::max(last, other.last)};
  }
  Integer span() const { return to_integer(distance(first, last)); }

  /// The characters of its longest value.
  std::size_t width() const {
    return std::max(std::to_string(first).size(), std::to_string(last).size());
  }
};

/// What laying out a table needs to know ahead of its rows.
struct Survey {
  std::uint64_t rows = 0;
  Integer fewest_ways;
  Integer most_ways;
  Integer sum_of_values;  ///< Each times its ways.

  /// Outside this lies at most one ten-thousandth of the probability on either side.
  ValueRange core;
};

/// Gives up and returns nothing once it has read about `most_words` machine words.
std::optional<Survey> survey_table(const std::shared_ptr<Table>& table,
                                   const support::Budget& budget,
                                   std::uint64_t most_words = UINT64_MAX);

}  // namespace cyclodice::report
