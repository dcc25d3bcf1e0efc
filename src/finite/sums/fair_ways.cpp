#include "finite/sums/fair_ways.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "algebra/costs.hpp"
#include "algebra/integers.hpp"
#include "algebra/ratio_sum.hpp"
#include "algebra/sizes.hpp"
#include "support/limits.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {
namespace {

// Multiplies `product` by top (top - 1) ... (top - count + 1), whose factors are positive.
void multiply_falling(Integer& product, const Integer& top, std::uint64_t count) {
  if (count > 64) {
    Integer low = 1;
    Integer high = 1;
    multiply_falling(high, top, count / 2);
    multiply_falling(low, top - count / 2, count - count / 2);
    product *= high * low;
  } else if (fits_uint64(top)) {
    std::uint64_t word = 1;
    for (std::uint64_t factor = to_uint64(top); count-- > 0; --factor) {
      std::uint64_t longer = 0;
      if (__builtin_mul_overflow(word, factor, &longer)) {
        product *= word;
        longer = factor;
      }
      word = longer;
    }
    product *= word;
  } else {
    for (Integer factor = top; count-- > 0; --factor) product *= factor;
  }
}

// The sum over j of (-1)^j C(count, j) C(value - j sides + order, order).
algebra::RatioSum alternating_binomials(const UniformDice& dice, const Integer& value,
                                        std::uint64_t order, std::uint64_t bits) {
  const std::uint64_t count = to_uint64(dice.count);
  const Integer top = value + order;
  const Integer sides = dice.sides;
  // In the ratio of two of the second binomials, all but this many factors cancel.
  const std::uint64_t factors = to_uint64(std::min<Integer>(sides, for_gmp(order)));
  algebra::RatioSum series;
  series.count = to_uint64(std::min<Integer>(for_gmp(count), value / sides)) + 1;
  series.term = [=](std::uint64_t j) -> Integer {
    return algebra::binomial(count, j) * algebra::binomial(top - sides * j, order) *
           (j % 2 == 0 ? 1 : -1);
  };
  series.ratio = [=](std::uint64_t j, Integer& above, Integer& below) {
    Integer first = top - sides * j;
    below = for_gmp(j + 1);
    multiply_falling(below, first, factors);
    first -= sides;
    first -= order - factors;
    above = for_gmp(count - j);
    above = -above;
    multiply_falling(above, first, factors);
  };
  series.consecutive_factors = {1};
  if (factors == sides) series.consecutive_factors.push_back(factors);
  series.term_bits = bits + order;
  series.ratio_bits = (factors + 1) * algebra::bits_of(top + 1);
  return series;
}

}  // namespace

FairWays::FairWays(const FairSum& dice, const support::Budget& budget) : budget_(budget) {
  std::map<Integer, Integer> counts;
  for (const auto& [count, sides] : dice) {
    if (count > 0 && sides > 1) counts[sides] += count;
  }
  Integer bits = 0;
  for (const auto& [sides, count] : counts) {
    dice_.push_back({count, sides});
    bits += algebra::bits_of_power(sides, count);
    count_ += to_uint64(count);
  }
  support::require_memory(algebra::bytes_of(24, bits), budget, "this probability");
  support::require_bits(bits);
  bits_ = to_uint64(bits);
  std::stable_sort(dice_.begin(), dice_.end(),
                   [](const UniformDice& a, const UniformDice& b) { return a.count < b.count; });
}

Integer FairWays::total() const {
  Integer product = 1;
  for (const auto& [count, sides] : dice_) product *= algebra::raised(sides, to_uint64(count));
  return product;
}

Rational FairWays::probability(Integer ways) const {
  if (ways == 0) return 0;
  Integer denominator = total();
  // Every prime that the two still share divides `probe`.
  Integer probe = 1;
  for (const UniformDice& kind : dice_) probe = lcm(probe, kind.sides);
  while (true) {
    const Integer common = gcd(gcd(ways, probe), denominator);
    if (common == 1) return {ways, denominator};
    ways /= common;
    denominator /= common;
    probe = common * common;
  }
}

Integer FairWays::by_binomials(const Integer& value, Counted counted) const {
  return include_and_exclude(0, value, counted == Counted::equal ? count_ - 1 : count_);
}

Integer FairWays::include_and_exclude(std::size_t kind, const Integer& value,
                                      std::uint64_t order) const {
  while (kind + 1 < dice_.size() && dice_[kind].sides > value) ++kind;
  const auto& [count, sides] = dice_[kind];
  if (kind + 1 == dice_.size()) {
    return alternating_binomials(dice_[kind], value, order, bits_).evaluate(budget_);
  }
  Integer sum = 0;
  Integer choices = 1;
  for (std::uint64_t j = 0; j <= count && sides * j <= value; ++j) {
    budget_.check_interrupt();
    sum += choices * include_and_exclude(kind + 1, value - sides * j, order);
    choices = choices * (j - count) / (j + 1);
  }
  return sum;
}

double FairWays::nanoseconds_by_binomials(const Integer& value) const {
  double time = algebra::cost::shared(
      alternating_binomials(dice_.back(), value, count_, bits_).nanoseconds(), budget_);
  for (std::size_t kind = 0; kind + 1 < dice_.size(); ++kind) {
    time *= 1 + 0.7 * std::min<Integer>(dice_[kind].count, value / dice_[kind].sides).get_d();
  }
  return time;
}

std::vector<algebra::SparsePower> FairWays::factors(const Integer& value, Counted counted) const {
  std::vector<algebra::SparsePower> result{
      algebra::binomial_factor(1, -to_integer(counted == Counted::equal ? count_ : count_ + 1))};
  for (const auto& [count, sides] : dice_) {
    if (sides <= value) result.push_back(algebra::binomial_factor(to_uint64(sides), count));
  }
  return result;
}

double FairWays::nanoseconds_by_recurrence(const Integer& value) const {
  if (fits_int64(value)) {
    const std::vector<algebra::SparsePower> product = factors(value, Counted::at_most);
    const Integer held = algebra::Recurrence::numbers_held(product, to_uint64(value) + 1);
    if (support::fits_memory(algebra::bytes_of(held, bits_ + 128), budget_)) {
      return algebra::Recurrence::nanoseconds(product, value.get_d(), static_cast<double>(bits_));
    }
  }
  return std::numeric_limits<double>::infinity();
}

Integer FairWays::by_recurrence(const Integer& value, Counted counted) const {
  const std::uint64_t last = to_uint64(value);
  algebra::Recurrence recurrence(factors(value, counted), last + 1);
  support::Pace pace(budget_, "adding dice", last);
  for (std::uint64_t row = 0; row < last; ++row) {
    pace.at(row, 4 * dice_.size() * fmpz_size(recurrence.next()));
  }
  return algebra::from_flint(recurrence.next());
}

Integer FairWays::quantile_by_recurrence(const Integer& ways, const Integer& bound) const {
  const algebra::FlintInteger needed(ways);
  algebra::Recurrence recurrence(factors(bound, Counted::at_most), to_uint64(bound) + 1);
  support::Pace pace(budget_, "adding dice", to_uint64(bound));
  std::uint64_t row = 0;
  for (; fmpz_cmp(recurrence.next(), needed.get()) < 0; ++row) {
    pace.at(row, 4 * dice_.size() * algebra::words_of(bits_));
  }
  return for_gmp(row);
}

}  // namespace cyclodice::finite
