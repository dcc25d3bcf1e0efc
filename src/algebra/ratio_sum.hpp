// Sums of long whole numbers in which each is a short rational multiple of the one before, such as
// sums of products of binomials. Binary splitting gathers many short ratios into one long one, so
// the long numbers are multiplied a few times and not once for each term.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "support/budget.hpp"

namespace cyclodice::algebra {

/// The functions may be called from several threads.
struct RatioSum {
  std::uint64_t count = 0;
  /// Term j, computed afresh. No term is zero.
  std::function<Integer(std::uint64_t j)> term;
  /// Sets the two so that term j + 1 is term j * above / below, for j + 1 < count.
  std::function<void(std::uint64_t j, Integer& above, Integer& below)> ratio;
  /// The sum is of weight(j) * term(j); without this function, the weights are 1.
  std::function<std::uint64_t(std::uint64_t j)> weight;
  std::uint64_t term_bits = 1;   ///< About the length of the longest term.
  std::uint64_t ratio_bits = 1;  ///< About the length of `below`.

  /// Each c here promises another factor (c n)! of the product of any n successive `above`, and of
  /// any n successive `below`: each of them has c factors that go on from the one before.
  std::vector<std::uint64_t> consecutive_factors;

  /// The time on one core.
  double nanoseconds() const;
  /// The memory that each thread needs.
  Integer bytes() const;
  Integer evaluate(const support::Budget& budget) const;
};

/// The first `count` terms C(n, j) hit^j miss^(n - j) of (hit + miss)^n, which has `bits` bits.
RatioSum binomial_terms(std::uint64_t n, const Integer& hit, const Integer& miss,
                        std::uint64_t count, std::uint64_t bits);

}  // namespace cyclodice::algebra
