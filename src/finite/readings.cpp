#include "finite/readings.hpp"

#include <algorithm>
#include <ranges>

#include "algebra/integers.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {
namespace {

std::size_t rows_at_most(const WaysTable& table, const Integer& value) {
  const std::ranges::iota_view rows(std::size_t{0}, table.rows());
  const auto is_counted = [&](std::size_t row) { return table.value(row) <= value; };
  return static_cast<std::size_t>(std::ranges::partition_point(rows, is_counted) - rows.begin());
}

}  // namespace

Integer ways_equal(const WaysTable& table, const Integer& value) {
  const std::size_t rows = rows_at_most(table, value);
  return rows > 0 && table.value(rows - 1) == value ? table.ways(rows - 1) : Integer(0);
}

Integer ways_at_most(const WaysTable& table, const Integer& value) {
  FlintInteger ways;
  for (std::size_t row = rows_at_most(table, value); row-- > 0;) {
    fmpz_add(ways.get(), ways.get(), table.raw_ways(row));
  }
  return ways.value();
}

Comparison compare(const WaysTable& a, const WaysTable& b, const Budget& budget) {
  FlintInteger a_below;
  FlintInteger less;
  FlintInteger equal;
  merge_rows(a, b, budget, [&](std::int64_t, const fmpz* ways_a, const fmpz* ways_b) {
    fmpz_addmul(less.get(), a_below.get(), ways_b);
    fmpz_addmul(equal.get(), ways_a, ways_b);
    fmpz_add(a_below.get(), a_below.get(), ways_a);
  });
  return {less.value(), equal.value(), a.total() * b.total() - less.value() - equal.value()};
}

std::int64_t quantile(const WaysTable& table, const Rational& p) {
  FlintInteger missing(algebra::ceil_ratio(p.get_num() * table.total(), p.get_den()));
  for (std::size_t row = 0; row + 1 < table.rows(); ++row) {
    fmpz_sub(missing.get(), missing.get(), table.raw_ways(row));
    if (fmpz_sgn(missing.get()) <= 0) return table.value(row);
  }
  return table.greatest();
}

std::int64_t mode(const WaysTable& table) {
  std::size_t best = 0;
  for (std::size_t row = 1; row < table.rows(); ++row) {
    if (fmpz_cmp(table.raw_ways(row), table.raw_ways(best)) > 0) best = row;
  }
  return table.value(best);
}

std::vector<Integer> power_sums(const WaysTable& table, std::uint64_t order, const Budget& budget) {
  const Integer farthest = std::max<Integer>(
      {abs(to_integer(table.least())), abs(to_integer(table.greatest())), Integer(1)});
  const Integer bits = algebra::bits_of(table.total()) + algebra::bits_of_power(farthest, order);
  support::require_memory(algebra::bytes_of(to_integer(order) + 2, bits + 64), budget,
                          "this moment");
  support::require_bits(bits);
  std::vector<Integer> sums(order + 1);
  support::Pace pace(budget, "summing powers", table.rows());
  Integer term;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    fmpz_get_mpz(term.get_mpz_t(), table.raw_ways(row));
    for (std::uint64_t k = 0; k <= order && term != 0; ++k) {
      sums[k] += term;
      term *= table.value(row);
      pace.at(row, mpz_size(term.get_mpz_t()));
    }
  }
  return sums;
}

}  // namespace cyclodice::finite
