// Keeping some of the dice of a pool by rank. The work goes face by face, never roll by roll.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/sparse_polynomial.hpp"
#include "finite/construction.hpp"
#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// With the dice sorted from highest to lowest: pass over `skip`, then keep `keep`. Neither is
/// negative, and ranks past the end of the pool are left out. Of n dice, the k highest are {0, k},
/// the k lowest {n - k, k}, and the k-th highest is {k - 1, 1}.
struct Ranks {
  Integer skip;
  Integer keep;
};

/// The sum of the kept dice; 0 if none is kept. The pool may mix different dice.
WaysTable kept_sum(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget);

/// The mean of kept_sum(), without its table and far faster.
Rational kept_mean(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget);

// Their methods, each under its own name, so that tests and benchmarks can compare them. Each
// returns the ways of the kept sum, out of KeepPlan::total.

/// A pool with its faces as powers of x, counted in steps from the least face of any die.
struct KeepPlan {
  /// The ranks lie within the pool, and keep at least one die. There are two or more faces.
  KeepPlan(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget);

  struct LikeDice {
    Terms faces;
    std::uint64_t count;
    Integer total;  ///< Of one die.
  };
  std::vector<LikeDice> groups;
  std::vector<std::uint64_t> faces;  ///< Of all the groups, ascending.
  std::int64_t least;
  std::uint64_t step = 0;
  std::uint64_t above;  ///< How many dice are dropped from the top,
  std::uint64_t keep;   ///< kept,
  std::uint64_t below;  ///< and dropped from the bottom.
  Integer total = 1;
  std::uint64_t bits = 0;
  Integer bytes = 0;  ///< Of the dice, here and as they were given.

  /// Throws LimitError unless `copies` tables like the result fit in memory.
  void require_tables(const Integer& copies, const Budget& budget) const;
};

/// Calls visit(i, ways) for each of plan.faces from the highest down to the second lowest. Over all
/// rolls, `ways` adds up the kept dice that show at least faces[i].
void count_kept_at_least(const KeepPlan& plan, const Budget& budget,
                         const std::function<void(std::size_t, const Integer&)>& visit);

/// For one kept die, from count_kept_at_least().
Terms keep_one(const KeepPlan& plan, const Budget& budget);

/// For the highest of equal fair dice, in about sides * keep^2 steps.
Terms keep_highest_fair(const KeepPlan& plan, const Budget& budget);

/// For the highest of equal dice: the lowest kept face leaves powers of a shorter die.
Terms keep_highest_equal(const KeepPlan& plan, const Budget& budget);

/// For all but a few of the lowest of equal dice, from a few whole sums for each face.
Terms drop_lowest_equal(const KeepPlan& plan, const Budget& budget);

/// For any ranks of equal dice, by the highest and lowest kept faces.
Terms keep_middle_equal(const KeepPlan& plan, const Budget& budget);

/// For the highest of different dice, by how many pass each threshold.
Terms keep_highest_mixed(const KeepPlan& plan, const Budget& budget);

/// For any ranks of any dice: deals out the faces from the highest, and tracks how many dice of
/// each group are left.
Terms keep_by_dealing(const KeepPlan& plan, const Budget& budget);

}  // namespace cyclodice::finite
