// The public builders: they check their operands, then leave the rest to build.hpp.
#include "cyclodice/roll.hpp"

#include <algorithm>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "roll/linear_form.hpp"
#include "solve/solvers.hpp"
#include "solve/operand_checks.hpp"

namespace cyclodice {
namespace {

using tree::Kind;

bool share_a_stand_in(const tree::Node& a, const tree::Node& b) {
  return std::any_of(a.uses.begin(), a.uses.end(), [&](const auto& use) {
    const auto other = b.uses.find(use.first);
    return use.second == 1 && other != b.uses.end() && other->second == 1;
  });
}

// A stand-in is one value however often it is written, so r + r is 2 * r and (r)d6 + r is
// (r)d{d6 + 1}, which use it only once.
Roll collect_stand_ins(const Roll& sum) {
  const tree::LinearForm form = tree::flatten(sum);
  Roll total = form.constant;
  const auto add = [&](const Roll& term) {
    total = tree::make({.kind = Kind::sum}, {total, term});
  };
  std::map<const tree::Node*, std::pair<Roll, Roll>> rolls_per_unit;
  for (const auto& [roll, factor, count] : form.terms) {
    const tree::Node& term = tree::node(roll);
    const bool is_chain = term.kind == Kind::repeat;
    const Roll& units = is_chain ? term.parts[0] : roll;
    if (tree::node(units).kind != Kind::stand_in) {
      add(tree::scaled(tree::repeated(count, roll), factor));
      continue;
    }
    auto& [stand_in, each] = rolls_per_unit[&tree::node(units)];
    stand_in = units;
    each = each + tree::scaled(tree::repeated(count, is_chain ? term.parts[1] : 1), factor);
  }
  for (const auto& found : rolls_per_unit)
    add(tree::repeated(found.second.first, found.second.second));
  return total;
}

Roll compare_rolls(const Roll& a, const Roll& b, Relation relation) {
  const auto value = b.constant();
  return value ? passes(a, {relation, *value}) : passes(a - b, {relation, 0});
}

// How often an event with this chance happens in a row, given that it is fewer than `limit` times.
Roll streak_below(const Rational& chance, unsigned long limit) {
  tree::Runs runs;
  Integer ways = algebra::raised(chance.get_den(), limit - 1);
  for (unsigned long length = 0; length < limit; ++length) {
    runs.push_back({length, length, ways});
    ways = ways / chance.get_den() * chance.get_num();
  }
  return tree::weighted_faces(std::move(runs));
}

}  // namespace

Roll die(const Integer& sides) {
  tree::require_at_least(sides, 1, "a number of sides must be at least 1", {});
  return uniform(1, sides);
}

Roll uniform(const Integer& first, const Integer& last) {
  if (first > last) throw InputError("this range is empty; write its lower end first");
  return tree::make({.kind = Kind::faces, .runs = {{first, last, 1}}, .is_fair = true});
}

Roll weighted(const std::vector<Entry>& entries) {
  bool has_weight = false;
  for (const Entry& entry : entries) {
    if (entry.weight < 0) throw InputError("a weight can't be negative");
    has_weight = has_weight || entry.weight > 0;
  }
  if (!has_weight) throw InputError("a die needs at least one face with a weight above 0");
  return tree::choice(entries);
}

Roll faces(const std::vector<Integer>& values) {
  std::vector<Entry> entries;
  entries.reserve(values.size());
  for (const Integer& value : values) entries.push_back({value});
  return weighted(entries);
}

Roll repeat(const Roll& count, const Roll& roll, const Context& context) {
  tree::require_at_least(count, 0, "a count of dice can't be negative", context);
  return tree::repeated(count, roll);
}

Roll explode(const Roll& roll, const Integer& depth, const Context& context) {
  tree::require_at_least(depth, 0, "a depth can't be negative", context);
  tree::require_settled(roll);
  tree::Evaluator evaluator(context);
  const std::optional<Integer> top = evaluator.exact_range(roll).greatest;
  if (!top) throw InputError("this roll has no greatest value to explode on");
  if (depth == 0) return roll;
  const Entry lower = evaluator.part(roll, {{}, *top - 1});
  if (lower.weight == 0) return Integer((depth + 1) * *top);

  const Rational chance = 1 - lower.weight;
  evaluator.budget().require(
      4 * algebra::bytes_of(depth, algebra::bits_of_power(chance.get_den(), depth)),
      "exploding to this depth", "an explosion without limit, such as d6!, needs far less");
  const Rational to_the_end = tree::chance_to_the(chance, depth);
  return tree::choice(
      {{tree::scaled(streak_below(chance, depth.get_ui()), *top) + lower.roll, 1 - to_the_end},
       {roll + Integer(depth * *top), to_the_end}});
}

Roll operator+(const Roll& a, const Roll& b) {
  const tree::Node& left = tree::node(a);
  const tree::Node& right = tree::node(b);
  if (right.kind == Kind::constant && right.number == 0) return a;
  if (left.kind == Kind::constant && left.number == 0) return b;
  if (left.kind == Kind::constant && right.kind == Kind::constant) {
    return Integer(left.number + right.number);
  }
  Roll sum = tree::make({.kind = Kind::sum}, {a, b});
  return share_a_stand_in(left, right) ? collect_stand_ins(sum) : sum;
}

Roll operator-(const Roll& a, const Roll& b) { return a + -b; }
Roll operator-(const Roll& roll) { return tree::scaled(roll, -1); }

Roll operator*(const Roll& a, const Roll& b) {
  if (const auto factor = a.constant()) return tree::scaled(b, *factor);
  if (const auto factor = b.constant()) return tree::scaled(a, *factor);
  const tree::Node& left = tree::node(a);
  if (left.kind == Kind::stand_in && &left == &tree::node(b)) return tree::raised(a, 2);
  return tree::make({.kind = Kind::product}, {a, b});
}

Roll floor_divide(const Roll& a, const Roll& b, const Context& context) {
  if (tree::is_possible(b == 0, context)) {
    throw InputError(b.constant() ? "division by zero"
                                  : "division by zero: this divisor can be 0; use max(1, ...)");
  }
  return tree::quotient(a, b);
}

Roll ceil_divide(const Roll& a, const Roll& b, const Context& context) {
  return -floor_divide(-a, b, context);
}

Roll power(const Roll& base, const Roll& exponent, const Context& context) {
  tree::require_at_least(exponent, 0, "a roll is whole, so its exponent can't be negative",
                         context);
  if (const auto value = exponent.constant()) return tree::raised(base, *value);
  tree::Evaluator evaluator(context);
  const auto outcomes = evaluator.outcomes(exponent, "an exponent");
  const tree::Range widest = tree::range(tree::raised(base, outcomes.back().value));
  evaluator.budget().require(
      Integer(algebra::bits_of(widest.greatest.value_or(0))) * outcomes.size(),
      "holding the values of this power");
  std::vector<Entry> entries;
  entries.reserve(outcomes.size());
  for (const auto& [value, chance] : outcomes)
    entries.push_back({tree::raised(base, value), chance});
  return tree::choice(entries);
}

Roll max(const Roll& a, const Roll& b) {
  if (tree::range(a).is_above(tree::range(b))) return a;
  return tree::kept({{a, 1}, {b, 1}}, 0, 1);
}

Roll min(const Roll& a, const Roll& b) {
  if (tree::range(a).is_above(tree::range(b))) return b;
  return tree::kept({{a, 1}, {b, 1}}, 1, 1);
}

Roll abs(const Roll& roll) {
  if (tree::range(roll).is_at_least(0)) return roll;
  if (tree::range(roll).is_at_most(0)) return -roll;
  return tree::make({.kind = Kind::absolute}, {roll});
}

Roll operator==(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::equal); }
Roll operator!=(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::not_equal); }
Roll operator<(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::less); }
Roll operator<=(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::at_most); }
Roll operator>(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::greater); }
Roll operator>=(const Roll& a, const Roll& b) { return compare_rolls(a, b, Relation::at_least); }

Roll passes(const Roll& roll, const Test& test) {
  const tree::Passing passing = tree::passing(test);
  const Roll inside = tree::within(roll, passing.interval);
  return passing.is_negated ? 1 - inside : inside;
}

Roll logical_and(const Roll& a, const Roll& b, const Context& context) {
  tree::require_condition(a, context);
  tree::require_condition(b, context);
  return a * b;
}

Roll logical_or(const Roll& a, const Roll& b, const Context& context) {
  return 1 - logical_not(a, context) * logical_not(b, context);
}

Roll logical_not(const Roll& condition, const Context& context) {
  tree::require_condition(condition, context);
  return 1 - condition;
}

}  // namespace cyclodice
