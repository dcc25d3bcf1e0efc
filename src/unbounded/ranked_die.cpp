// The highest, the lowest or the k-th of several rolls. Its chance to reach a value is a polynomial
// in theirs, so its tails are sums of termwise products of their tails.
#include <algorithm>
#include <string>

#include "algebra/integers.hpp"
#include "cyclodice/errors.hpp"
#include "unbounded/generating_function.hpp"

namespace cyclodice::unbounded {
namespace {

constexpr int kMostRankedDice = 200;

struct Reaching {
  RationalSeries chances;  // That one die gets as far as each value.
  std::size_t count;
};

// The chances that at least `needed` dice get as far as each value, by inclusion and exclusion.
RationalSeries at_least(const std::vector<Reaching>& pool, std::size_t needed,
                        const Budget& budget) {
  // sets[j] adds up, over all sets of j dice, the chance that the whole set gets there. The empty
  // set's is always 1, which is no shrinking series, and is left out.
  std::vector<RationalSeries> sets(1);
  for (const Reaching& dice : pool) {
    std::vector<RationalSeries> next = sets;
    next.resize(sets.size() + dice.count);
    RationalSeries all = dice.chances;
    for (std::size_t taken = 1; taken <= dice.count; ++taken) {
      if (taken > 1) all = termwise_product(all, dice.chances, budget);
      for (std::size_t j = 0; j < sets.size(); ++j) {
        const RationalSeries together = j == 0 ? all : termwise_product(sets[j], all, budget);
        next[j + taken] =
            add(next[j + taken], together * algebra::binomial(dice.count, taken), budget);
      }
    }
    sets = std::move(next);
  }
  RationalSeries result;
  for (std::size_t j = needed; j < sets.size(); ++j) {
    const Integer weight = algebra::binomial(j - 1, needed - 1) * ((j - needed) % 2 == 0 ? 1 : -1);
    result = add(result, sets[j] * weight, budget);
  }
  return result;
}

}  // namespace

GeneratingFunction ranked(const std::vector<UnboundedDice>& pool, const Integer& skip,
                          const Budget& budget) {
  Integer size = 0;
  std::optional<Integer> centre;
  for (const UnboundedDice& dice : pool) {
    size += dice.count;
    const Integer start = dice.die.up.is_zero() ? -dice.die.down.origin : dice.die.up.origin;
    centre = centre ? std::min(*centre, start) : start;
  }
  if (size > kMostRankedDice) {
    throw LimitError("the exact method ranks at most " + std::to_string(kMostRankedDice) +
                     " exploding dice, and this pool has " + size.get_str() +
                     "; ask for a probability, or limit the explosions with explode(x, depth)");
  }

  std::vector<GeneratingFunction> split_dice;
  Integer step = 0;
  for (const UnboundedDice& dice : pool) {
    const GeneratingFunction& die = split_dice.emplace_back(separated(dice.die, *centre, budget));
    if (!die.up.is_zero()) step = gcd(gcd(step, die.up.needed_step()), die.up.origin - *centre);
    if (die.down.is_zero()) continue;
    step = gcd(gcd(step, die.down.needed_step()), die.down.origin + *centre);
  }
  step = common_step(step, 0);

  const auto ranked_half = [&](PlacedSeries GeneratingFunction::*half, const Integer& origin,
                               const Integer& needed) {
    std::vector<Reaching> reaching;
    for (std::size_t i = 0; i < pool.size(); ++i) {
      reaching.push_back({tails(on_grid(split_dice[i].*half, origin, step, budget), budget),
                          to_uint64(pool[i].count)});
    }
    const RationalSeries reached = at_least(reaching, to_uint64(needed), budget);
    return PlacedSeries{add(reached, dropped(reached, 1, budget) * -1, budget), origin, step};
  };
  return joined(ranked_half(&GeneratingFunction::up, *centre, skip + 1),
                ranked_half(&GeneratingFunction::down, step - *centre, size - skip), budget);
}

}  // namespace cyclodice::unbounded
