// Prepares a pool, and picks its method.
#include "finite/keeps/keep.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/readings.hpp"
#include "finite/sums/sum.hpp"
#include "finite/transform.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {
namespace {

// Equal dice merged, and the ranks cut to the pool. Where fewer dice are dropped from the bottom
// than from the top, the dice are negated, so that the methods can always work from the top.
struct TidyPool {
  std::vector<Dice> dice;
  Ranks ranks;
  bool keeps_all;
  int sign = 1;

  TidyPool(const std::vector<Dice>& pool, const Ranks& asked, const Budget& budget) {
    Integer count = 0;
    for (const Dice& term : pool) {
      if (term.count == 0) continue;
      count += term.count;
      const auto same = std::find_if(dice.begin(), dice.end(),
                                     [&](const Dice& known) { return known.die == term.die; });
      if (same == dice.end()) {
        dice.push_back(term);
      } else {
        same->count += term.count;
      }
      budget.check_interrupt();
    }
    ranks.skip = std::min(asked.skip, count);
    ranks.keep = std::min<Integer>(asked.keep, count - ranks.skip);
    keeps_all = ranks.keep == count;
    const Integer below = count - ranks.skip - ranks.keep;
    if (below >= ranks.skip || is_fixed()) return;
    // The complement, -1 - x, can't overflow as -x can.
    for (Dice& term : dice) term.die = affine(term.die, -1, -1, budget);
    ranks.skip = below;
    sign = -1;
  }

  bool is_fixed() const {
    return ranks.keep == 0 || (dice.size() == 1 && dice.front().die.is_certain());
  }
  Integer fixed_sum() const {
    return ranks.keep == 0 ? ranks.keep : ranks.keep * dice[0].die.least();
  }
  // The kept sum is sign * (the kept sum of `dice`) + offset().
  Integer offset() const { return sign < 0 ? -ranks.keep : Integer(0); }
};

Terms kept_ways(const KeepPlan& plan, bool is_fair, const Budget& budget) {
  if (plan.keep == 1) return keep_one(plan, budget);
  if (plan.groups.size() > 1) {
    return plan.above == 0 ? keep_highest_mixed(plan, budget) : keep_by_dealing(plan, budget);
  }
  const auto faces = static_cast<double>(plan.faces.size());
  const auto keep = static_cast<double>(plan.keep);
  if (plan.above > 0) {
    // Dealing takes about faces^2 keep^3 steps, and pairs of faces about faces^3 keep^2. Dealing
    // also tracks the dice above the kept ones. The factors are where the two measured alike.
    const auto above = static_cast<double>(plan.above);
    const bool deal = keep < 7 * faces && above * above < 4 * faces * keep * keep;
    return deal ? keep_by_dealing(plan, budget) : keep_middle_equal(plan, budget);
  }
  // Each dropped die costs a sum of about faces * keep rows for each face.
  if (static_cast<double>(plan.below) * (is_fair ? 3 * faces : 14) < keep) {
    return drop_lowest_equal(plan, budget);
  }
  return is_fair ? keep_highest_fair(plan, budget) : keep_highest_equal(plan, budget);
}

}  // namespace

KeepPlan::KeepPlan(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget)
    : least(pool.front().die.least()), above(to_uint64(ranks.skip)), keep(to_uint64(ranks.keep)) {
  Integer count = 0;
  Integer length = 0;

  for (const Dice& term : pool) {
    least = std::min(least, term.die.least());
    count += term.count;
    length += algebra::bits_of_power(term.die.total(), term.count);
    bytes += 2 * term.die.bytes() + 24 * term.die.rows();
  }
  support::require_memory(bytes + algebra::bytes_of(24, length + count), budget, "this pool");
  support::require_bits(length + count);
  bits = to_uint64(length);
  below = to_uint64(count) - above - keep;
  for (const Dice& term : pool) {
    step = std::gcd(std::gcd(step, term.die.stride()), distance(least, term.die.least()));
  }
  for (const Dice& term : pool) {
    groups.push_back({terms_of(term.die, least, step), to_uint64(term.count), term.die.total()});
    total *= algebra::raised(term.die.total(), to_uint64(term.count));
    for (const algebra::Term& face : groups.back().faces) faces.push_back(face.power);
  }
  std::sort(faces.begin(), faces.end());
  faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
}

void KeepPlan::require_tables(const Integer& copies, const Budget& budget) const {
  const Integer rows = algebra::most_sums(faces, for_gmp(keep));
  support::require_rows(rows);
  support::require_memory(bytes + copies * (algebra::bytes_of(rows, bits) + 24 * rows), budget);
}

WaysTable kept_sum(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget) {
  const TidyPool tidy(pool, ranks, budget);
  if (tidy.keeps_all) return sum(pool, budget);
  if (tidy.is_fixed()) return WaysTable(support::checked_outcome(tidy.fixed_sum()));
  const KeepPlan plan(tidy.dice, tidy.ranks, budget);
  const Integer lowest = tidy.ranks.keep * plan.least;
  const Integer highest = lowest + tidy.ranks.keep * plan.faces.back() * plan.step;
  support::checked_outcome(tidy.sign * lowest + tidy.offset());
  support::checked_outcome(tidy.sign * highest + tidy.offset());
  // Placed at the bottom of the range of words, the table has room for any spread.
  constexpr std::int64_t kBottom = std::numeric_limits<std::int64_t>::min();
  const WaysTable table =
      table_of(kept_ways(plan, tidy.dice.front().die.is_uniform(), budget), kBottom, plan.step);
  return affine(table, tidy.sign, tidy.sign * (lowest - kBottom) + tidy.offset(), budget);
}

Rational kept_mean(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget) {
  const TidyPool tidy(pool, ranks, budget);
  if (tidy.is_fixed()) return tidy.fixed_sum();
  Rational mean = 0;
  if (tidy.keeps_all) {
    for (const auto& [die, count] : tidy.dice) {
      mean += count * ratio(power_sums(die, 1, budget)[1], die.total());
    }
    return mean;
  }
  const KeepPlan plan(tidy.dice, tidy.ranks, budget);
  Integer steps = 0;
  count_kept_at_least(plan, budget, [&](std::size_t i, const Integer& ways) {
    mpz_addmul_ui(steps.get_mpz_t(), ways.get_mpz_t(), plan.faces[i] - plan.faces[i - 1]);
  });
  mean = ratio(steps * plan.step, plan.total) + tidy.ranks.keep * plan.least;
  return tidy.sign * mean + tidy.offset();
}

}  // namespace cyclodice::finite
