#include "report/text/merged_rows.hpp"

#include <algorithm>
#include <utility>

namespace cyclodice::cli {

MergedRows::MergedRows(std::vector<TableReader> readers, Counting counting,
                       std::vector<std::int64_t> range_ends)
    : readers_(std::move(readers)),
      counting_(counting),
      range_ends_(std::move(range_ends)),
      shown_(readers_.size()) {}

bool MergedRows::next(MergedRow& row) {
  std::optional<std::int64_t> least;
  for (const TableReader& reader : readers_) {
    if (reader.more()) least = std::min(least.value_or(INT64_MAX), reader.row().value);
  }
  if (!least) return false;
  row.first = row.last = *least;
  if (!range_ends_.empty()) {
    while (range_ends_[next_range_] < *least) ++next_range_;
    if (next_range_ > 0) row.first = range_ends_[next_range_ - 1] + 1;
    row.last = range_ends_[next_range_];
  }
  row.ways.resize(readers_.size());
  for (std::size_t roll = 0; roll < readers_.size(); ++roll) {
    row.ways[roll] = take_ways(roll, row.first, row.last);
  }
  return true;
}

std::optional<Integer> MergedRows::take_ways(std::size_t roll, std::int64_t first,
                                             std::int64_t last) {
  TableReader& reader = readers_[roll];
  const Table& table = reader.table();
  const Integer below = reader.ways_below();
  while (reader.more() && reader.row().value <= last) reader.advance();
  if ((first < table.first() && table.omitted_below() != 0) ||
      (last > table.last() && table.omitted() != table.omitted_below())) {
    return std::nullopt;
  }
  Integer inside = reader.ways_below() - below;
  shown_[roll] += inside;
  if (counting_ == Counting::exactly) return inside;
  return counting_ == Counting::at_least ? table.total() - below : reader.ways_below();
}

Integer MergedRows::unshown(std::size_t roll) const {
  return readers_[roll].table().total() - shown_[roll];
}

std::vector<std::int64_t> round_range_ends(ValueRange whole, ValueRange core) {
  constexpr int kMostRanges = 40;
  const Integer span = Integer(core.last) - core.first + 1;
  Integer width = 1;
  // 1, 2, 5, 10, 20, 50, ...
  for (int step = 0; width * kMostRanges < span; ++step)
    width = width * (step % 3 == 1 ? 5 : 4) / 2;

  // The ranges end at multiples of the width, so that a die's are 1..100, 101..200 and so on.
  Integer end = Integer(core.first) - 1;
  mpz_fdiv_q(end.get_mpz_t(), end.get_mpz_t(), width.get_mpz_t());
  std::vector<std::int64_t> ends;
  for (end *= width; end < whole.last && end - width < core.last; end += width) {
    if (end >= whole.first) ends.push_back(end.get_si());
  }
  ends.push_back(whole.last);
  return ends;
}

}  // namespace cyclodice::cli
