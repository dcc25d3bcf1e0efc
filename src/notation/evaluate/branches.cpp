// let, given, if and the logical operators. Only what can be reached is evaluated.
#include <utility>

#include "notation/evaluate/evaluator.hpp"

namespace cyclodice::notation {
namespace {

/// The value of a number, or of a roll that is a constant.
std::optional<Rational> known_value(const Value& value) {
  if (const auto* number = std::get_if<Rational>(&value)) return *number;
  const std::optional<Integer> constant = std::get<Roll>(value).constant();
  return constant ? std::optional(Rational(*constant)) : std::nullopt;
}

bool is_always_a_condition(const Syntax& node) {
  return node.kind >= SyntaxKind::comparison && node.kind <= SyntaxKind::logical_or;
}

}  // namespace

/// A number wherever the outcome is certain.
Value Evaluator::condition(const Syntax& node, std::string_view user) {
  Value result = value(node);
  if (const std::optional<Rational> known = known_value(result)) {
    if (*known != 0 && *known != 1) not_a_condition(node, user);
    return *known;
  }
  try {
    if (!is_always_a_condition(node)) logical_not(std::get<Roll>(result), context_);
  } catch (const InputError&) {
    not_a_condition(node, user);
  }
  return result;
}

void Evaluator::not_a_condition(const Syntax& node, std::string_view user) const {
  const std::string text = source_.quote(node.span);
  std::string advice = "Compare it with something, as in " + ticked(text + " >= 1") + ".";
  if (node.kind == SyntaxKind::dice) {
    const Syntax& last = *node.parts.back();
    if (last.kind == SyntaxKind::modifier && explodes(last.modifier) && !last.parts.empty()) {
      advice = "This test says which faces explode. To compare the total, put a space before it: " +
               ticked(with_spaced_test(node, last)) + ".";
    }
  } else if (node.kind == SyntaxKind::let || node.kind == SyntaxKind::choice) {
    advice = "Make each of its results a comparison.";
  }
  source_.fail(node.span, ticked(user) + " needs something that is always 0 or 1", advice);
}

Value Evaluator::logic(const Syntax& node) {
  if (node.kind == SyntaxKind::logical_not) {
    const Value operand = condition(node[0], "not");
    if (const auto* number = std::get_if<Rational>(&operand)) return Rational(1 - *number);
    return logical_not(std::get<Roll>(operand), context_);
  }
  const bool is_and = node.kind == SyntaxKind::logical_and;
  const std::string_view word = is_and ? "and" : "or";
  const int decisive = is_and ? 0 : 1;
  Value result = condition(node[0], word);
  for (std::size_t i = 1; i < node.parts.size(); ++i) {
    if (const auto* number = std::get_if<Rational>(&result)) {
      if (*number == decisive) break;
      result = condition(node[i], word);
      continue;
    }
    const std::function<Roll()> go_on = [&] { return as_roll(condition(node[i], word), {}); };
    const std::function<Roll()> stop = [&] { return Roll(decisive); };
    result =
        if_else(std::get<Roll>(result), is_and ? go_on : stop, is_and ? stop : go_on, context_);
  }
  return result;
}

Value Evaluator::choice(const Syntax& node) {
  const Value test = condition(node[0], "if");
  if (const auto* number = std::get_if<Rational>(&test)) {
    const Syntax& branch = node[*number == 1 ? 1 : 2];
    return node.is_roll ? roll(branch) : value(branch);
  }
  return if_else(
      std::get<Roll>(test), [&] { return roll(node[1]); }, [&] { return roll(node[2]); }, context_);
}

void Evaluator::set_binding(const Syntax& node, Value bound) {
  if (bound_.size() <= node.binding) bound_.resize(node.binding + 1U);
  bound_[node.binding] = std::move(bound);
}

template <class Result>
Result Evaluator::with_binding(const Syntax& node, Result (Evaluator::*evaluate_body)(const Syntax&)) {
  const auto body = [&](Value bound) {
    set_binding(node, std::move(bound));
    return (this->*evaluate_body)(node[1]);
  };
  if (node.use == Use::never) return (this->*evaluate_body)(node[1]);
  Value bound = value(node[0]);
  // A roll that is looked at once may as well be rolled there, and then nothing is enumerated.
  if (!node[0].is_roll || node.use == Use::once) return body(std::move(bound));
  const std::function<Result(const Roll&)> for_outcome = body;
  return let(std::get<Roll>(bound), for_outcome, context_);
}

Value Evaluator::bind(const Syntax& node) {
  if (node.conditional) return conditional(node).roll();
  if (node.is_roll) return with_binding(node, &Evaluator::roll);
  // A number can't depend on a roll, so there is nothing to enumerate.
  if (node.use != Use::never) set_binding(node, value(node[0]));
  return value(node[1]);
}

Conditional Evaluator::conditional(const Syntax& node) {
  if (node.kind == SyntaxKind::let) return with_binding(node, &Evaluator::conditional);
  return given(
      as_roll(condition(node[1], "given"), {}), [&] { return roll(node[0]); }, context_);
}

}  // namespace cyclodice::notation
