// Tables, and the functions of one or two of them, against maps of probabilities.
#include <algorithm>
#include <limits>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/oracle.hpp"
#include "finite/readings.hpp"
#include "finite/transform.hpp"

namespace cyclodice::finite::testing {

TEST_CASE("far faces and wide strides are never stored densely") {
  CHECK(die_with({1, 1'000'000'000'000}).rows() == 2);
  CHECK(die_with({1, 2, 1'000'000'000'000}).rows() == 3);
  CHECK(affine(fair_die(6), 1'000'000, 0, one_thread()).rows() == 6);
}

TEST_CASE("outcomes reach both ends of 64 bits, and no further") {
  constexpr std::int64_t kLow = std::numeric_limits<std::int64_t>::min();
  constexpr std::int64_t kHigh = std::numeric_limits<std::int64_t>::max();
  const WaysTable wide = die_with({kLow, 0, 0, kHigh});
  CHECK(chances_of(wide) == Chances{{kLow, {1, 4}}, {0, {1, 2}}, {kHigh, {1, 4}}});
  CHECK(affine(wide, -1, -1, one_thread()) == die_with({kLow, -1, -1, kHigh}));
  CHECK(mixture({{WaysTable(kHigh)}, {WaysTable(kLow)}}, one_thread()) == die_with({kLow, kHigh}));
  CHECK_THROWS_AS(affine(wide, -1, 0, one_thread()), LimitError);
  CHECK_THROWS_AS(affine(wide, 1, 1, one_thread()), LimitError);
  CHECK_THROWS_AS(product(wide, fair_die(2), one_thread()), LimitError);
  CHECK_THROWS_AS(floor_quotient(wide, WaysTable(-1), one_thread()), LimitError);
  CHECK_THROWS_WITH_AS(uniform(1, 100'000'001, one_thread()), doctest::Contains("100000001 rows"),
                       LimitError);
}

TEST_CASE("functions of two rolls agree with every pair of outcomes") {
  Random random(1);
  const auto floor_of = [](std::int64_t x, std::int64_t y) {
    Integer quotient;
    mpz_fdiv_q(quotient.get_mpz_t(), to_integer(x).get_mpz_t(), to_integer(y).get_mpz_t());
    return to_int64(quotient);
  };
  for (int round = 0; round < 150; ++round) {
    const WaysTable a = random_die(random, 12, true);
    const WaysTable b = random_die(random, 6);
    const auto expect = [&](const auto& function) {
      return pairwise(chances_of(a), chances_of(b), function);
    };
    CHECK(chances_of(product(a, b, one_thread())) == expect(std::multiplies<>()));
    CHECK(chances_of(combine(a, b, std::minus<>(), one_thread())) == expect(std::minus<>()));
    CHECK(chances_of(maximum(a, b, one_thread())) ==
          expect([](auto x, auto y) { return std::max(x, y); }));
    CHECK(chances_of(minimum(a, b, one_thread())) ==
          expect([](auto x, auto y) { return std::min(x, y); }));
    CHECK(chances_of(affine(a, -3, 7, one_thread())) ==
          expect([](auto x, auto) { return 7 - 3 * x; }));
    CHECK(chances_of(map(
              a, [](std::int64_t x) { return x % 3; }, one_thread())) ==
          expect([](auto x, auto) { return x % 3; }));
    if (chances_of(b).contains(0)) {
      CHECK_THROWS_AS(floor_quotient(a, b, one_thread()), InputError);
    } else {
      CHECK(chances_of(floor_quotient(a, b, one_thread())) == expect(floor_of));
    }
    Chances signs = expect([](auto x, auto y) { return (x > y) - (x < y); });
    const Comparison comparison = compare(a, b, one_thread());
    CHECK(ratio(comparison.less, a.total() * b.total()) == signs[-1]);
    CHECK(ratio(comparison.equal, a.total() * b.total()) == signs[0]);
    CHECK(ratio(comparison.greater, a.total() * b.total()) == signs[1]);
  }
}

TEST_CASE("a mixture weighs its choices") {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    std::vector<WeightedTable> choices{{random_die(random, 5, true), {1, 3}}};
    Rational total = choices.front().weight;
    for (int more = round % 4; more > 0; --more) {
      choices.push_back({random_die(random, 5), ratio(for_gmp(between(random, 0, 4)), 2)});
      total += choices.back().weight;
    }
    Chances expected;
    for (const auto& [table, weight] : choices) {
      for (const auto& [value, chance] : chances_of(table)) {
        if (weight != 0) expected[value] += chance * weight / total;
      }
    }
    CHECK(chances_of(mixture(choices, one_thread())) == expected);
  }
}

TEST_CASE("queries read the rows") {
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    const WaysTable table = random_die(random, 9, true);
    const Chances chances = chances_of(table);
    Rational at_most = 0;
    Rational cubes = 0;
    std::int64_t likeliest = table.least();
    for (const auto& [value, chance] : chances) {
      CHECK(ratio(ways_at_most(table, for_gmp(value - 1)), table.total()) == at_most);
      CHECK(quantile(table, at_most + chance / 1000) == value);
      at_most += chance;
      CHECK(quantile(table, at_most) == value);
      CHECK(ratio(ways_equal(table, for_gmp(value)), table.total()) == chance);
      cubes += chance * value * value * value;
      if (chance > chances.at(likeliest)) likeliest = value;
    }
    CHECK(ways_equal(table, Integer(1) << 70) == 0);
    CHECK(mode(table) == likeliest);
    CHECK(ratio(power_sums(table, 3, one_thread())[3], table.total()) == cubes);
  }
}

TEST_CASE("the bound on the length of a power is close, and never short") {
  for (const int base : {2, 3, 6, 255, 256, 257, 1'000'003}) {
    for (const int exponent : {0, 1, 63, 64, 10'000}) {
      const Integer spare = algebra::bits_of_power(base, exponent) -
                            algebra::bits_of(algebra::raised(base, exponent));
      CHECK((spare >= 0 && spare <= 1));
    }
  }
}

}  // namespace cyclodice::finite::testing
