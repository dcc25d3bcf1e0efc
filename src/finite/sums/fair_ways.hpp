// The methods behind fair_sum.hpp, each under its own name, so that tests and benchmarks can
// compare them. Both find a coefficient of the product of (1 - x^sides)^count, over (1 - x)^N for N
// dice in all; one more division by 1 - x turns single totals into tails.
#pragma once

#include <cstdint>

#include "algebra/recurrence.hpp"
#include "finite/sums/fair_sum.hpp"

namespace cyclodice::finite {

enum class Counted { equal, at_most };

class FairWays {
 public:
  /// Refuses dice whose numbers wouldn't fit in memory. There is a die with two or more sides.
  FairWays(const FairSum& dice, const support::Budget& budget);

  /// The ways that `value`, or at most `value`, comes up, by inclusion and exclusion: for one kind
  /// of die, the sum of (-1)^j C(N, j) C(value - j sides + N, N). The value is not negative.
  Integer by_binomials(const Integer& value, Counted counted) const;
  double nanoseconds_by_binomials(const Integer& value) const;

  /// The same by running the recurrence up to `value`, without keeping the rows.
  Integer by_recurrence(const Integer& value, Counted counted) const;
  /// Infinite if that wouldn't fit in memory.
  double nanoseconds_by_recurrence(const Integer& value) const;

  /// The least value with at least `ways` ways at or below it, which must be at most `bound`.
  Integer quantile_by_recurrence(const Integer& ways, const Integer& bound) const;

  Integer total() const;
  /// ways / total(), reduced without the greatest common divisor of two long numbers.
  Rational probability(Integer ways) const;

 private:
  Integer include_and_exclude(std::size_t kind, const Integer& value, std::uint64_t order) const;
  std::vector<algebra::SparsePower> factors(const Integer& value, Counted counted) const;

  FairSum dice_;  // The kind with the most dice comes last.
  std::uint64_t count_ = 0;
  std::uint64_t bits_ = 0;
  const support::Budget& budget_;
};

}  // namespace cyclodice::finite
