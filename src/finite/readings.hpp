// Numbers read off tables, each in one pass over the rows.
#pragma once

#include <cstdint>
#include <vector>

#include "finite/ways_table.hpp"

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

}  // namespace cyclodice::finite
