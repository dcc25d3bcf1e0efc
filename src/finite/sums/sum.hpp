// Sums of independent rolls as whole tables: picks among recurrences, products of polynomials and
// sparse addition.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/interpolation.hpp"
#include "algebra/recurrence.hpp"
#include "finite/ways_table.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {

/// The sum of all the dice; 0 if there are none. Give the whole sum in one call, with the counts
/// unexpanded: equal dice are merged, and the method depends on all the terms together.
WaysTable sum(const std::vector<Dice>& terms, const Budget& budget);

// Its methods, each under its own name, so that tests and benchmarks can compare them.

/// Equal dice merged, whatever their shifts, and constants taken out. Checks the range of outcomes.
struct SumPlan {
  explicit SumPlan(const std::vector<Dice>& terms);

  std::vector<Dice> dice;  ///< By ascending stride; none is certain. Their shifts don't count.
  std::int64_t least = 0;
  std::int64_t greatest = 0;
  std::uint64_t step = 0;  ///< The stride of the sum.
  Integer rows = 1;        ///< Of the sum, were it dense.
  Integer most_outcomes = 1;
  Integer bits = 1;  ///< Of the total.
  Integer bytes_of_dice = 0;
  bool symmetric = true;

  bool is_sparse() const { return rows > 8 * most_outcomes || rows > support::kMostRows; }
  /// The rows that a dense method computes: half of them, for a symmetric sum.
  std::uint64_t rows_to_compute() const;
  Integer total() const;
  /// The sum as a product of powers with few terms, from its least outcome or from its greatest.
  std::vector<algebra::SparsePower> factors(bool from_greatest = false) const;
};

enum class SumMethod { recurrence, interpolation, products };

/// For a dense plan with some dice: the fastest method that fits in memory, or else the smallest.
SumMethod choose_sum_method(const SumPlan& plan, const Budget& budget);

/// Whether to hand out the rows of a dense plan as a recurrence makes them, and keep none.
bool is_best_streamed(const SumPlan& plan, const Budget& budget);

/// Row by row. A lopsided sum is computed from both ends at once.
WaysTable sum_by_recurrence(const SumPlan& plan, const Budget& budget);
/// For dice with many uneven faces.
WaysTable sum_by_interpolation(const SumPlan& plan, const Budget& budget);
/// Multiplies the powers of the dice, the shortest first. For many different dice, or few in all.
WaysTable sum_by_products(const SumPlan& plan, const Budget& budget);
/// For any plan, without ever holding a row that has no ways.
WaysTable sum_sparsely(const SumPlan& plan, const Budget& budget);

}  // namespace cyclodice::finite
