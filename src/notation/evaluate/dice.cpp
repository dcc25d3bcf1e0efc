// Dice: their faces, their pool and its modifiers.
#include <utility>

#include "notation/evaluate/evaluator.hpp"
#include "notation/syntax/vocabulary.hpp"

namespace cyclodice::notation {
namespace {

bool counts_successes(const Syntax& part) {
  return part.kind == SyntaxKind::modifier && part.modifier == Modifier::count_successes;
}

}  // namespace

/// The dice that `node` stands for, or nothing if it is only a total.
std::optional<Pool> Evaluator::pool(const Syntax& node) {
  if (node.kind == SyntaxKind::defined_name) return lookup_(node.text)->pool;
  if (node.kind != SyntaxKind::dice || counts_successes(*node.parts.back())) return {};
  const auto found = invariant_pools_.find(&node);
  if (found != invariant_pools_.end()) return found->second;
  Pool result = pool_before_count(node);
  if (node.invariant) invariant_pools_.emplace(&node, result);
  return result;
}

Pool Evaluator::unmodified_pool(const Syntax& node) {
  const Roll count = node[0].kind == SyntaxKind::no_count ? Roll(1) : roll(node[0]);
  try {
    switch (node[1].kind) {
      case SyntaxKind::percentile: return dice(count, 100, context_);
      case SyntaxKind::fudge: return {count, uniform(-1, 1), context_};
      case SyntaxKind::face_list: return {count, listed_die(node[1]), context_};
      default: return dice(count, roll(node[1]), context_);
    }
  } catch (const Error&) {
    rethrow_at({node[0].span.begin, node[1].span.end});
  }
}

Pool Evaluator::pool_before_count(const Syntax& node) {
  Pool result = unmodified_pool(node);
  for (std::size_t i = 2; i < node.parts.size() && !counts_successes(node[i]); ++i) {
    try {
      result = modified(result, node[i]);
    } catch (const Error&) {
      rethrow_for_modifier(node, node[i]);
    }
  }
  return result;
}

Roll Evaluator::dice_total(const Syntax& node) {
  const Pool all = pool_before_count(node);
  const Syntax& last = *node.parts.back();
  if (!counts_successes(last)) return all.sum(context_);
  try {
    return all.count({last.relation, fixed_number(last[0])}, context_);
  } catch (const Error&) {
    rethrow_for_modifier(node, last);
  }
}

Roll Evaluator::listed_die(const Syntax& list) {
  std::vector<Entry> entries;
  entries.reserve(list.parts.size());
  for (const SyntaxPtr& part : list.parts) entries.push_back(face_entry(*part));
  return weighted(entries);
}

Entry Evaluator::face_entry(const Syntax& node) {
  if (node.kind == SyntaxKind::weighted) return weighted_entry(node);
  if (node.kind == SyntaxKind::range) return range_entry(node);
  return {roll(node)};
}

Entry Evaluator::weighted_entry(const Syntax& node) {
  Entry entry = face_entry(node[0]);
  const Rational weight = fixed_number(node[1]);
  if (weight < 0) source_.fail(node[1].span, "a weight can't be negative", "Write 0 or more.");
  entry.weight *= weight;
  return entry;
}

Entry Evaluator::range_entry(const Syntax& node) {
  const Integer first = whole_number(node[0], "the start of a range");
  const Integer last = whole_number(node[1], "the end of a range");
  if (last < first) descending_range(node);
  return {uniform(first, last), Rational(last - first + 1)};
}

void Evaluator::descending_range(const Syntax& range) const {
  source_.fail(
      range.span, "this range runs downwards",
      "Write " + ticked(source_.quote(range[1].span) + ".." + source_.quote(range[0].span)) + ".");
}

Pool Evaluator::modified(const Pool& before, const Syntax& modifier) {
  if (!takes_test(modifier.modifier)) {
    const Roll count = roll(modifier[0]);
    switch (modifier.modifier) {
      case Modifier::keep_highest: return before.keep_highest(count, context_);
      case Modifier::keep_lowest: return before.keep_lowest(count, context_);
      case Modifier::drop_highest: return before.drop_highest(count, context_);
      default: return before.drop_lowest(count, context_);
    }
  }
  std::optional<Test> test;
  if (!modifier.parts.empty()) test = {modifier.relation, fixed_number(modifier[0])};
  switch (modifier.modifier) {
    case Modifier::reroll_once: return before.reroll_once(*test, context_);
    case Modifier::reroll: return before.reroll(*test, context_);
    case Modifier::explode: return before.explode(test, context_);
    default: return before.compound(test, context_);
  }
}

/// The dice up to `modifier`, with its test made a comparison of the total.
std::string Evaluator::with_spaced_test(const Syntax& term, const Syntax& modifier) const {
  std::string text = source_.quote({term[0].span.begin, modifier.span.begin});
  if (explodes(modifier.modifier)) text += spelling(modifier.modifier);
  return text.append(" ").append(spelling(modifier.relation)) + " " +
         source_.quote(modifier[0].span);
}

void Evaluator::rethrow_for_modifier(const Syntax& term, const Syntax& modifier) const {
  try {
    throw;
  } catch (const NotationError&) {
    throw;
  } catch (const InputError& error) {
    if (!modifier.parts.empty() && std::string_view(error.what()).starts_with("no face")) {
      source_.fail(modifier.span, "no face of the die passes this test",
                   "A test looks at each die. To compare the total, put a space before it: " +
                       ticked(with_spaced_test(term, modifier)) + ".");
    }
    rethrow_at(modifier.span);
  } catch (const LimitError&) {
    rethrow_at(modifier.span);
  }
}

}  // namespace cyclodice::notation
