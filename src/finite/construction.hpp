// Tables from faces, from other tables by choice, and to and from polynomials.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "support/pace.hpp"
#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// Each of least..greatest, equally likely.
Table uniform(const Integer& least, const Integer& greatest, const Budget& budget);

/// Collects outcomes in any order, adding up repeats. It checks the limits as it grows.
class Tally {
 public:
  explicit Tally(const Budget& budget) : budget_(budget), pace_(budget) {}

  void add(std::int64_t value, const Integer& ways);
  /// Adds the product of two weights.
  void add(std::int64_t value, const fmpz* ways, const fmpz* factor);
  /// Whether no ways have been added.
  bool empty() const { return ways_.empty(); }
  /// The table of what was added, which must not be empty. Leaves the tally empty.
  Table finish();

 private:
  const Budget& budget_;
  Pace pace_;
  std::unordered_map<std::int64_t, algebra::FlintInteger> ways_;
  std::uint64_t bytes_ = 0;
  std::uint64_t checked_bytes_ = 0;
};

struct Choice {
  Table table;
  Rational weight = 1;
};

/// Picks a choice in proportion to the weights, then rolls it. No weight is negative, and at least
/// one is positive.
Table mixture(const std::vector<Choice>& choices, const Budget& budget);

/// The ways as a polynomial: the coefficient of x^i belongs to origin + step * i. The origin is at
/// most the least outcome, and step divides every outcome's distance from it. Table::dense is the
/// way back.
Polynomial to_polynomial(const Table& table, std::int64_t origin, std::uint64_t step,
                         const Budget& budget);

}  // namespace cyclodice::finite
