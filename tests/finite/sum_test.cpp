// Each method for sums against plain FLINT, whichever the dispatcher would choose.
#include "finite/sums/sum.hpp"

#include <set>

#include "algebra/products.hpp"
#include "finite/oracle.hpp"
#include "finite/sums/sum_cursor.hpp"
#include "finite/transform.hpp"

namespace cyclodice::finite::testing {
namespace {

void check_cursor(const std::vector<Dice>& terms, const WaysTable& expected) {
  SumCursor cursor(terms, one_thread());
  bool same = cursor.total() == expected.total() && cursor.greatest() == expected.greatest();
  expected.for_each([&](std::int64_t value, const Integer& ways) {
    same = same && cursor.next() && cursor.value() == value && cursor.ways() == ways;
  });
  CHECK((same && !cursor.next()));
}

void check_every_sum_method(const std::vector<Dice>& terms, const Budget& budget) {
  const WaysTable expected = sum_by_plain_flint(terms);
  CHECK(sum(terms, budget) == expected);
  check_cursor(terms, expected);
  const SumPlan plan(terms);
  if (plan.dice.empty()) return;
  CHECK(sum_by_recurrence(plan, budget) == expected);
  CHECK(sum_by_interpolation(plan, budget) == expected);
  CHECK(sum_by_products(plan, budget) == expected);
  CHECK(sum_sparsely(plan, budget) == expected);
}

WaysTable uneven_die(Random& random, int faces) {
  OutcomeCollector tally(one_thread());
  for (int face = 0; face < faces; ++face)
    tally.add(face, FlintInteger(for_gmp(between(random, 1, 1000))).get(), FlintInteger(1).get());
  return tally.finish();
}

Polynomial random_polynomial(Random& random, std::int64_t length, bool is_signed) {
  Polynomial result;
  const std::int64_t bits = between(random, 0, 200);
  for (std::int64_t i = between(random, 0, 2); i < length; ++i) {
    result.set_coefficient(i, to_integer(between(random, is_signed ? -5 : 0, 5)) << bits);
  }
  return result;
}

}  // namespace

TEST_CASE("every method for sums agrees with plain FLINT") {
  Random random(4);
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    std::vector<Dice> terms;
    for (int kinds = round % 4; kinds >= 0; --kinds) {
      terms.push_back(
          {random_die(random, 9), for_gmp(between(random, 0, round % 5 == 0 ? 20 : 4))});
    }
    check_every_sum_method(terms, one_thread());
    chances_of(sum(terms, one_thread()));
  }
}

TEST_CASE("dice with runs of equal faces, and symmetric dice with holes") {
  const WaysTable runs = mixture({{fair_die(40)}, {uniform(20, 90, one_thread())}}, one_thread());
  check_every_sum_method({{runs, 7}}, one_thread());
  check_every_sum_method({{runs, 3}, {fair_die(20), 5}}, one_thread());
  check_every_sum_method({{die_with({0, 1, 6, 7}), 1}, {die_with({0, 20}), 1}}, one_thread());
  check_every_sum_method({{fair_die(3), 2}, {die_with({0, 3, 6}), 2}}, one_thread());
}

TEST_CASE("sums on both sides of each cut-off") {
  Random random(5);
  std::set<SumMethod> chosen;
  for (const auto& [faces, count] : {std::pair{3, 200}, {30, 30}, {300, 12}, {1000, 2}, {60, 2}}) {
    const std::vector<Dice> terms{{uneven_die(random, faces), count}};
    chosen.insert(choose_sum_method(SumPlan(terms), one_thread()));
    CHECK(sum(terms, one_thread()) == sum_by_plain_flint(terms));
  }
  CHECK(chosen.size() == 3);
}

TEST_CASE("threads change no sum") {
  const Budget budget(Context{.threads = 3});
  const std::vector<Dice> terms{{die_with({1, 2, 2, 4, 5, 7, 7, 7, 9}), 700}};
  const WaysTable expected = sum_by_plain_flint(terms);
  CHECK(sum_by_recurrence(SumPlan(terms), budget) == expected);
  CHECK(sum_by_interpolation(SumPlan(terms), budget) == expected);
}

TEST_CASE("sparse sums agree with adding one die at a time") {
  Random random(6);
  for (int round = 0; round < 80; ++round) {
    const std::vector<Dice> terms{
        {random_die(random, 4, true), for_gmp(between(random, 1, 4))},
        {die_with({0, 1, between(random, 2, 1'000'000'000'000)}), round % 4},
        {affine(fair_die(3), 1'000'000, 0, one_thread()), round % 3}};
    const WaysTable table = sum(terms, one_thread());
    CHECK(chances_of(table) == add_one_by_one(terms));
    check_cursor(terms, table);
  }
}

TEST_CASE("sparse sums stay small") {
  const Budget small(Context{.threads = 1, .max_memory = 32 << 20});
  CHECK(sum({{die_with({1, 1'000'000'000'000}), 1000}}, small).rows() == 1001);
  CHECK(sum({{die_with({0, 1, 1'000'000'000'000}), 100}}, small).rows() == 5151);
  const WaysTable grid = sum({{affine(fair_die(20), 1'000'000, 0, small)}, {fair_die(6)}}, small);
  CHECK(sum({{grid, 5}}, small).rows() == 96 * 26);
}

TEST_CASE("equal terms merge, whatever their shifts") {
  std::vector<Dice> terms;
  terms.reserve(2001);
  for (int i = 0; i < 2000; ++i) terms.push_back({uniform(i, i + 1, one_thread())});
  terms.push_back({WaysTable(-1), Integer(1999) * 1000});
  CHECK(SumPlan(terms).dice.size() == 1);
  CHECK(sum(terms, one_thread()) == sum_by_plain_flint({{die_with({0, 1}), 2000}}));
}

TEST_CASE("a sum past a limit is refused, though it may still stream") {
  const Budget small(Context{.threads = 1, .max_memory = 32 << 20});
  CHECK_THROWS_WITH_AS(sum({{fair_die(1000), 1'000'000'000}}, small), doctest::Contains("rows"),
                       LimitError);
  CHECK_THROWS_AS(sum({{die_with({0, 1LL << 62}), 2}}, small), LimitError);
  CHECK_THROWS_WITH_AS(sum({{fair_die(6), 100'000}}, small), doctest::Contains("GiB"), LimitError);
  SumCursor cursor({{fair_die(6), 100'000}}, small);
  CHECK((cursor.next() && cursor.next() && cursor.value() == 100'001 && cursor.ways() == 100'000));
}

TEST_CASE("series agree with plain FLINT, cut off anywhere") {
  Random random(7);
  for (int round = 0; round < 150; ++round) {
    const Polynomial a = random_polynomial(random, between(random, 0, 40), round % 2 == 0);
    const Polynomial b = random_polynomial(random, between(random, 0, 40), round % 3 == 0);
    const std::int64_t length = round % 4 == 0 ? algebra::kAllTerms : between(random, 0, 60);
    const std::uint64_t exponent = between(random, 0, 7);
    Polynomial expected = a * b;
    fmpz_poly_truncate(expected.get(), length);
    CHECK(multiply(a, b, one_thread(), length) == expected);
    fmpz_poly_pow(expected.get(), a.get(), exponent);
    fmpz_poly_truncate(expected.get(), length);
    CHECK(power(a, exponent, one_thread(), length) == expected);
  }
  const Polynomial coin = to_polynomial(fair_die(2), 1, 1, one_thread());
  CHECK(power(coin, 1'000'000'000'000, one_thread(), 2).coefficient(1) == 1'000'000'000'000);
}

TEST_CASE("a product too large for FLINT's scratch space goes by primes") {
  const Polynomial a = to_polynomial(sum({{fair_die(100), 50}}, one_thread()), 50, 1, one_thread());
  const Budget tight(Context{.threads = 1, .max_memory = 16 << 20});
  CHECK(multiply(a, a, tight) == a * a);
}

}  // namespace cyclodice::finite::testing
