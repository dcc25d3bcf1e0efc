// Each method for chains against FLINT's composition, and against mixing sums one by one.
#include "finite/chains/chain.hpp"

#include "algebra/integers.hpp"
#include "finite/oracle.hpp"

namespace cyclodice::finite::testing {
namespace {

Chances roll_count_by_count(const Chances& counts, const WaysTable& die) {
  Chances result;
  Chances sums{{0, 1}};
  for (std::int64_t count = 0; count <= counts.rbegin()->first; ++count) {
    if (count > 0) sums = pairwise(sums, chances_of(die), std::plus<>());
    if (!counts.contains(count)) continue;
    for (const auto& [value, chance] : sums) result[value] += chance * counts.at(count);
  }
  return result;
}

WaysTable chain_by_plain_flint(const std::vector<WaysTable>& links) {
  Polynomial ways = to_polynomial(links.front(), 0, 1, one_thread());
  for (std::size_t i = 1; i < links.size(); ++i) {
    for (std::int64_t k = 0; k < ways.degree(); ++k) {
      ways.set_coefficient(
          k, ways.coefficient(k) * algebra::raised(links[i].total(), ways.degree() - k));
    }
    fmpz_poly_compose(ways.get(), ways.get(), to_polynomial(links[i], 0, 1, one_thread()).get());
  }
  return WaysTable::dense(0, 1, ways);
}

}  // namespace

TEST_CASE("every method for a rolled count agrees with going count by count") {
  Random random(8);
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    const WaysTable count = random_die(random, 4, false, 0);
    const WaysTable die = random_die(random, 4, true);
    const WaysTable table = chain({count, die}, one_thread());
    CHECK(chances_of(table) == roll_count_by_count(chances_of(count), die));
    CHECK(chain_by_counts(count, die, one_thread()) == table);
    if (die == WaysTable(0)) continue;
    CHECK(chain_by_composition(count, die, one_thread()) == table);
    if (die.is_dense() && die.stride() < 10) {
      CHECK(chain_by_interpolation({count, die}, one_thread()) == table);
    }
  }
}

TEST_CASE("longer chains agree with plain FLINT") {
  Random random(9);
  for (int round = 0; round < 50; ++round) {
    CAPTURE(round);
    std::vector<WaysTable> links{random_die(random, 3, false, 0), random_die(random, 3, false, 0)};
    links.push_back(fair_die(between(random, 2, 4)));
    if (round % 3 == 0) links.insert(links.begin(), die_with({0, 2}));
    const WaysTable expected = chain_by_plain_flint(links);
    CHECK(chain(links, one_thread()) == expected);
    CHECK(chain_by_interpolation(links, one_thread()) == expected);
  }
  for (int sides = 2; sides <= 33; ++sides) {
    const std::vector<WaysTable> links{fair_die(sides), fair_die(3)};
    CHECK(chain_by_interpolation(links, one_thread()) == chain_by_plain_flint(links));
  }
}

TEST_CASE("four Platonic dice, on threads") {
  const std::vector<WaysTable> links{fair_die(4), fair_die(6), fair_die(8), fair_die(20)};
  const WaysTable expected = chain_by_plain_flint(links);
  CHECK(chain(links, Budget(Context{.threads = 3})) == expected);
  const WaysTable count = chain({links.begin(), links.end() - 1}, one_thread());
  CHECK(chain_by_composition(count, links.back(), one_thread()) == expected);
}

TEST_CASE("chains of far faces stay sparse, and vast chains are refused") {
  const Budget small(Context{.threads = 1, .max_memory = 32 << 20});
  const WaysTable far = die_with({1, 1'000'000'000'000});
  CHECK(chain({fair_die(4), fair_die(6), far}, small).rows() == 324);
  CHECK(chain({die_with({1, 1'000'000'000'000}), WaysTable(3)}, small).greatest() ==
        3'000'000'000'000);
  CHECK_THROWS_AS(chain({far, fair_die(6)}, small), LimitError);
  CHECK_THROWS_AS(chain(std::vector<WaysTable>(100, fair_die(6)), small), LimitError);
  CHECK_THROWS_AS(chain(std::vector<WaysTable>(7, fair_die(6)), small), LimitError);
}

}  // namespace cyclodice::finite::testing
