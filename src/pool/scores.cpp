// The rolls that are read from a pool: its total, a count, a die by rank.
#include "pool/fixed_counts.hpp"
#include "pool/operations.hpp"

namespace cyclodice::tree {
namespace {

// Dice below, inside and above the test's interval count 0, 1 and `base`, which keeps their order.
// Then the kept sum, modulo `base`, is the number of kept dice inside.
Roll count_ranked(const Arrangement& pool, const Test& test, Solvers& solvers) {
  const auto [interval, is_negated] = passing(test);
  const Integer base = interval.is_bounded() ? Integer(pool.keep + 1) : 1;
  std::vector<Copies> dice = pool.ranked_dice();
  for (Copies& group : dice) {
    const Rational inside = solvers.probability.within(group.roll, interval);
    const Rational not_above = solvers.probability.within(group.roll, {{}, interval.greatest});
    group.roll =
        choice({{0, not_above - inside}, {interval.least ? 1 : 0, inside}, {base, 1 - not_above}});
  }
  Roll counted = kept(dice, pool.skip, pool.keep);
  if (interval.is_bounded()) {
    counted = choice(cases(counted, "a count of dice", solvers,
                           [&](const Integer& sum) { return Integer(sum % base); }));
  }
  // With no lower end, it was the dice above the interval that were counted.
  return is_negated || !interval.least ? subtracted(pool.keep, counted) : counted;
}

struct ScoreRules {
  const std::optional<Test>& test;
  const Context& context;
  std::optional<Solvers> started = {};  // Most pools need none, and a budget takes system calls.

  Solvers& solvers() { return started ? *started : started.emplace(context); }
  Roll of(const PoolNode& pool) { return std::visit(*this, pool.kind); }

  Roll operator()(const PoolDie& die) const { return test ? tested(die.value, *test) : die.value; }
  Roll operator()(const PoolCopies& copies) { return repeated(copies.count, of(*copies.pool)); }
  Roll operator()(const RolledSides& dice) {
    return test ? of(*with_fixed_sides(dice, solvers())) : make(dice);
  }

  Roll operator()(const Together& all) {
    Roll total;
    for (const PoolPointer& pool : all.pools) total = added(total, of(*pool));
    return total;
  }

  Roll operator()(const OneOf& any) {
    std::vector<Entry> scores;
    scores.reserve(any.cases.size());
    for (const auto& [pool, chance] : any.cases) scores.push_back({of(*pool), chance});
    return choice(scores);
  }

  Roll operator()(const Selected& selected) {
    std::vector<Entry> scores;
    for (const Arrangement& pool : with_fixed_counts(selected, solvers())) {
      Roll total = test ? count_ranked(pool, *test, solvers())
                        : kept(pool.ranked_dice(), pool.skip, pool.keep);
      for (const auto& [die, count] : pool.always_kept) {
        total = added(total, repeated(count, (*this)(die)));
      }
      scores.push_back({total, pool.chance});
    }
    return scores.size() == 1 ? scores[0].roll : choice(scores);
  }
};

}  // namespace

Roll score(const PoolNode& pool, const std::optional<Test>& test, const Context& context) {
  return ScoreRules{test, context}.of(pool);
}

Roll die_at_rank(const PoolPointer& pool, const Roll& rank, Solvers& solvers) {
  std::vector<Entry> dice;
  for (const auto& [value, chance] : outcomes(rank, "a rank", solvers)) {
    const PoolPointer rest = selected(pool, {.keeps = false, .count = value - 1});
    const PoolPointer best = selected(rest, {.keeps = true, .count = 1});
    for (const Arrangement& one : with_fixed_counts(std::get<Selected>(best->kind), solvers)) {
      if (one.keep == 0) {
        throw InputError("this pool can have too few dice for that rank; ask for a smaller one");
      }
      dice.push_back({kept(one.ranked_dice(), one.skip, 1), one.chance * chance});
    }
  }
  return choice(dice);
}

}  // namespace cyclodice::tree
