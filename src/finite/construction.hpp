// Tables from faces, from other tables by choice, and to and from polynomials.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "algebra/sparse_polynomial.hpp"
#include "finite/ways_table.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {

using algebra::Terms;

/// Each of least..greatest, equally likely.
WaysTable uniform(const Integer& least, const Integer& greatest, const Budget& budget);

/// Collects outcomes in any order, adding up repeats. It checks the limits as it grows.
class OutcomeCollector {
 public:
  explicit OutcomeCollector(const Budget& budget) : budget_(budget), pace_(budget) {}

  /// Adds the product of two weights.
  void add(std::int64_t value, const fmpz* ways, const fmpz* factor);
  /// The table of what was added, which must not be empty. Call it once, last.
  WaysTable finish();

 private:
  const Budget& budget_;
  support::Pace pace_;
  std::unordered_map<std::int64_t, algebra::FlintInteger> ways_;
  std::uint64_t bytes_ = 0;
  std::uint64_t checked_bytes_ = 0;
};

struct WeightedTable {
  WaysTable table;
  Rational weight = 1;
};

/// Picks a choice in proportion to the weights, then rolls it. No weight is negative, and at least
/// one is positive.
WaysTable mixture(const std::vector<WeightedTable>& choices, const Budget& budget);

/// The ways as a polynomial: the coefficient of x^i belongs to origin + step * i. The origin is at
/// most the least outcome, and step divides every outcome's distance from it. WaysTable::dense is
/// the way back.
Polynomial to_polynomial(const WaysTable& table, std::int64_t origin, std::uint64_t step,
                         const Budget& budget);

/// The power of an outcome is (outcome - origin) / step.
Terms terms_of(const WaysTable& table, std::int64_t origin, std::uint64_t step);
WaysTable table_of(Terms terms, std::int64_t origin, std::uint64_t step);

/// An upper bound on the number of different totals of `count` rolls of `die`.
Integer most_sums(const WaysTable& die, const Integer& count);

}  // namespace cyclodice::finite
