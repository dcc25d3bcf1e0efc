// Numbers read off tables, each in one pass over the rows.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/sizes.hpp"
#include "finite/ways_table.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {

/// Out of table.total().
Integer ways_equal(const WaysTable& table, const Integer& value);
Integer ways_at_most(const WaysTable& table, const Integer& value);

/// The ways in which a < b, a == b and a > b; together they are a.total() * b.total().
struct Comparison {
  Integer less;
  Integer equal;
  Integer greater;
};
Comparison compare(const WaysTable& a, const WaysTable& b, const Budget& budget);

/// The least value v with P(roll <= v) >= p, for 0 < p <= 1.
std::int64_t quantile(const WaysTable& table, const Rational& p);

/// The least of the likeliest values.
std::int64_t mode(const WaysTable& table);

/// The sums of ways * value^k for k from 0 to `order`. Divided by the first, they are the moments.
std::vector<Integer> power_sums(const WaysTable& table, std::uint64_t order, const Budget& budget);

/// The word operations that multiplying a row of each may take.
inline std::uint64_t words_of_a_product(const WaysTable& a, const WaysTable& b) {
  return algebra::words_of(algebra::bits_of(a.total())) *
         algebra::words_of(algebra::bits_of(b.total()));
}

/// Calls visit(value, ways in a, ways in b) for each row of either table.
template <typename Visit>
void merge_rows(const WaysTable& a, const WaysTable& b, const Budget& budget, Visit visit) {
  const fmpz none = 0;
  const std::uint64_t words = words_of_a_product(a, b);
  support::Pace pace(budget, "comparing", a.rows() + b.rows());
  for (std::size_t i = 0, j = 0; i < a.rows() || j < b.rows();) {
    const bool in_a = j == b.rows() || (i < a.rows() && a.value(i) <= b.value(j));
    const bool in_b = i == a.rows() || (j < b.rows() && b.value(j) <= a.value(i));
    const std::int64_t value = in_a ? a.value(i) : b.value(j);
    const fmpz* const ways_a = in_a ? a.raw_ways(i++) : &none;
    const fmpz* const ways_b = in_b ? b.raw_ways(j++) : &none;
    visit(value, ways_a, ways_b);
    pace.at(i + j, words);
  }
}

}  // namespace cyclodice::finite
