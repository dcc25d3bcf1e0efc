// A finite distribution over 64-bit integers, with whole weights ("ways") in lowest terms. It is
// the value that every other file in this folder takes and returns.
//
// Every function that takes a Budget throws LimitError, before the work starts, for a table past
// the limits on outcomes, rows or memory, and throws Interrupted when asked to stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "algebra/polynomial.hpp"
#include "support/budget.hpp"

namespace cyclodice::finite {

using algebra::FlintInteger;
using algebra::Polynomial;
using support::Budget;

/// Immutable, and cheap to copy: copies share their rows. Rows ascend. A dense table has a row for
/// each multiple of its stride, so some rows may have no ways; the first and last always have some.
class WaysTable {
 public:
  /// The value that is certain.
  explicit WaysTable(std::int64_t value = 0);

  /// ways[i] belongs to origin + stride * i. They are not negative and not all zero, and every
  /// outcome that has ways fits in 64 bits.
  static WaysTable dense(std::int64_t origin, std::uint64_t stride, Polynomial ways);

  /// ways[i] belongs to values[i]; the values ascend strictly. Stored densely if that is as small.
  static WaysTable listed(std::vector<std::int64_t> values, Polynomial ways);

  /// A dense palindrome from the first (rows + 1) / 2 of its ways, which are all that it stores.
  /// The caller vouches for the total, for lowest terms and for a first row that has ways.
  static WaysTable mirrored(std::int64_t least, std::uint64_t stride, std::size_t rows,
                            Polynomial half, Integer total);

  std::size_t rows() const { return rows_->count; }
  /// How many strides a row lies from the least outcome.
  std::uint64_t steps(std::size_t row) const { return is_dense() ? row : rows_->steps[row]; }
  std::int64_t value(std::size_t row) const { return advanced(least_, stride_ * steps(row)); }
  const fmpz* raw_ways(std::size_t row) const {
    const fmpz_poly_struct& stored = *rows_->ways.get();
    return stored.coeffs + (row < static_cast<std::size_t>(stored.length) ? row : rows() - 1 - row);
  }
  Integer ways(std::size_t row) const { return algebra::from_flint(raw_ways(row)); }
  bool is_possible(std::size_t row) const { return fmpz_is_zero(raw_ways(row)) == 0; }

  /// Calls visit(value, ways) for each possible outcome, in ascending order.
  template <typename Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t row = 0; row < rows(); ++row) {
      if (is_possible(row)) visit(for_gmp(value(row)), ways(row));
    }
  }

  /// The sum of the ways, which is the least common denominator of the probabilities.
  const Integer& total() const { return rows_->total; }
  std::int64_t least() const { return least_; }
  std::int64_t greatest() const { return value(rows() - 1); }
  bool is_certain() const { return rows() == 1; }

  /// The greatest common divisor of the gaps between outcomes; 0 if there is one outcome.
  std::uint64_t stride() const { return stride_; }
  /// (greatest - least) / stride: the degree of the table as a polynomial in x^stride.
  std::uint64_t degree() const { return steps(rows() - 1); }
  bool is_dense() const { return rows_->steps.empty(); }
  /// Whether the outcomes are evenly spaced and equally likely.
  bool is_uniform() const;
  /// Whether the table is its own mirror image.
  bool is_symmetric() const;

  /// The same rows from another least outcome, with another stride. The caller checks the range.
  WaysTable placed(std::int64_t least, std::uint64_t stride) const;

  /// The memory that the rows hold.
  std::uint64_t bytes() const;

  friend bool operator==(const WaysTable& a, const WaysTable& b);

 private:
  struct Storage {
    std::size_t count = 0;
    Polynomial ways;                   // Only the first half, for a mirrored table.
    std::vector<std::uint64_t> steps;  // Strides from the least outcome; empty for a dense table.
    Integer total;
  };
  WaysTable(std::int64_t least, std::uint64_t stride, Storage rows);
  /// ways[i] belongs to origin + stride * position(i).
  template <typename Position>
  static WaysTable arranged(std::int64_t origin, std::uint64_t stride, Polynomial ways,
                            Position position);

  std::int64_t least_;
  std::uint64_t stride_;
  std::shared_ptr<const Storage> rows_;
};

/// `count` independent rolls of `die`. The count is not negative.
struct Dice {
  WaysTable die;
  Integer count = 1;
};

}  // namespace cyclodice::finite
