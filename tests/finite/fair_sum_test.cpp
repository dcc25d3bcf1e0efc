// Single questions about fair dice, against the table that plain FLINT makes.
#include "finite/sums/fair_sum.hpp"

#include "algebra/integers.hpp"
#include "finite/oracle.hpp"
#include "finite/readings.hpp"
#include "finite/sums/fair_ways.hpp"

namespace cyclodice::finite::testing {
namespace {

WaysTable table_of_fair_dice(const FairSum& dice) {
  std::vector<Dice> terms;
  for (const auto& [count, sides] : dice)
    terms.push_back({uniform(0, sides - 1, one_thread()), count});
  return sum_by_plain_flint(terms);
}

void check_fair_value(const FairSum& dice, const WaysTable& table, const Integer& value) {
  CAPTURE(value);
  const Rational at_most = ratio(ways_at_most(table, value), table.total());
  CHECK(probability_at_most(dice, value, one_thread()) == at_most);
  CHECK(probability_equal(dice, value, one_thread()) ==
        ratio(ways_equal(table, value), table.total()));
  if (at_most > 0) CHECK(quantile(dice, at_most, one_thread()) == quantile(table, at_most));
  const Rational above = at_most + ratio(1, 2 * table.total());
  if (above < 1) CHECK(quantile(dice, above, one_thread()) == quantile(table, above));
  if (value < 0 || table.is_certain()) return;
  const FairWays ways(dice, one_thread());
  CHECK(ways.by_binomials(value, Counted::equal) == ways_equal(table, value));
  CHECK(ways.by_recurrence(value, Counted::equal) == ways_equal(table, value));
  CHECK(ways.by_binomials(value, Counted::at_most) == ways_at_most(table, value));
  CHECK(ways.by_recurrence(value, Counted::at_most) == ways_at_most(table, value));
}

}  // namespace

TEST_CASE("every value of small sums of fair dice") {
  Random random(10);
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    FairSum dice;
    for (int kinds = round % 3; kinds >= 0; --kinds) {
      dice.push_back({for_gmp(between(random, 0, 3)), for_gmp(between(random, 1, 12))});
    }
    const WaysTable table = table_of_fair_dice(dice);
    CHECK(mode(dice) == mode(table));
    for (std::int64_t value = -1; value <= table.greatest() + 1; ++value) {
      check_fair_value(dice, table, for_gmp(value));
    }
  }
}

TEST_CASE("larger sums of fair dice, from the far tails to the middle") {
  Random random(11);
  for (const FairSum& dice : {FairSum{{700, 6}}, FairSum{{12, 3000}}, FairSum{{80, 100}},
                              FairSum{{40, 6}, {30, 8}}, FairSum{{2, 4000}, {3, 2500}}}) {
    const WaysTable table = table_of_fair_dice(dice);
    check_fair_value(dice, table, for_gmp(table.greatest() / 2 - 7));
    for (int round = 0; round < 3; ++round) {
      check_fair_value(dice, table, for_gmp(between(random, 0, table.greatest())));
    }
  }
}

TEST_CASE("dice with more sides than a word holds") {
  const Integer sides = algebra::raised(10, 30);
  // Two dice reach at most v in (v + 1)(v + 2) / 2 ways, up to the middle.
  const Integer value = sides / 3;
  const Rational chance = ratio((value + 1) * (value + 2) / 2, sides * sides);
  CHECK(probability_at_most({{2, sides}}, value, one_thread()) == chance);
  CHECK(quantile({{2, sides}}, chance, one_thread()) == value);
  CHECK(mode({{1, sides}, {2, 6}}) == 10);

  const FairSum many{{30, sides}};
  const Integer quartile = quantile(many, {3, 4}, one_thread());
  CHECK(probability_at_most(many, quartile, one_thread()) >= Rational(3, 4));
  CHECK(probability_at_most(many, quartile - 1, one_thread()) < Rational(3, 4));
}

TEST_CASE("answers too long for memory are refused, unless symmetry gives them") {
  const FairSum vast{{algebra::raised(10, 15), 1'000'000}};
  CHECK_THROWS_AS(probability_equal(vast, algebra::raised(10, 20), one_thread()), LimitError);
  CHECK_THROWS_AS(quantile(vast, {1, 4}, one_thread()), LimitError);
  CHECK(quantile(vast, {1, 2}, one_thread()) == algebra::raised(10, 15) * 999'999 / 2);
  CHECK(probability_at_most(vast, algebra::raised(10, 21), one_thread()) == 1);
}

TEST_CASE("very many kinds of vast dice are answered near an end, and refused in the middle") {
  FairSum dice;
  for (int kind = 0; kind < 200; ++kind) dice.push_back({1, algebra::raised(10, 12) + kind});
  CHECK(probability_at_most(dice, 1, one_thread()) ==
        201 * probability_equal(dice, 0, one_thread()));
  CHECK_THROWS_WITH_AS(probability_equal(dice, algebra::raised(10, 14), one_thread()),
                       doctest::Contains("a year"), LimitError);
}

TEST_CASE("threads change no tail") {
  const Budget budget(Context{.threads = 3});
  const FairWays ways({{8000, 6}}, budget);
  CHECK(ways.by_binomials(19'900, Counted::at_most) ==
        ways.by_recurrence(19'900, Counted::at_most));
}

}  // namespace cyclodice::finite::testing
