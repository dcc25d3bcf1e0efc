// Reads the tables of rolls for printing and plotting, with progress and Ctrl-C.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "cli/input/expressions.hpp"
#include "cyclodice/table.hpp"

namespace cyclodice::cli {

/// What a row counts: the ways to roll exactly, at least or at most its value.
enum class Counting { exactly, at_least, at_most };

/// From --at-least and --at-most.
Counting read_counting(const Invocation& call);

/// One pass over a table, from its first row.
class TableReader {
 public:
  TableReader(std::shared_ptr<Table> table, const Context& context, std::string_view activity);

  const Table& table() const { return *table_; }

  /// Whether there is a row, and then its value and ways.
  bool more() const { return more_; }
  const Outcome& row() const { return row_; }
  void advance();

  /// The ways to roll less than this row's value, listed or not.
  const Integer& ways_below() const { return below_; }

  /// This row's ways, counted as asked.
  Integer ways(Counting counting) const;

 private:
  std::shared_ptr<Table> table_;
  const Context* context_;
  std::string_view activity_;
  Outcome row_;
  Integer below_;
  bool more_ = false;
  std::uint64_t rows_read_ = 0;
};

/// Empty until it includes something.
struct ValueRange {
  std::int64_t first = INT64_MAX;
  std::int64_t last = INT64_MIN;

  void include(ValueRange other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
  long double span() const { return static_cast<long double>(last) - first; }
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
std::optional<Survey> survey_table(TableReader reader, std::uint64_t most_words = UINT64_MAX);

/// The tables of the questions that are rolls. Making it meets every limit, so that nothing is
/// refused once printing has begun.
class Tables {
 public:
  Tables(const Invocation& call, const Questions& questions);

  /// The same table may be returned again, so finish one pass before starting another.
  std::shared_ptr<Table> of(const Question& question) const;

 private:
  const Invocation& call_;
  std::map<const Question*, std::shared_ptr<Table>> kept_;
};

}  // namespace cyclodice::cli
