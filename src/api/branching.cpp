#include "cyclodice/branching.hpp"

#include "roll/builders.hpp"
#include "solve/conditioning.hpp"
#include "solve/operand_checks.hpp"

namespace cyclodice {

Roll if_else(const Roll& condition, const std::function<Roll()>& then,
             const std::function<Roll()>& otherwise, const Context& context) {
  // The branches come first here: if they look at the stand-in too, its let() must try something
  // else, and the chance of the condition, which may be costly far out in a tail, is not needed.
  if (!tree::node(condition).uses.empty() && !condition.constant()) {
    const Roll no = otherwise();
    const Roll yes = then();
    tree::Uses uses =
        both(tree::node(tree::choice({{yes}, {no}})).uses, tree::node(condition).uses);
    for (const auto& [stand_in, times] : uses) {
      if (times > 1) throw tree::OutcomeNeeded{stand_in};
    }
    const Rational chance = solve::chance_of(condition, context);
    return with_uses(tree::choice({{yes, chance}, {no, 1 - chance}}), std::move(uses));
  }
  const Rational chance = solve::chance_of(condition, context);
  if (chance == 1) return then();
  if (chance == 0) return otherwise();
  return tree::choice({{then(), chance}, {otherwise(), 1 - chance}});
}

Roll let(const Roll& roll, const std::function<Roll(const Roll&)>& body, const Context& context) {
  const auto always = [&](const Roll& value) { return Entry{body(value)}; };
  return solve::run_let(roll, always, context).roll;
}

Roll Conditional::roll() const {
  if (chance_ == 0) throw InputError("this condition can never hold, so nothing is given");
  return roll_;
}

Conditional given(const Roll& condition, const std::function<Roll()>& value,
                  const Context& context) {
  tree::require_no_stand_in(condition);
  const Rational chance = solve::chance_of(condition, context);
  return tree::Node::conditional({chance == 0 ? Roll() : value(), chance});
}

Conditional let(const Roll& roll, const std::function<Conditional(const Roll&)>& body,
                const Context& context) {
  // The chance of the condition must not depend on how an outer stand-in falls.
  tree::require_no_stand_in(roll);
  const auto weighed = [&](const Roll& value) { return tree::Node::entry(body(value)); };
  return tree::Node::conditional(solve::run_let(roll, weighed, context));
}

}  // namespace cyclodice
