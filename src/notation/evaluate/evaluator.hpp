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
  Value value(const Syntax& node);
  Definition definition(const Syntax& node);

 private:
  // evaluator.cpp
  Value compute(const Syntax& node);
  const Value* remembered(const Syntax& node) const;
  void finish(const Syntax& node, Value& result);
  Value named(const Value& stored);
  Roll roll(const Syntax& node);
  Roll as_roll(const Value& value, Span span) const;
  Rational fixed_number(const Syntax& node);
  Integer whole_number(const Syntax& node, std::string_view role);
  [[noreturn]] void not_whole(const Rational& number, Span span, std::string_view rule,
                              std::string_view advice = {}) const;
  [[noreturn]] void rethrow_at(Span span) const;

  // operators.cpp
  Value chain(const Syntax& node);
  void extend_chain(const Syntax& node, std::size_t index, Value& total, const Value& next);
  Value negation(const Syntax& node);
  Value raised(const Syntax& node);
  Roll quotient(const Syntax& node);
  Value comparison(const Syntax& node);

  // branches.cpp
  Value condition(const Syntax& node, std::string_view user);
  [[noreturn]] void not_a_condition(const Syntax& node, std::string_view user) const;
  Value logic(const Syntax& node);
  Value choice(const Syntax& node);
  Value bind(const Syntax& node);
  Conditional conditional(const Syntax& node);
  void set_binding(const Syntax& node, Value bound);
  template <class Result>
  Result with_binding(const Syntax& node, Result (Evaluator::*evaluate_body)(const Syntax&));

  // dice.cpp
  std::optional<Pool> pool(const Syntax& node);
  Pool unmodified_pool(const Syntax& node);
  Pool pool_before_count(const Syntax& node);
  Roll dice_total(const Syntax& node);
  Roll listed_die(const Syntax& list);
  Entry face_entry(const Syntax& node);
  Entry weighted_entry(const Syntax& node);
  Entry range_entry(const Syntax& node);
  [[noreturn]] void descending_range(const Syntax& range) const;
  Pool modified(const Pool& before, const Syntax& modifier);
  std::string with_spaced_test(const Syntax& term, const Syntax& modifier) const;
  [[noreturn]] void rethrow_for_modifier(const Syntax& term, const Syntax& modifier) const;

  // functions.cpp
  Value call(const Syntax& node);
  Value of_one(const Syntax& node);
  Value extreme(const Syntax& node);
  Roll from_pools(const Syntax& node);
  Roll exploded(const Syntax& node);
  Rational chance(const Syntax& node);
  Rational query(const Syntax& node);
  Rational statistic(Function function, const Value& subject, const Rational& parameter);

  const Source& source_;
  const Lookup& lookup_;
  const support::Budget& budget_;
  const Context& context_;
  Arithmetic& arithmetic_;
  std::vector<Value> bound_;  // by Syntax::binding
  std::unordered_map<const Syntax*, Value> invariant_values_;
  std::unordered_map<const Syntax*, Pool> invariant_pools_;
  unsigned steps_ = 0;
};

}  // namespace cyclodice::notation
