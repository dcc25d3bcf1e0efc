// The public Pool, and the rolls that are read from one: its total, a count, a die by rank.
#include "cyclodice/pool.hpp"

#include "pool/fixed_counts.hpp"
#include "pool/modifiers.hpp"
#include "solve/solvers.hpp"
#include "solve/operand_checks.hpp"

namespace cyclodice {
namespace tree {
namespace {

// Adds up the dice of a pool, or with a test counts those that pass.
class Scorer {
 public:
  Scorer(std::optional<Test> test, const Context& context)
      : test_(std::move(test)), context_(context) {}

  Roll score(const PoolNode& pool) {
    std::vector<Entry> cases;
    switch (pool.form) {
      case PoolNode::Form::single: return score(pool.die);
      case PoolNode::Form::copies: return repeated(pool.count, score(*pool.parts[0]));
      case PoolNode::Form::rolled_sides:
        return test_ ? score(*by_sides(pool, evaluator()))
                     : make({.kind = Kind::rolled_sides}, {pool.count, pool.sides});
      case PoolNode::Form::together: {
        Roll total;
        for (const PoolPointer& part : pool.parts) total = total + score(*part);
        return total;
      }
      case PoolNode::Form::one_of:
        for (std::size_t i = 0; i < pool.parts.size(); ++i) {
          cases.push_back({score(*pool.parts[i]), pool.chances[i]});
        }
        break;
      case PoolNode::Form::selected:
        for (const Hand& hand : hands(pool, evaluator())) {
          Roll total = test_ ? count_ranked(hand) : kept(hand.copies(), hand.skip, hand.keep);
          for (const Group& group : hand.extra)
            total = total + repeated(group.count, score(group.die));
          cases.push_back({total, hand.chance});
        }
        break;
    }
    return cases.size() == 1 ? cases[0].roll : choice(cases);
  }

 private:
  Evaluator& evaluator() { return evaluator_ ? *evaluator_ : evaluator_.emplace(context_); }

  Roll score(const PoolDie& die) const { return test_ ? passes(die.value, *test_) : die.value; }

  // Dice below, inside and above the test's interval count 0, 1 and `base`, which keeps their
  // order. Then the kept sum, modulo `base`, is the number of kept dice inside.
  Roll count_ranked(const Hand& hand) {
    const Passing wanted = passing(*test_);
    const Range& interval = wanted.interval;
    const Integer base = interval.is_bounded() ? Integer(hand.keep + 1) : 1;
    std::vector<Copies> dice = hand.copies();
    for (Copies& group : dice) {
      const Rational inside = evaluator().chance_in(group.roll, interval);
      const Rational above =
          interval.greatest ? 1 - evaluator().at_most(group.roll, *interval.greatest) : Rational(0);
      group.roll =
          choice({{0, 1 - inside - above}, {interval.least ? 1 : 0, inside}, {base, above}});
    }
    Roll counted = kept(dice, hand.skip, hand.keep);
    if (interval.is_bounded()) {
      std::vector<Entry> counts;
      for (const Possibility& sum : evaluator().outcomes(counted, "a count of dice")) {
        counts.push_back({Integer(sum.value % base), sum.chance});
      }
      counted = choice(counts);
    }
    // With no lower end, it was the dice above the interval that were counted.
    return wanted.is_negated || !interval.least ? hand.keep - counted : counted;
  }

  std::optional<Test> test_;
  const Context& context_;
  std::optional<Evaluator> evaluator_;
};

PoolPointer with_selection(const PoolPointer& pool, const Selection& selection) {
  PoolNode result{.form = PoolNode::Form::selected, .parts = {pool}};
  if (pool->form == PoolNode::Form::selected) {
    result.parts = pool->parts;
    result.selections = pool->selections;
    result.depth = pool->depth + 1;
  }
  result.selections.push_back(selection);
  return make_pool(std::move(result));
}

Pool select(const PoolPointer& pool, bool keeps, bool highest, const Roll& count,
            const Context& context) {
  require_at_least(count, 0, "a number of dice to keep or drop can't be negative", context);
  std::vector<PoolCase> cases;
  for (const Possibility& chosen : Evaluator(context).outcomes(count, "a number of dice to keep")) {
    cases.push_back({with_selection(pool, {keeps, highest, chosen.value}), chosen.chance});
  }
  return PoolNode::handle(one_of(cases));
}

}  // namespace
}  // namespace tree

Pool::Pool(const Roll& count, const Roll& die, const Context& context) {
  tree::require_at_least(count, 0, "a count of dice can't be negative", context);
  node_ = tree::copies(count, tree::single({die, die}));
}

Pool Pool::mixed(const std::vector<Pool>& pools) {
  std::vector<tree::PoolPointer> parts;
  parts.reserve(pools.size());
  for (const Pool& pool : pools) parts.push_back(pool.node_);
  return Pool(tree::together(std::move(parts)));
}

Pool Pool::keep_highest(const Roll& count, const Context& context) const {
  return tree::select(node_, true, true, count, context);
}

Pool Pool::keep_lowest(const Roll& count, const Context& context) const {
  return tree::select(node_, true, false, count, context);
}

Pool Pool::drop_highest(const Roll& count, const Context& context) const {
  return tree::select(node_, false, true, count, context);
}

Pool Pool::drop_lowest(const Roll& count, const Context& context) const {
  return tree::select(node_, false, false, count, context);
}

Pool Pool::reroll_once(const Test& test, const Context& context) const {
  return Pool(tree::modified(node_, tree::Modifier::reroll_once, test, context));
}

Pool Pool::reroll(const Test& test, const Context& context) const {
  return Pool(tree::modified(node_, tree::Modifier::reroll, test, context));
}

Pool Pool::explode(const std::optional<Test>& test, const Context& context) const {
  return Pool(tree::modified(node_, tree::Modifier::explode, test, context));
}

Pool Pool::compound(const std::optional<Test>& test, const Context& context) const {
  return Pool(tree::modified(node_, tree::Modifier::compound, test, context));
}

Roll Pool::count(const Test& test, const Context& context) const {
  tree::require_passing_face(*node_, test, context);
  return tree::Scorer(test, context).score(*node_);
}

Roll Pool::nth(const Roll& rank, const Context& context) const {
  tree::require_at_least(rank, 1, "a rank starts from 1 for the highest die", context);
  tree::Evaluator evaluator(context);
  std::vector<Entry> cases;
  for (const tree::Possibility& chosen : evaluator.outcomes(rank, "a rank")) {
    const Pool one = drop_highest(Integer(chosen.value - 1), context).keep_highest(1, context);
    for (const tree::Hand& hand : tree::hands(*one.node_, evaluator)) {
      if (hand.keep == 0) {
        throw InputError("this pool can have too few dice for that rank; ask for a smaller one");
      }
      cases.push_back({tree::kept(hand.copies(), hand.skip, 1), hand.chance * chosen.chance});
    }
  }
  return tree::choice(cases);
}

Roll Pool::sum(const Context& context) const { return tree::Scorer({}, context).score(*node_); }

Pool dice(const Roll& count, const Roll& sides, const Context& context) {
  tree::require_at_least(sides, 1, "a number of sides must be at least 1", context);
  if (const auto fixed = sides.constant()) return {count, uniform(1, *fixed), context};
  tree::require_at_least(count, 0, "a count of dice can't be negative", context);
  return tree::PoolNode::handle(tree::make_pool(
      {.form = tree::PoolNode::Form::rolled_sides, .count = count, .sides = sides}));
}

}  // namespace cyclodice
