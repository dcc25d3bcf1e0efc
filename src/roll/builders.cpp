#include "roll/builders.hpp"

#include <algorithm>
#include <unordered_map>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "roll/faces.hpp"
#include "support/limits.hpp"

namespace cyclodice::tree {
namespace {

// Adds up the amounts of rolls that are alike, keeping the order in which they first came.
template <class Item, class Amount>
std::vector<Item> merged_alike(const std::vector<Item>& items, Amount Item::*amount) {
  std::vector<Item> merged;
  std::unordered_map<Roll, std::size_t, Alike, Alike> positions;
  for (const Item& item : items) {
    if (item.*amount == 0) continue;
    const auto [found, is_new] = positions.try_emplace(item.roll, merged.size());
    if (is_new) {
      merged.push_back(item);
    } else {
      merged[found->second].*amount += item.*amount;
    }
  }
  return merged;
}

Rational total_weight(const std::vector<Entry>& entries) {
  Rational total = 0;
  for (const Entry& entry : entries) total += entry.weight;
  return total;
}

// The index of dice that are never below any of the others, or never above any.
std::optional<std::size_t> outlying(const std::vector<Copies>& dice, bool above) {
  const auto beats = [&](const Copies& a, const Copies& b) {
    return above ? range(a.roll).is_above(range(b.roll)) : range(b.roll).is_above(range(a.roll));
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < dice.size(); ++i) {
    if (!beats(dice[best], dice[i])) best = i;
  }
  for (std::size_t i = 0; i < dice.size(); ++i) {
    if (i != best && !beats(dice[best], dice[i])) return std::nullopt;
  }
  return best;
}

Roll kept_node(const std::vector<Copies>& dice, const Integer& size, const Integer& skip,
               const Integer& keep) {
  if (keep <= 0) return 0;
  if (keep == size) {
    Roll total;
    for (const Copies& copies : dice) total = total + repeated(copies.count, copies.roll);
    return total;
  }
  Definition definition{.kind = Kind::kept, .skip = skip, .keep = keep};
  std::vector<Roll> parts;
  for (const Copies& copies : dice) {
    parts.push_back(copies.roll);
    definition.counts.push_back(copies.count);
  }
  return make(std::move(definition), std::move(parts));
}

}  // namespace

Roll scaled(const Roll& roll, const Integer& factor) {
  const Node& inner = node(roll);
  if (factor == 1) return roll;
  if (inner.kind == Kind::scaled) return scaled(inner.parts[0], inner.number * factor);
  if (inner.kind != Kind::constant) return make({.kind = Kind::scaled, .number = factor}, {roll});
  support::require_length(algebra::bits_of(inner.number) + algebra::bits_of(factor),
                          "a value of this roll");
  return Integer(inner.number * factor);
}

Roll repeated(const Roll& count, const Roll& roll) {
  if (node(roll).kind == Kind::constant) return scaled(count, node(roll).number);
  const std::optional<Integer> times = count.constant();
  if (times == 0) return 0;
  if (times == 1) return roll;
  return make({.kind = Kind::repeat}, {times ? Roll(*times) : count, roll});
}

Roll within(const Roll& roll, const Range& interval) {
  if (const auto value = roll.constant()) return interval.contains(*value) ? 1 : 0;
  return make({.kind = Kind::within, .interval = interval}, {roll});
}

Roll raised(const Roll& base, const Integer& exponent) {
  if (exponent == 0) return 1;
  if (exponent == 1) return base;
  return make({.kind = Kind::power, .number = exponent}, {exponent % 2 == 0 ? abs(base) : base});
}

Roll quotient(const Roll& a, const Roll& b) {
  if (range(b).is_at_most(-1)) return quotient(-a, -b);
  if (b.constant() == 1) return a;
  return make({.kind = Kind::quotient}, {a, b});
}

Roll geometric(const Rational& chance) {
  return make({.kind = Kind::geometric, .chances = {chance}});
}

Roll choice(const std::vector<Entry>& entries) {
  std::vector<Entry> listed;
  std::vector<Entry> others;
  for (const Entry& entry : entries) {
    const Kind kind = node(entry.roll).kind;
    if (entry.weight == 0) continue;
    (kind == Kind::constant || kind == Kind::faces ? listed : others).push_back(entry);
  }
  others = merged_alike(others, &Entry::weight);
  if (!listed.empty()) others.push_back({merge_faces(listed), total_weight(listed)});
  if (others.size() == 1) return others[0].roll;

  const Rational total = total_weight(others);
  Definition definition{.kind = Kind::choice};
  std::vector<Roll> parts;
  for (const Entry& entry : others) {
    parts.push_back(entry.roll);
    definition.chances.emplace_back(entry.weight / total);
  }
  return make(std::move(definition), std::move(parts));
}

Roll kept(const std::vector<Copies>& dice, Integer skip, Integer keep) {
  std::vector<Copies> rest = merged_alike(dice, &Copies::count);
  Integer size = 0;
  for (const Copies& copies : rest) size += copies.count;
  keep = std::min<Integer>(keep, size - skip);

  // Dice that always rank above the others, or below, have known ranks and are a pool of their own.
  Roll total;
  for (const bool above : {true, false}) {
    while (rest.size() > 1 && keep > 0) {
      const auto index = outlying(rest, above);
      if (!index) break;
      const Copies apart = rest[*index];
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(*index));
      size -= apart.count;
      const Integer first_rank = above ? Integer(0) : size;
      const Integer from = std::max<Integer>(skip - first_rank, 0);
      const Integer to = std::min<Integer>(skip + keep - first_rank, apart.count);
      total = total + kept_node({apart}, apart.count, from, to - from);
      if (to > from) keep -= to - from;
      if (above) skip = std::max<Integer>(skip - apart.count, 0);
    }
  }
  return total + kept_node(rest, size, skip, keep);
}

Passing passing(const Test& test) {
  const Integer below = algebra::floor_ratio(test.operand.get_num(), test.operand.get_den());
  const Integer above = algebra::ceil_ratio(test.operand.get_num(), test.operand.get_den());
  switch (test.relation) {
    case Relation::less: return {{{}, above - 1}};
    case Relation::at_most: return {{{}, below}};
    case Relation::greater: return {{below + 1, {}}};
    case Relation::at_least: return {{above, {}}};
    case Relation::equal:
    case Relation::not_equal: break;
  }
  return {{above, below}, test.relation == Relation::not_equal};
}

}  // namespace cyclodice::tree
