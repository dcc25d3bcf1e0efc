// Published values and closed forms.
#include "helpers/enumerated_rolls.hpp"
#include "support/int64.hpp"

using namespace oracle;

TEST_CASE("Project Euler 205: nine d4 beat six d6") {
  CHECK(to_decimal(probability(dice(9, 4) > dice(6, 6))) == "0.5731441");
}

TEST_CASE("Project Euler 240: the ways for the highest dice to make a total") {
  CHECK(probability(dice(5, 6).keep_highest(3) == 15) * 7776 == 1111);
  const Integer rolls("3833759992447475122176");  // 12^20
  CHECK(probability(dice(20, 12).keep_highest(10) == 70) * rolls == Integer("7448717393364181966"));
}

TEST_CASE("Project Euler 389: the variance of the chain of Platonic dice") {
  Roll chain = die(4);
  for (const int sides : {6, 8, 12, 20}) chain = dice(chain, sides);
  CHECK(to_decimal(variance(chain), 4) == "2406376.3623");
}

TEST_CASE("cumulants of a die are Bernoulli numbers times (n^k - 1) / k") {
  const Integer n("1000000000000000000");
  CHECK(cumulant(dice(n, n), 2) == n * ratio(n * n - 1, 12));
  CHECK(cumulant(die(n), 4) == -ratio(n * n * n * n - 1, 120));
  CHECK(cumulant(die(2), 12) == ratio(-691, 2730) * 4095 / 12);
  CHECK(cumulant(die(6), 0) == 0);
  CHECK(central_moment(die(6), 0) == 1);
}

TEST_CASE("moments of chains agree with their tables at low and high orders") {
  const Roll chain = dice(dice(die(3), 4), 3) - 5;
  const Chances rows = listed(chain);
  CHECK(rows == pairs(repeated(repeated(fair({1, 2, 3}), fair({1, 2, 3, 4})), fair({1, 2, 3})),
                      fair({5}), std::minus()));
  for (const unsigned order : {1, 7, 63, 64, 65}) {
    CHECK(moment(chain, order) == moment_of(rows, order));
    CHECK(central_moment(chain, order) == moment_of(rows, order, mean(chain)));
  }
  CHECK(mean(power(chain, 71)) == moment_of(rows, 71));
}

TEST_CASE("single questions about wide rolls agree with their tables") {
  const Roll wide = die(30'000);
  for (const Roll& roll : {wide + dice(3, 4).keep_highest(2), 3 * die(8000) - die(5),
                           Roll(dice(die(2), 12'000)), max(wide, die(9)), dice(3, 30'000).nth(2),
                           abs(wide - 20'000), floor_divide(wide, die(3))}) {
    Table table(roll);
    Integer ways = 0;
    for (Outcome row; table.next(row) && row.value <= 9000;) ways += row.ways;
    CHECK(probability(roll <= 9000) == ratio(ways, table.total()));
  }
}

TEST_CASE("tails and quantiles of many weighted dice agree with their tables") {
  const Roll hits = dice(200, 6).count({Relation::at_least, 5});
  for (const Roll& roll : {hits, 7 - 3 * hits, repeat(64, faces({0, 1, 1, 90})) - die(4)}) {
    const Chances rows = listed(roll);
    for (const Rational& p : {ratio(1, 10), ratio(999, 1000)}) {
      const std::int64_t value = to_int64(quantile(roll, p));
      const Rational up_to = mass({rows.begin(), rows.upper_bound(value)});
      CHECK(up_to >= p);
      CHECK(up_to - rows.at(value) < p);
      CHECK(probability(roll <= value) == up_to);
    }
  }
}

TEST_CASE("moments of a few dice with very many sides need no table") {
  const Integer n("1000000000000");
  CHECK(mean(dice(2, n).keep_highest()) == ratio((n + 1) * (4 * n - 1), 6 * n));
  CHECK(mean(abs(die(n) - die(n))) == ratio(n * n - 1, 3 * n));
  CHECK(mean(dice(3, n).drop_lowest()) + mean(dice(3, n).keep_lowest()) == mean(dice(3, n)));
  CHECK(listed(ceil_divide(die(n), Integer(n / 2))) == fair({1, 2}));
}

TEST_CASE("a table is in lowest terms and can be read again") {
  Table table(faces({1, 1, 2, 2}) + die(2));
  CHECK(table.total() == 4);
  Outcome row;
  while (table.next(row)) continue;
  CHECK(row.value == table.last());
  table.rewind();
  REQUIRE(table.next(row));
  CHECK(row.value == 2);
  CHECK(row.ways == 1);
}

TEST_CASE("a summary holds the separate answers") {
  const Roll stat = dice(4, 6).drop_lowest();
  const Summary all = summary(stat);
  CHECK(all.mean == mean(stat));
  CHECK(all.third_central_moment == central_moment(stat, 3));
  CHECK(all.fourth_central_moment == central_moment(stat, 4));
  CHECK(all.upper_quartile == quantile(stat, ratio(3, 4)));
  CHECK(all.mode == mode(stat));
  CHECK(all.greatest == 18);
}
