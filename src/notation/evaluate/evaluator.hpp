// Gives a checked syntax tree its value, through the library's public builders and queries.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cyclodice/branching.hpp"
#include "cyclodice/notation.hpp"
#include "cyclodice/pool.hpp"
#include "notation/arithmetic.hpp"
#include "notation/syntax/syntax.hpp"
#include "support/budget.hpp"

namespace cyclodice::notation {

struct Definition {
  Value value;
  std::optional<Pool> pool = {};  ///< For dice, so that `highest` can see them one by one.
};

/// The definition of a name, or null.
using Lookup = std::function<const Definition*(const std::string&)>;

/// Its public functions throw NotationError, PlacedLimitError or Interrupted. Those that recurse
/// are kept short, so that max_nesting levels fit the stack even in a sanitized build.
class Evaluator {
 public:
  Evaluator(const Source& source, const Lookup& lookup, const support::Budget& budget,
            Arithmetic& arithmetic)
      : source_(source),
        lookup_(lookup),
        budget_(budget),
        context_(budget.context()),
        arithmetic_(arithmetic) {}

  /// A Roll exactly when node.is_roll.
  Value value(const Node& node);
  Definition definition(const Node& node);

 private:
  // evaluator.cpp
  Value compute(const Node& node);
  const Value* remembered(const Node& node) const;
  void finish(const Node& node, Value& result);
  Value named(const Value& stored);
  Roll roll(const Node& node);
  Roll as_roll(const Value& value, Span span) const;
  Rational fixed_number(const Node& node);
  Integer whole_number(const Node& node, std::string_view role);
  [[noreturn]] void not_whole(const Rational& number, Span span, std::string_view rule,
                              std::string_view advice = {}) const;
  [[noreturn]] void rethrow_at(Span span) const;

  // operators.cpp
  Value chain(const Node& node);
  void extend_chain(const Node& node, std::size_t index, Value& total, const Value& next);
  Value negation(const Node& node);
  Value raised(const Node& node);
  Roll quotient(const Node& node);
  Value comparison(const Node& node);

  // branches.cpp
  Value condition(const Node& node, std::string_view user);
  [[noreturn]] void not_a_condition(const Node& node, std::string_view user) const;
  Value logic(const Node& node);
  Value choice(const Node& node);
  Value bind(const Node& node);
  Conditional conditional(const Node& node);
  void set_binding(const Node& node, Value bound);
  template <class Result>
  Result with_binding(const Node& node, Result (Evaluator::*evaluate_body)(const Node&));

  // dice.cpp
  std::optional<Pool> pool(const Node& node);
  Pool unmodified_pool(const Node& node);
  Pool pool_before_count(const Node& node);
  Roll dice_total(const Node& node);
  Roll listed_die(const Node& list);
  Entry face_entry(const Node& node);
  Entry weighted_entry(const Node& node);
  Entry range_entry(const Node& node);
  [[noreturn]] void descending_range(const Node& range) const;
  Pool modified(const Pool& before, const Node& modifier);
  std::string with_spaced_test(const Node& term, const Node& modifier) const;
  [[noreturn]] void rethrow_for_modifier(const Node& term, const Node& modifier) const;

  // functions.cpp
  Value call(const Node& node);
  Value of_one(const Node& node);
  Value extreme(const Node& node);
  Roll from_pools(const Node& node);
  Roll exploded(const Node& node);
  Rational chance(const Node& node);
  Rational query(const Node& node);
  Rational statistic(Function function, const Value& subject, const Rational& parameter);

  const Source& source_;
  const Lookup& lookup_;
  const support::Budget& budget_;
  const Context& context_;
  Arithmetic& arithmetic_;
  std::vector<Value> bound_;  // by Node::binding
  std::unordered_map<const Node*, Value> invariant_values_;
  std::unordered_map<const Node*, Pool> invariant_pools_;
  unsigned steps_ = 0;
};

}  // namespace cyclodice::notation
