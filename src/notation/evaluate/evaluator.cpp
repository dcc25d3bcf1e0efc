// The dispatch on a node's kind, conversions between numbers and rolls, and the places of errors.
#include "notation/evaluate/evaluator.hpp"

#include <stdexcept>
#include <utility>

namespace cyclodice::notation {
namespace {

constexpr unsigned steps_between_polls = 256;

}  // namespace

Value Evaluator::value(const Syntax& node) {
  if (++steps_ % steps_between_polls == 0) budget_.check_interrupt();
  if (const Value* known = remembered(node)) return *known;
  try {
    Value result = compute(node);
    finish(node, result);
    return result;
  } catch (const Error&) {
    rethrow_at(node.span);
  }
}

const Value* Evaluator::remembered(const Syntax& node) const {
  if (!node.invariant) return nullptr;
  const auto found = invariant_values_.find(&node);
  return found == invariant_values_.end() ? nullptr : &found->second;
}

void Evaluator::finish(const Syntax& node, Value& result) {
  if (node.is_roll && std::holds_alternative<Rational>(result)) result = as_roll(result, node.span);
  if (node.invariant) invariant_values_.emplace(&node, result);
}

Definition Evaluator::definition(const Syntax& node) {
  std::optional<Pool> dice = pool(node);
  if (!dice || node.kind != SyntaxKind::dice) return {value(node), std::move(dice)};
  try {
    return {dice->sum(context_), dice};
  } catch (const Error&) {
    rethrow_at(node.span);
  }
}

Value Evaluator::compute(const Syntax& node) {
  switch (node.kind) {
    case SyntaxKind::number: return literal_value(node.text);
    case SyntaxKind::defined_name: return named(lookup_(node.text)->value);
    case SyntaxKind::bound_name: return named(bound_[node.binding]);
    case SyntaxKind::dice: return dice_total(node);
    case SyntaxKind::call: return call(node);
    case SyntaxKind::power: return raised(node);
    case SyntaxKind::negation: return negation(node);
    case SyntaxKind::product:
    case SyntaxKind::sum: return chain(node);
    case SyntaxKind::floor_divide:
    case SyntaxKind::ceil_divide: return quotient(node);
    case SyntaxKind::comparison: return comparison(node);
    case SyntaxKind::logical_not:
    case SyntaxKind::logical_and:
    case SyntaxKind::logical_or: return logic(node);
    case SyntaxKind::choice: return choice(node);
    case SyntaxKind::let: return bind(node);
    default: throw std::logic_error("a part of a larger form has no value of its own");
  }
}

Value Evaluator::named(const Value& stored) {
  if (const auto* number = std::get_if<Rational>(&stored)) arithmetic_.hold(*number);
  return stored;
}

Roll Evaluator::roll(const Syntax& node) { return as_roll(value(node), node.span); }

Roll Evaluator::as_roll(const Value& value, Span span) const {
  const auto* number = std::get_if<Rational>(&value);
  if (number == nullptr) return std::get<Roll>(value);
  if (number->get_den() != 1) {
    not_whole(
        *number, span, "rolls stay whole",
        "Write a quotient: `3*d6/2` is 1.5 times d6, rounded down, and `ceil(3*d6/2)` rounds up.");
  }
  return {number->get_num()};
}

Rational Evaluator::fixed_number(const Syntax& node) {
  Value result = value(node);
  if (auto* number = std::get_if<Rational>(&result)) return std::move(*number);
  const std::optional<Integer> constant = std::get<Roll>(result).constant();
  // A let that was trying a whole range of outcomes at once now goes through them one by one.
  if (!constant) source_.fail(node.span, "expected a number, found a roll");
  return {*constant};
}

Integer Evaluator::whole_number(const Syntax& node, std::string_view role) {
  const Rational number = fixed_number(node);
  if (number.get_den() != 1) not_whole(number, node.span, std::string(role) + " must be whole");
  return number.get_num();
}

void Evaluator::not_whole(const Rational& number, Span span, std::string_view rule,
                          std::string_view advice) const {
  constexpr std::size_t most_bytes_shown = 32;
  source_.fail(span,
               std::string(rule) + ", but this is " +
                   (bytes_of(number) <= most_bytes_shown ? number.get_str() : "a fraction"),
               advice.empty() ? "Round it with `floor` or `ceil`." : advice);
}

// The library's own messages are "cause; advice", with no place.
void Evaluator::rethrow_at(Span span) const {
  try {
    throw;
  } catch (const NotationError&) {
    throw;
  } catch (const PlacedLimitError&) {
    throw;
  } catch (const InputError& error) {
    source_.fail(span, error.what());
  } catch (const LimitError& error) {
    source_.refuse(span, error.what());
  }
}

}  // namespace cyclodice::notation
