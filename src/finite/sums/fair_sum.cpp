#include "finite/sums/fair_sum.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "algebra/integers.hpp"
#include "cyclodice/errors.hpp"
#include "finite/sums/fair_ways.hpp"

namespace cyclodice::finite {
namespace {

Integer greatest_sum(const FairSum& dice) {
  Integer greatest = 0;
  for (const auto& [count, sides] : dice) greatest += count * (sides - 1);
  return greatest;
}

constexpr double kYear = 3.2e16;  // In nanoseconds.

// Many kinds of vast dice can need little memory and yet for ever: each kind multiplies the terms.
void require_feasible(double nanoseconds) {
  if (nanoseconds < kYear) return;
  throw LimitError(
      "every exact method for this probability would take over a year; the mean, variance and "
      "other moments can still be asked");
}

Integer count_ways(const FairWays& ways, const Integer& value, Counted counted) {
  const double by_recurrence = ways.nanoseconds_by_recurrence(value);
  const double by_binomials = ways.nanoseconds_by_binomials(value);
  require_feasible(std::min(by_recurrence, by_binomials));
  return by_recurrence < by_binomials ? ways.by_recurrence(value, counted)
                                      : ways.by_binomials(value, counted);
}

// Where the normal approximation puts the quantile of `share` <= 1/2. It only starts the search.
Integer guess_quantile(const FairSum& dice, double share) {
  double low = -40;
  double high = 0;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (std::erfc(-middle / std::sqrt(2.0)) / 2 < share ? low : high) = middle;
  }
  Integer variance_in_twelfths = 0;
  for (const auto& [count, sides] : dice) variance_in_twelfths += count * (sides * sides - 1);
  constexpr unsigned kScale = 1U << 20U;
  const Integer scaled_deviation = sqrt(variance_in_twelfths * kScale * kScale / 12);
  const Integer scaled_value =
      greatest_sum(dice) * (kScale / 2) + scaled_deviation * Integer(low * kScale) / kScale;
  return (scaled_value + kScale / 2) / kScale;
}

// The least value with at least `needed` ways at or below it, given that `high` is such a value.
// Secant steps through the two closest values find it in a few exact tails. If they are slow, as in
// a far tail, every other step halves the interval instead.
Integer search_quantile(const FairWays& ways, const Integer& needed, Integer high, Integer next) {
  struct Point {
    Integer value;
    Integer surplus;
  };
  std::optional<Point> best;
  std::optional<Point> second;
  Integer low = -1;
  for (unsigned step = 0; high - low > 1; ++step) {
    next = std::clamp<Integer>(next, low + 1, high - 1);
    Point point{next, count_ways(ways, next, Counted::at_most) - needed};
    (point.surplus >= 0 ? high : low) = next;
    next += point.surplus >= 0 ? -1 : 1;
    if (!best || abs(point.surplus) < abs(best->surplus)) {
      second = std::exchange(best, point);
    } else if (!second || abs(point.surplus) < abs(second->surplus)) {
      second = point;
    }
    if (step >= 6 && step % 2 == 0) {
      next = (low + high) / 2;
    } else if (second) {
      next = best->value -
             best->surplus * (best->value - second->value) / (best->surplus - second->surplus);
    }
  }
  return high;
}

}  // namespace

Rational probability_equal(const FairSum& dice, const Integer& value,
                           const support::Budget& budget) {
  const Integer nearer = std::min<Integer>(value, greatest_sum(dice) - value);
  if (nearer < 0) return 0;
  if (greatest_sum(dice) == 0) return 1;
  const FairWays ways(dice, budget);
  return ways.probability(count_ways(ways, nearer, Counted::equal));
}

Rational probability_at_most(const FairSum& dice, const Integer& value,
                             const support::Budget& budget) {
  // By symmetry, exceeding `value` is as likely as being at most `mirror`.
  const Integer mirror = greatest_sum(dice) - value - 1;
  if (value < 0) return 0;
  if (mirror < value) return 1 - probability_at_most(dice, mirror, budget);
  if (mirror == value) return {1, 2};
  const FairWays ways(dice, budget);
  return ways.probability(count_ways(ways, value, Counted::at_most));
}

Integer quantile(const FairSum& dice, const Rational& p, const support::Budget& budget) {
  Integer greatest = greatest_sum(dice);
  if (p == 1 || greatest == 0) return greatest;
  const Integer middle = greatest / 2;
  if (2 * p == 1) return greatest / 2;

  const FairWays ways(dice, budget);
  const Integer total = ways.total();
  Integer needed = algebra::ceil_ratio(p.get_num() * total, p.get_den());
  // An upper quantile mirrors the least value with more than total - needed ways at or below it.
  const bool is_upper = 2 * p > 1;
  if (is_upper) needed = total - needed + 1;
  const Integer guess =
      std::clamp<Integer>(guess_quantile(dice, Rational(is_upper ? 1 - p : p).get_d()), 0, middle);
  const double by_recurrence = ways.nanoseconds_by_recurrence(middle);
  const double by_search = 2.5 * ways.nanoseconds_by_binomials(guess);
  const Integer lower = by_recurrence < std::min(by_search, kYear)
                            ? ways.quantile_by_recurrence(needed, middle)
                            : search_quantile(ways, needed, middle, guess);
  return is_upper ? greatest - lower : lower;
}

// The ways rise strictly to the middle, unless one die has more sides than all the others span:
// they are then level from the others' greatest sum on.
Integer mode(const FairSum& dice) {
  Integer widest = 0;
  for (const auto& [count, sides] : dice) {
    if (count > 0) widest = std::max<Integer>(widest, sides - 1);
  }
  const Integer greatest = greatest_sum(dice);
  return std::min<Integer>(greatest / 2, greatest - widest);
}

}  // namespace cyclodice::finite
