#include "pool/modifiers.hpp"

#include <algorithm>

#include "algebra/sizes.hpp"
#include "pool/fixed_counts.hpp"
#include "solve/solvers.hpp"
#include "solve/operand_checks.hpp"

namespace cyclodice::tree {
namespace {

// A roll given that it passes a test, and given that it fails, each weighted by its chance.
struct Split {
  Entry pass;
  Entry fail;
};

class Modification {
 public:
  Modification(Modifier modifier, const std::optional<Test>& test, const Context& context)
      : modifier_(modifier), test_(test), evaluator_(context) {}

  PoolPointer apply(const PoolNode& pool) {
    evaluator_.budget().check_interrupt();
    if (pool.form == PoolNode::Form::single) return apply(pool.die);
    if (pool.form == PoolNode::Form::rolled_sides) return apply(*by_sides(pool, evaluator_));
    if (pool.form == PoolNode::Form::selected) return apply(*settled(pool, evaluator_));
    PoolNode result{.form = pool.form, .count = pool.count, .chances = pool.chances};
    for (const PoolPointer& part : pool.parts) result.parts.push_back(apply(*part));
    return make_pool(std::move(result));
  }

 private:
  Passing passing_for(const Roll& fresh) {
    if (test_) return passing(*test_);
    const std::optional<Integer> top = evaluator_.exact_range(fresh).greatest;
    if (!top) throw InputError("this die has no highest face to explode on; give a test");
    return {{top, top}};
  }

  Split split(const Roll& roll, const Passing& passing) {
    const Range& interval = passing.interval;
    Split result{evaluator_.part(roll, interval), {0, 0}};
    if (result.pass.weight == 0) {
      result.fail = {roll, 1};
    } else if (result.pass.weight != 1) {
      std::vector<Entry> outside;
      if (interval.least) outside.push_back(evaluator_.part(roll, {{}, *interval.least - 1}));
      if (interval.greatest) outside.push_back(evaluator_.part(roll, {*interval.greatest + 1, {}}));
      result.fail = {choice(outside), 1 - result.pass.weight};
    }
    if (passing.is_negated) std::swap(result.pass, result.fail);
    return result;
  }

  PoolPointer apply(const PoolDie& die) {
    require_settled(die.value);
    const Passing test = passing_for(die.fresh);
    const Split fresh = split(die.fresh, test);
    const bool is_fresh = Alike()(die.value, die.fresh);
    const Split value = is_fresh ? fresh : split(die.value, test);
    const auto unless_failed = [](const Split& first, const Roll& instead) {
      return choice({first.fail, {instead, first.pass.weight}});
    };
    if (modifier_ == Modifier::reroll_once) {
      // Each reroll in a row doubles the length of the chances.
      constexpr std::uint64_t kLongestChance = 1U << 18U;
      if (algebra::bits_of(fresh.pass.weight.get_den()) > kLongestChance) {
        throw LimitError(
            "the chances of this die are too long to reroll it again; use fewer rerolls");
      }
      const Roll again = unless_failed(fresh, die.fresh);
      return single({is_fresh ? again : unless_failed(value, die.fresh), again});
    }
    if (fresh.fail.weight == 0) {
      throw InputError(modifier_ == Modifier::reroll
                           ? "every face is rerolled, so this roll never ends; ro rerolls once"
                           : "every face explodes, so this roll never ends; use explode(x, depth)");
    }
    const Roll& last = fresh.fail.roll;
    if (modifier_ == Modifier::reroll) {
      return single({is_fresh ? last : unless_failed(value, last), last});
    }

    // However an explosion goes, it is some dice that pass, and then one that fails.
    const Roll streak = fresh.pass.weight == 0 ? 0 : geometric(fresh.pass.weight);
    if (modifier_ == Modifier::compound) {
      const Roll whole = last + repeated(streak, fresh.pass.roll);
      return single({is_fresh ? whole : unless_failed(value, value.pass.roll + whole), whole});
    }
    const auto showing = [&](const Roll& roll) { return single({roll, die.fresh}); };
    PoolPointer burst = together({showing(last), copies(streak, showing(fresh.pass.roll))});
    if (is_fresh) return burst;
    return one_of({{showing(value.fail.roll), value.fail.weight},
                   {together({showing(value.pass.roll), burst}), value.pass.weight}});
  }

  Modifier modifier_;
  const std::optional<Test>& test_;
  Evaluator evaluator_;
};

bool has_passing_face(const PoolNode& pool, const Test& test, const Context& context) {
  if (pool.form == PoolNode::Form::single) {
    // A die that only some of a stand-in's outcomes let pass must be judged for each of them.
    const Roll passed = passes(pool.die.fresh, test);
    require_settled(passed);
    return is_possible(passed, context);
  }
  if (pool.form == PoolNode::Form::rolled_sides) {
    require_settled(pool.sides);
    const Range faces{1, Evaluator(context).exact_range(pool.sides).greatest};
    const Passing wanted = passing(test);
    return wanted.is_negated ? !wanted.interval.contains(faces)
                             : !intersection(wanted.interval, faces).is_empty();
  }
  return pool.parts.empty() ||
         std::any_of(pool.parts.begin(), pool.parts.end(), [&](const PoolPointer& part) {
           return has_passing_face(*part, test, context);
         });
}

}  // namespace

PoolPointer modified(const PoolPointer& pool, Modifier modifier, const std::optional<Test>& test,
                     const Context& context) {
  if (test) require_passing_face(*pool, *test, context);
  return Modification(modifier, test, context).apply(*pool);
}

void require_passing_face(const PoolNode& pool, const Test& test, const Context& context) {
  if (!has_passing_face(pool, test, context)) throw InputError("no face passes this test");
}

}  // namespace cyclodice::tree
