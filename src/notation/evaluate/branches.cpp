// let, given, if and the logical operators. Only what can be reached is evaluated.
#include <functional>
#include <utility>

#include "cyclodice/branching.hpp"
#include "notation/evaluate/evaluator.hpp"
#include "notation/syntax/mistakes.hpp"

namespace cyclodice::notation {
namespace {

bool is_always_a_condition(const Syntax& node) {
  const Precedence precedence = precedence_of(node.kind);
  return precedence >= Precedence::logical_or && precedence <= Precedence::comparison;
}

/// Evaluates `body`, with the name of the let `node` bound to each of its outcomes.
template <class Result, class Body>
Result with_binding(Evaluator& eval, const Syntax& node, const Body& body) {
  const auto for_outcome = [&](Value bound) {
    eval.bind(node, std::move(bound));
    return body();
  };
  if (node.use == Use::never) return body();
  Value bound = eval.value(node[0]);
  // A roll that is looked at once may as well be rolled there, and then nothing is enumerated.
  if (!node[0].is_roll() || node.use == Use::once) return for_outcome(std::move(bound));
  return let(std::get<Roll>(bound), std::function<Result(const Roll&)>(for_outcome),
             eval.context());
}

Conditional conditional(Evaluator& eval, const Syntax& node) {
  if (node.kind == SyntaxKind::let) {
    return with_binding<Conditional>(eval, node, [&] { return conditional(eval, node[1]); });
  }
  const auto value = [&] { return eval.roll(node[0]); };
  return given(eval.as_roll(condition_value(eval, node[1], "given"), {}), value, eval.context());
}

}  // namespace

Value condition_value(Evaluator& eval, const Syntax& node, std::string_view user) {
  Value result = eval.value(node);
  if (const std::optional<Rational> known = known_value(result)) {
    if (*known != 0 && *known != 1) mistake::not_a_condition(eval.source(), node, user);
    return *known;
  }
  try {
    if (!is_always_a_condition(node)) logical_not(std::get<Roll>(result), eval.context());
  } catch (const InputError&) {
    mistake::not_a_condition(eval.source(), node, user);
  }
  return result;
}

Value logic_value(Evaluator& eval, const Syntax& node) {
  if (node.kind == SyntaxKind::logical_not) {
    const Value operand = condition_value(eval, node[0], "not");
    if (const auto* number = std::get_if<Rational>(&operand)) return Rational(1 - *number);
    return logical_not(std::get<Roll>(operand), eval.context());
  }
  const bool is_and = node.kind == SyntaxKind::logical_and;
  const int decisive = is_and ? 0 : 1;
  const auto operand = [&](std::size_t i) {
    return condition_value(eval, node[i], is_and ? "and" : "or");
  };
  Value result = operand(0);
  for (std::size_t i = 1; i < node.parts.size(); ++i) {
    if (const auto* number = std::get_if<Rational>(&result)) {
      if (*number == decisive) break;
      result = operand(i);
      continue;
    }
    std::function<Roll()> if_true = [&] { return eval.as_roll(operand(i), {}); };
    std::function<Roll()> if_false = [&] { return Roll(decisive); };
    if (!is_and) std::swap(if_true, if_false);
    result = if_else(std::get<Roll>(result), if_true, if_false, eval.context());
  }
  return result;
}

Value choice_value(Evaluator& eval, const Syntax& node) {
  const Value test = condition_value(eval, node[0], "if");
  if (const auto* number = std::get_if<Rational>(&test)) {
    const Syntax& branch = node[*number == 1 ? 1 : 2];
    return node.is_roll() ? eval.roll(branch) : eval.value(branch);
  }
  const auto then = [&] { return eval.roll(node[1]); };
  const auto otherwise = [&] { return eval.roll(node[2]); };
  return if_else(std::get<Roll>(test), then, otherwise, eval.context());
}

Value let_value(Evaluator& eval, const Syntax& node) {
  if (node.conditional) return conditional(eval, node).roll();
  if (node.is_roll()) return with_binding<Roll>(eval, node, [&] { return eval.roll(node[1]); });
  // A number can't depend on a roll, so there is nothing to enumerate.
  if (node.use != Use::never) eval.bind(node, eval.value(node[0]));
  return eval.value(node[1]);
}

}  // namespace cyclodice::notation
