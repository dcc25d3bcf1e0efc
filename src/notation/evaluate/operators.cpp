// Arithmetic and comparisons: exact between numbers, and whole once a roll takes part.
#include <utility>

#include "notation/evaluate/evaluator.hpp"

namespace cyclodice::notation {
namespace {

bool holds(Relation relation, int order) {
  switch (relation) {
    case Relation::equal: return order == 0;
    case Relation::not_equal: return order != 0;
    case Relation::less: return order < 0;
    case Relation::at_most: return order <= 0;
    case Relation::greater: return order > 0;
    default: return order >= 0;
  }
}

Roll compare_rolls(Relation relation, const Roll& a, const Roll& b) {
  switch (relation) {
    case Relation::equal: return a == b;
    case Relation::not_equal: return a != b;
    case Relation::less: return a < b;
    case Relation::at_most: return a <= b;
    case Relation::greater: return a > b;
    default: return a >= b;
  }
}

Relation with_sides_swapped(Relation relation) {
  switch (relation) {
    case Relation::less: return Relation::greater;
    case Relation::at_most: return Relation::at_least;
    case Relation::greater: return Relation::less;
    case Relation::at_least: return Relation::at_most;
    default: return relation;
  }
}

Value compare_values(Relation relation, const Value& left, const Value& right) {
  const auto* a = std::get_if<Rational>(&left);
  const auto* b = std::get_if<Rational>(&right);
  if (a != nullptr && b != nullptr) return Rational(holds(relation, cmp(*a, *b)) ? 1 : 0);
  if (b != nullptr) return passes(std::get<Roll>(left), {relation, *b});
  if (a != nullptr) return passes(std::get<Roll>(right), {with_sides_swapped(relation), *a});
  return compare_rolls(relation, std::get<Roll>(left), std::get<Roll>(right));
}

/// One side of a quotient, with the denominator of the other side moved over to it.
Roll cleared(const Value& side, const Value& other) {
  if (const auto* number = std::get_if<Rational>(&side)) return {number->get_num()};
  const auto* fraction = std::get_if<Rational>(&other);
  if (fraction == nullptr || fraction->get_den() == 1) return std::get<Roll>(side);
  return std::get<Roll>(side) * Roll(fraction->get_den());
}

}  // namespace

Value Evaluator::chain(const Syntax& node) {
  Value total = value(node[0]);
  for (std::size_t i = 1; i < node.parts.size(); ++i) extend_chain(node, i, total, value(node[i]));
  return total;
}

void Evaluator::extend_chain(const Syntax& node, std::size_t index, Value& total, const Value& next) {
  const Syntax& part = node[index];
  const bool adds = node.kind == SyntaxKind::sum;
  auto* a = std::get_if<Rational>(&total);
  const auto* b = std::get_if<Rational>(&next);
  if (a == nullptr || b == nullptr) {
    const Roll left = as_roll(total, {node[0].span.begin, node[index - 1].span.end});
    const Roll right = as_roll(next, part.span);
    total = !adds ? left * right : part.inverse ? left - right : left + right;
    return;
  }
  arithmetic_.require_room_for(*a, *b);
  if (adds) {
    part.inverse ? * a -= * b : * a += *b;
  } else if (!part.inverse) {
    *a *= *b;
  } else if (*b != 0) {
    *a /= *b;
  } else {
    source_.fail(part.span, "division by zero", "Guard it, as in `if n == 0 then 0 else 1/n`.");
  }
}

Value Evaluator::negation(const Syntax& node) {
  const Value operand = value(node[0]);
  if (node.is_roll) return -std::get<Roll>(operand);
  return Rational(-std::get<Rational>(operand));
}

Value Evaluator::raised(const Syntax& node) {
  const Value base = value(node[0]);
  if (node[1].is_roll) return power(as_roll(base, node[0].span), roll(node[1]), context_);
  const Integer exponent = whole_number(node[1], "an exponent");
  if (node.is_roll) return power(std::get<Roll>(base), exponent, context_);
  return arithmetic_.power(std::get<Rational>(base), exponent);
}

Roll Evaluator::quotient(const Syntax& node) {
  const Value dividend = value(node[0]);
  const Value divisor = value(node[1]);
  const auto divide = node.kind == SyntaxKind::floor_divide ? floor_divide : ceil_divide;
  return divide(cleared(dividend, divisor), cleared(divisor, dividend), context_);
}

Value Evaluator::comparison(const Syntax& node) {
  const Value left = value(node[0]);
  return compare_values(node.relation, left, value(node[1]));
}

}  // namespace cyclodice::notation
