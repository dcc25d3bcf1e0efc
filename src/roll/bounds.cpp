// The least and greatest values that a node can take, from those of its parts. They decide most
// simplifications, and most checks for bad input, without computing any probability.
#include <algorithm>
#include <numeric>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "roll/node.hpp"
#include "support/limits.hpp"

namespace cyclodice::tree {
namespace {

Integer length_of(const Range& range) {
  return std::max(algebra::bits_of(range.least.value_or(0)),
                  algebra::bits_of(range.greatest.value_or(0)));
}

Range checked_product(const Range& a, const Range& b) {
  support::require_length(length_of(a) + length_of(b), "a value of this roll");
  return a * b;
}

Bounds absolute_bounds(const Range& a) {
  if (a.is_at_least(0)) return {a};
  if (a.is_at_most(0)) return {a * -1};
  return {{0, a.is_bounded() ? std::optional(a.magnitude()) : std::nullopt}, false};
}

Range power_range(const Range& base, const Integer& exponent) {
  const auto raise = [&](const std::optional<Integer>& end) -> std::optional<Integer> {
    if (!end) return end;
    if (abs(*end) <= 1) return exponent % 2 == 0 ? abs(*end) : *end;
    support::require_length(algebra::bits_of_power(abs(*end), exponent), "a value of this power");
    return algebra::raised(*end, exponent.get_ui());
  };
  return {raise(base.least), raise(base.greatest)};
}

// For a positive divisor.
Range quotient_range(const Range& a, const Range& b) {
  const auto at_far_end = [&](const Integer& value) {
    return b.greatest ? algebra::floor_ratio(value, *b.greatest) : Integer(value < 0 ? -1 : 0);
  };
  Range result;
  if (a.least)
    result.least = *a.least < 0 ? algebra::floor_ratio(*a.least, *b.least) : at_far_end(*a.least);
  if (a.greatest) {
    result.greatest =
        *a.greatest < 0 ? at_far_end(*a.greatest) : algebra::floor_ratio(*a.greatest, *b.least);
  }
  return result;
}

Bounds quotient_bounds(const Range& a, const Range& b) {
  const auto above = [&] { return quotient_range(a, intersection(b, {1, {}})); };
  const auto below = [&] { return quotient_range(a * -1, intersection(b * -1, {1, {}})); };
  if (b.is_at_least(0)) return {above(), b.is_at_least(1)};
  if (b.is_at_most(0)) return {below(), b.is_at_most(-1)};
  return {hull(above(), below()), false};
}

// The greatest sum of the kept dice, which they reach when every die shows its greatest value.
std::optional<Integer> greatest_kept(const std::vector<Range>& dice,
                                     const std::vector<Integer>& counts, Integer skip,
                                     Integer keep) {
  std::vector<std::size_t> order(dice.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) {
    return dice[j].greatest && !dice[i].is_at_most(*dice[j].greatest);
  });
  Integer total = 0;
  for (const std::size_t i : order) {
    const Integer skipped = std::min(skip, counts[i]);
    const Integer taken = std::min<Integer>(keep, counts[i] - skipped);
    skip -= skipped;
    keep -= taken;
    if (taken == 0) continue;
    if (!dice[i].greatest) return std::nullopt;
    total += taken * *dice[i].greatest;
  }
  return total;
}

Range kept_range(const Definition& kept, std::vector<Range> dice) {
  const auto greatest = greatest_kept(dice, kept.counts, kept.skip, kept.keep);
  const Integer size = std::accumulate(kept.counts.begin(), kept.counts.end(), Integer(0));
  for (Range& die : dice) die = die * -1;
  auto least = greatest_kept(dice, kept.counts, size - kept.skip - kept.keep, kept.keep);
  if (least) *least = -*least;
  return {least, greatest};
}

}  // namespace

Bounds bounds(const Definition& definition, const std::vector<Range>& parts) {
  // Counts and sides were checked when the node was built, which loose bounds may not show.
  const auto count = [&] { return intersection(parts[0], {0, {}}); };
  const Range& interval = definition.interval;
  switch (definition.kind) {
    case Kind::constant: return {{definition.number, definition.number}};
    case Kind::faces: return {{definition.runs.front().first, definition.runs.back().last}};
    case Kind::geometric: return {{0, {}}};
    case Kind::sum: return {parts[0] + parts[1]};
    case Kind::scaled: return {checked_product(parts[0], {definition.number, definition.number})};
    case Kind::repeat: return {checked_product(count(), parts[1])};
    case Kind::rolled_sides: return {checked_product(count(), {1, parts[1].greatest})};
    case Kind::choice: return {std::accumulate(parts.begin(), parts.end(), parts[0], hull)};
    case Kind::within:
      if (interval.contains(parts[0])) return {{1, 1}};
      if (intersection(interval, parts[0]).is_empty()) return {{0, 0}};
      return {{0, 1}, !interval.is_bounded()};
    case Kind::restricted: return {intersection(parts[0], interval), false};
    case Kind::product: return {checked_product(parts[0], parts[1])};
    case Kind::quotient: return quotient_bounds(parts[0], parts[1]);
    case Kind::power: return {power_range(parts[0], definition.number)};
    case Kind::absolute: return absolute_bounds(parts[0]);
    case Kind::kept: return {kept_range(definition, parts)};
    case Kind::stand_in: break;
  }
  return {parts[0]};
}

}  // namespace cyclodice::tree
