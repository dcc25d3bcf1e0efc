// The parts of the search, below the public API.
#include <doctest/doctest.h>

#include "listing.hpp"
#include "relabel/dice_search.hpp"
#include "relabel/shifts.hpp"
#include "relabel/lists/verifier.hpp"
#include "split/split_search.hpp"

using namespace cyclodice;
using namespace cyclodice::search;

namespace {

std::vector<Path> leaves_of(Walker& walker, std::int64_t effort = INT64_MAX) {
  std::vector<Path> leaves;
  Walk walk = {.visitor = [&](PathView leaf) { leaves.emplace_back(leaf.begin(), leaf.end()); }};
  do {
    walk.effort = effort;
  } while (!walker.advance(walk));
  return leaves;
}

// Tries every sharing of the factors, with exact arithmetic.
std::size_t count_every_sharing(const Basis& basis, const Integer& faces, bool with_cofactor) {
  const support::Budget budget({});
  std::size_t count = 0;
  for (Exponents a(basis.size());;) {
    if (basis.value(a) == faces && basis.is_nonnegative(a, budget) &&
        (!with_cofactor || basis.is_nonnegative(basis.cofactor(a), budget))) {
      ++count;
    }
    std::size_t i = 0;
    for (; i < a.size() && a[i] == basis.exponents()[i]; ++i) a[i] = 0;
    if (i == a.size()) return count;
    ++a[i];
  }
}

}  // namespace

TEST_CASE("every instruction set finds the scalar walker's splits, in its order") {
  const support::Budget budget({});
  const std::vector<Roll> targets = {dice(2, 120), dice(2, 210),
                                     dice(3, 36),  dice(2, 12 * 2741),
                                     dice(30, 12), dice(2, 30) + faces({1, 2, 6})};
  std::set<int> lane_bits;
  for (const Roll& target : targets) {
    const Question question = ask(target, {}, budget);
    const SplitPlan plan(question.basis, request_for(question, question.classes.back()), budget);
    lane_bits.insert(plan.lane_bits());
    const std::vector<Path> scalar = leaves_of(*make_walker(plan, Isa::scalar));
    REQUIRE(scalar.size() > 10);
    for (const Isa isa : supported_isas()) {
      CAPTURE(static_cast<int>(isa));
      CHECK(leaves_of(*make_walker(plan, isa)) == scalar);
    }
  }
  CHECK(lane_bits == std::set{16, 32});
}

TEST_CASE("the two-way search misses no sharing of the factors") {
  const support::Budget budget({});
  for (const auto& [count, sides] : {std::pair{2, 24}, {2, 30}, {2, 36}, {3, 18}, {30, 6}}) {
    CAPTURE(sides);
    const Question question = ask(dice(count, sides), {}, budget);
    const SplitPlan plan(question.basis, request_for(question, question.classes[0]), budget);
    CHECK(plan.tests_cofactor() == (count < 30));
    CHECK(leaves_of(*make_walker(plan)).size() ==
          count_every_sharing(question.basis, sides, plan.tests_cofactor()));
  }
}

TEST_CASE("a walk that pauses at every node, or goes unit by unit, gives the same leaves") {
  const support::Budget budget({});
  for (const Roll& target :
       std::vector<Roll>{dice(2, 72), dice(4, 12), die(4) + die(6) + faces({1, 2, 6})}) {
    for (const bool distinct_dice : {false, true}) {
      const Question question = ask(target, {.distinct_dice = distinct_dice}, budget);
      const auto job = make_job(question, budget);
      const std::vector<Path> whole = leaves_of(*job->make_walker());
      REQUIRE(whole.size() > 3);
      CHECK(leaves_of(*job->make_walker(), 0) == whole);

      std::vector<Path> by_unit;
      for (std::size_t unit = 0; unit < job->units().size(); ++unit) {
        const PathView root = job->units()[unit];
        Walk walk = {
            .position = {root.begin(), root.end()},
            .fixed = root.size(),
            .effort = 1,
            .visitor = [&](PathView leaf) { by_unit.emplace_back(leaf.begin(), leaf.end()); }};
        while (!job->make_walker()->advance(walk)) walk.effort = 1;
      }
      CHECK(by_unit == whole);
    }
  }
}

TEST_CASE("the knapsack counts what the walk lists") {
  const support::Budget budget({});
  for (const RelabelOptions& options : {RelabelOptions{}, {.min_face = 0, .max_face = 13}}) {
    const Roll target = dice(3, 12) + dice(2, 6);
    const Question question = ask(target, options, budget);
    const auto job = make_job(question, budget);
    const auto knapsack = job->make_shortcut();
    REQUIRE(knapsack);
    while (knapsack->advance()) {
    }
    Integer walked = 0;
    for (const Path& leaf : leaves_of(*job->make_walker())) {
      walked +=
          count_shifts(shift_groups(question, job->groups(leaf)), question.total_shift, budget);
    }
    CHECK(walked > 100);
    CHECK(knapsack->count() == walked);
  }
}

TEST_CASE("shifts are counted as they are listed, by table and by halving") {
  const support::Budget budget({});
  const std::vector<std::pair<std::vector<ShiftGroup>, std::int64_t>> cases = {
      {{{3, 4}, {1, 2}, {2, 9}}, 11},
      {{{2, 9000}}, 9000},
      {{{1, 3000}, {1, 4000}}, 5000},
      {{{2, 3000}, {1, 3}}, 5000}};
  for (const auto& [groups, total] : cases) {
    std::size_t listed = 1;
    for (Shifts shifts(groups, total); shifts.next();) ++listed;
    CHECK(count_shifts(groups, total, budget) == listed);
  }
  // Partitions of n into at most three parts number (n + 3)^2 / 12, rounded.
  const Integer n = 1'000'000'000'000;
  CHECK(count_shifts({{3, n.get_si()}}, n.get_si(), budget) == ((n + 3) * (n + 3) + 6) / 12);
}

TEST_CASE("the verifier refuses dice that are wrong in any way") {
  const Verifier verifier(dice(2, 6), 36, support::Budget({}));
  CHECK(verifier.accepts({{1, 2, 2, 3, 3, 4}, {1, 3, 4, 5, 6, 8}}));
  CHECK_FALSE(verifier.accepts({{1, 2, 2, 3, 3, 4}, {1, 3, 4, 5, 7, 8}}));
  CHECK_FALSE(verifier.accepts({{2, 3, 3, 4, 4, 5}, {1, 3, 4, 5, 6, 8}}));
  CHECK_FALSE(verifier.accepts({{1, 2, 3, 3, 4}, {1, 3, 4, 5, 6, 8}}));
  CHECK_FALSE(Verifier(2 * dice(2, 3), 9, support::Budget({})).accepts({{2, 3, 6}, {2, 5, 6}}));
}
