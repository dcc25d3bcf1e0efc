// Each method for pools against sorting every roll, and against the others where rolls are too
// many.
#include "finite/keeps/keep.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "finite/construction.hpp"
#include "finite/oracle.hpp"
#include "finite/readings.hpp"

namespace cyclodice::finite::testing {
namespace {

Chances sort_every_roll(const std::vector<Dice>& pool, std::int64_t skip, std::int64_t keep) {
  std::map<std::vector<std::int64_t>, Rational> rolls{{{}, 1}};
  for (const auto& [die, count] : pool) {
    const Chances faces = chances_of(die);
    for (int i = 0; i < count; ++i) {
      std::map<std::vector<std::int64_t>, Rational> longer;
      for (const auto& [roll, chance] : rolls) {
        for (const auto& [face, face_chance] : faces) {
          std::vector<std::int64_t> sorted = roll;
          sorted.push_back(face);
          std::sort(sorted.rbegin(), sorted.rend());
          longer[sorted] += chance * face_chance;
        }
      }
      rolls = longer;
    }
  }
  Chances result;
  for (const auto& [roll, chance] : rolls) {
    const auto size = static_cast<std::int64_t>(roll.size());
    result[std::accumulate(roll.begin() + std::min(skip, size),
                           roll.begin() + std::min(skip + keep, size), std::int64_t{0})] += chance;
  }
  return result;
}

void check_every_pool_method(const std::vector<Dice>& pool, const Ranks& ranks) {
  const WaysTable expected = kept_sum(pool, ranks, one_thread());
  CHECK(kept_mean(pool, ranks, one_thread()) ==
        ratio(power_sums(expected, 1, one_thread())[1], expected.total()));
  Integer count = 0;
  for (const Dice& dice : pool) count += dice.count;
  if (expected.is_certain() || ranks.skip + ranks.keep > count || ranks.keep == count) return;

  const KeepPlan plan(pool, ranks, one_thread());
  const auto agrees = [&](Terms (*method)(const KeepPlan&, const Budget&)) {
    return table_of(method(plan, one_thread()), plan.least * to_int64(ranks.keep), plan.step) ==
           expected;
  };
  CHECK(agrees(keep_by_dealing));
  if (plan.keep == 1) CHECK(agrees(keep_one));
  if (plan.above == 0) CHECK(agrees(keep_highest_mixed));
  if (pool.size() > 1) return;
  CHECK(agrees(keep_middle_equal));
  if (plan.above > 0) return;
  CHECK(agrees(keep_highest_equal));
  CHECK(agrees(drop_lowest_equal));
  if (pool.front().die.is_uniform()) CHECK(agrees(keep_highest_fair));
}

}  // namespace

TEST_CASE("every method for pools agrees with sorting every roll") {
  Random random(12);
  for (int round = 0; round < 240; ++round) {
    CAPTURE(round);
    const int kinds = round % 2 == 0 ? 1 : 2 + round % 4 / 2;
    std::vector<Dice> pool;
    pool.reserve(kinds);
    for (int kind = 0; kind < kinds; ++kind) {
      pool.push_back(
          {random_die(random, kinds == 1 ? 5 : 3, true), for_gmp(between(random, 1, 6 / kinds))});
    }
    const std::int64_t skip = round % 3 == 0 ? between(random, 0, 4) : round % 5 / 3;
    const std::int64_t keep = between(random, round % 20 == 0 ? 0 : 1, 4);
    const Ranks ranks{for_gmp(skip), for_gmp(keep)};
    CHECK(chances_of(kept_sum(pool, ranks, one_thread())) == sort_every_roll(pool, skip, keep));
    check_every_pool_method(pool, ranks);
  }
}

TEST_CASE("the methods for pools agree on both sides of each cut-off") {
  const WaysTable uneven = die_with({1, 2, 2, 3, 5});
  for (const Ranks& ranks :
       {Ranks{0, 15}, Ranks{0, 39}, Ranks{3, 2}, Ranks{5, 20}, Ranks{30, 10}}) {
    check_every_pool_method({{fair_die(4), 40}}, ranks);
    check_every_pool_method({{uneven, 40}}, ranks);
  }
  check_every_pool_method({{fair_die(2), 70}}, {0, 69});
  check_every_pool_method({{fair_die(6), 600}}, {200, 1});
  check_every_pool_method({{fair_die(4), 6}, {fair_die(6), 5}, {uneven, 4}}, {0, 7});
}

TEST_CASE("published pools") {
  // Project Euler 240: the top ten of twenty d12 sum to 70.
  CHECK(ways_equal(kept_sum({{fair_die(12), 20}}, {0, 10}, one_thread()), 70) ==
        Integer("7448717393364181966"));
  CHECK(ways_equal(kept_sum({{fair_die(6), 5}}, {0, 3}, one_thread()), 15) == 1111);
}

TEST_CASE("pools at the limits") {
  constexpr std::int64_t kLow = std::numeric_limits<std::int64_t>::min();
  constexpr std::int64_t kHigh = std::numeric_limits<std::int64_t>::max();
  const std::vector<Dice> wide{{die_with({kLow, kHigh}), 2}};
  CHECK(kept_sum(wide, {1, 1}, one_thread()) == die_with({kLow, kLow, kLow, kHigh}));
  CHECK_THROWS_AS(kept_sum({{die_with({0, kHigh}), 3}}, {0, 2}, one_thread()), LimitError);
  const Integer vast = Integer(1) << 80;
  CHECK(kept_sum({{WaysTable(2), vast}}, {5, 3}, one_thread()) == WaysTable(6));
  CHECK_THROWS_AS(kept_sum({{fair_die(6), vast}}, {0, 3}, one_thread()), LimitError);
  CHECK_THROWS_AS(kept_mean({{fair_die(6), vast}}, {0, 3}, one_thread()), LimitError);
}

}  // namespace cyclodice::finite::testing
