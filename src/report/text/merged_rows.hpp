// Lines up the tables of several rolls by value, a row for each value or for each range of values.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "report/table_reader.hpp"

namespace cyclodice::report {

struct MergedRow {
  std::int64_t first = 0;
  std::int64_t last = 0;

  /// For each roll. Missing in the tail that an unbounded roll leaves unlisted.
  std::vector<std::optional<Integer>> ways;
};

class MergedRows {
 public:
  /// `range_ends` holds the last value of each row, ascending. If it is empty, each value that
  /// some roll can give has its own row.
  MergedRows(std::vector<TableReader> readers, Counting counting,
             std::vector<std::int64_t> range_ends);

  bool next(MergedRow& row);

  /// The ways of each roll that no row so far has shown.
  const std::vector<std::optional<Integer>>& unshown() const { return unshown_; }

 private:
  std::optional<Integer> take_ways(std::size_t roll, std::int64_t first, std::int64_t last);

  std::vector<TableReader> readers_;
  Counting counting_;
  std::vector<std::int64_t> range_ends_;
  std::size_t next_range_ = 0;
  std::vector<std::optional<Integer>> unshown_;
};

/// Splits `whole` into at most about 40 round ranges that cover the core, and one for each tail.
std::vector<std::int64_t> round_range_ends(ValueRange whole, ValueRange core);

}  // namespace cyclodice::report
