// Pools against a model that holds every die of every roll.
#include <algorithm>
#include <numeric>
#include <random>

#include "helpers/die_showing.hpp"
#include "helpers/enumerated_rolls.hpp"
#include "support/int64.hpp"

using namespace oracle;

namespace {

using Dice = std::vector<std::int64_t>;  // Descending.
using Rolls = std::map<Dice, Rational>;

Rolls beside(const Rolls& a, const Rolls& b) {
  Rolls result;
  for (const auto& [first, p] : a) {
    for (const auto& [second, q] : b) {
      Dice all(first.size() + second.size());
      std::merge(first.begin(), first.end(), second.begin(), second.end(), all.begin(),
                 std::greater());
      // Leaving out the rarest rolls keeps the model small, and its chances lower bounds.
      if (all.size() <= 9) result[all] += p * q;
    }
  }
  return result;
}

Rolls one_die(const Chances& chances) {
  Rolls result;
  for (const auto& [value, chance] : chances) result[{value}] = chance;
  return result;
}

// Replaces each die by the dice that it becomes.
Rolls each_die(const Rolls& rolls, const std::function<Rolls(std::int64_t)>& becomes) {
  Rolls result;
  for (const auto& [shown, chance] : rolls) {
    Rolls all{{{}, chance}};
    for (const std::int64_t value : shown) all = beside(all, becomes(value));
    for (const auto& [after, share] : all) result[after] += share;
  }
  return result;
}

Chances scores(const Rolls& rolls, const std::function<std::int64_t(std::int64_t)>& score) {
  Chances result;
  for (const auto& [shown, chance] : rolls) {
    std::int64_t sum = 0;
    for (const std::int64_t value : shown) sum += score(value);
    result[sum] += chance;
  }
  return result;
}

struct Model {
  Pool pool;
  Rolls rolls;
  Chances fresh;

  Model(const std::vector<std::int64_t>& counts, const std::vector<std::int64_t>& values)
      : pool(die_showing(counts), die_showing(values)), fresh(fair(values)) {
    for (const auto& [count, chance] : fair(counts)) rolls[Dice(count, 0)] = chance;
    rolls = each_die(rolls, [&](std::int64_t) { return one_die(fresh); });
  }

  void select(int which, std::int64_t count) {
    using Method = Pool (Pool::*)(const Roll&, const Context&) const;
    const std::vector<Method> methods{&Pool::keep_highest, &Pool::keep_lowest, &Pool::drop_highest,
                                      &Pool::drop_lowest};
    pool = (pool.*methods.at(which))(count, {});
    Rolls result;
    for (const auto& [shown, chance] : rolls) {
      const std::int64_t some = std::min<std::int64_t>(count, std::ssize(shown));
      const std::vector<Dice> left{{shown.begin(), shown.begin() + some},
                                   {shown.end() - some, shown.end()},
                                   {shown.begin() + some, shown.end()},
                                   {shown.begin(), shown.end() - some}};
      result[left.at(which)] += chance;
    }
    rolls = result;
  }

  void reroll_once(std::int64_t face) {
    pool = pool.reroll_once({Relation::equal, for_gmp(face)});
    const auto again = [&](std::int64_t value) { return value == face ? fresh : fair({value}); };
    rolls = each_die(rolls, [&](std::int64_t value) { return one_die(again(value)); });
    fresh = then(fresh, again);
  }

  void explode(std::int64_t from, bool compounds) {
    const Test test{Relation::at_least, for_gmp(from)};
    pool = compounds ? pool.compound(test) : pool.explode(test);
    Rolls further;
    const auto burst = [&](std::int64_t value) {
      return value < from ? one_die(fair({value})) : beside(one_die(fair({value})), further);
    };
    for (int depth = 0; depth < 6; ++depth) further = each_die(one_die(fresh), burst);
    rolls = each_die(rolls, [&](std::int64_t value) {
      return compounds ? one_die(scores(burst(value), std::identity())) : burst(value);
    });
  }

  void check() const {
    check_brackets(pool, scores(rolls, std::identity()));
    check_brackets(pool.count({Relation::at_least, 3}),
                   scores(rolls, [](std::int64_t v) { return v >= 3; }));
    check_brackets(pool.count({Relation::less, 3}),
                   scores(rolls, [](std::int64_t v) { return v < 3; }));
    check_brackets(pool.count({Relation::not_equal, 2}),
                   scores(rolls, [](std::int64_t v) { return v != 2; }));
    CHECK(abs(mean(pool) - moment_of(listed(pool, 14), 1)) < ratio(1, 1'000'000'000));
  }
};

}  // namespace

TEST_CASE("keeps, drops and rerolls in any order agree with enumeration") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    INFO(seed);
    std::mt19937 random(seed);
    const auto pick = [&](int count) { return static_cast<int>(random() % count); };
    Model model({pick(5), 4}, {pick(4) - 2, 1, 2, 3 + pick(3)});
    for (int step = 0; step < 3; ++step) {
      if (pick(3) == 0) {
        model.reroll_once(1 + pick(2));
      } else {
        const int which = pick(4);
        model.select(which, which < 2 ? 1 + pick(3) : pick(2));
      }
    }
    model.check();
  }
}

TEST_CASE("exploding pools lie between the bounds from a deep truncation") {
  for (const bool compounds : {false, true}) {
    for (int which = 0; which < 4; ++which) {
      INFO(compounds, " ", which);
      Model model({2, 3}, {1, 1, 2, 3, 4});
      model.explode(4, compounds);
      model.select(which, which < 2 ? 2 : 1);
      model.check();
    }
  }
  SUBCASE("on several faces") {
    for (const int which : {0, 1, 3}) {
      Model model({2}, {1, 1, 1, 2, 2, 3, 4, 5});
      model.explode(4, false);
      model.select(which, 2);
      model.check();
    }
  }
  SUBCASE("after a keep, and before a reroll") {
    Model model({3}, {1, 1, 2, 3, 4});
    model.select(0, 2);
    model.explode(4, false);
    model.reroll_once(1);
    model.check();
    model.select(0, 2);
    model.check();
  }
  SUBCASE("dropping more dice than were first rolled") {
    Model model({1}, {1, 2, 3, 4});
    model.explode(4, false);
    model.select(3, 2);
    model.check();
  }
}

TEST_CASE("a mixed pool ranks its single dice") {
  Model a({2}, {1, 2, 3});
  Model b({1, 3}, {0, 2, 5});
  b.select(0, 2);
  a.pool = Pool::mixed({a.pool, b.pool});
  a.rolls = beside(a.rolls, b.rolls);
  Chances second;
  for (const auto& [shown, chance] : a.rolls) second[shown[1]] += chance;
  CHECK(listed(a.pool.nth(2)) == second);
  CHECK_THROWS_AS(a.pool.nth(4), InputError);
  a.select(1, 3);
  a.check();
}

TEST_CASE("rolled sides are rolled once for all the dice") {
  const Chances two_alike = then(fair({1, 2, 3}), [](std::int64_t sides) {
    Dice values(static_cast<std::size_t>(sides));
    std::iota(values.begin(), values.end(), 1);
    return repeated(fair({2}), fair(values));
  });
  CHECK(listed(dice(2, die(3))) == two_alike);
  CHECK(listed(dice(2, die(3)).keep_highest(2)) == two_alike);
  const Roll wide = dice(die(3), dice(3, 6));
  CHECK(moment(wide, 4) == moment_of(listed(wide), 4));
  // The mean of a die is (sides + 1) / 2.
  CHECK(mean(dice(1, dice(1, 6).explode())) == ratio(13, 5));
}

TEST_CASE("a reroll changes the die for the modifiers after it") {
  const Pool no_ones = dice(1, 6).reroll({Relation::equal, 1});
  CHECK(listed(no_ones.reroll({Relation::equal, 2})) == fair({3, 4, 5, 6}));
  CHECK(mean(no_ones.explode()) == 5);
  CHECK(listed(dice(1, 6).compound().reroll({Relation::greater, 8})) == Chances{{1, ratio(3, 16)},
                                                                                {2, ratio(3, 16)},
                                                                                {3, ratio(3, 16)},
                                                                                {4, ratio(3, 16)},
                                                                                {5, ratio(3, 16)},
                                                                                {7, ratio(1, 32)},
                                                                                {8, ratio(1, 32)}});
  // Past the first six, the die starts afresh.
  CHECK(mean(dice(1, 6).compound().reroll({Relation::less, 6})) == 6 + ratio(21, 5));
}

TEST_CASE("modifiers that never end or never apply are bad input") {
  CHECK_THROWS_AS(dice(1, 1).explode(), InputError);
  CHECK_THROWS_AS(dice(1, 6).reroll({Relation::less, 7}), InputError);
  CHECK_THROWS_AS(dice(1, 6).explode(Test{Relation::at_least, 9}), InputError);
  CHECK_THROWS_AS(Pool(2, faces({1, 3})).count({Relation::equal, 2}), InputError);
  CHECK_THROWS_AS(dice(1, 6).compound().explode(), InputError);
  CHECK_THROWS_AS(dice(4, 6).keep_highest(-1), InputError);
}
