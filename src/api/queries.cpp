#include "cyclodice/queries.hpp"

#include "solve/solvers.hpp"
#include "solve/operand_checks.hpp"

namespace cyclodice {
namespace {

void require_order(const Integer& order) {
  tree::require_at_least(order, 0, "the order of a moment or cumulant can't be negative", {});
}

template <class Query>
auto unless_refused(const Query& query) -> std::optional<decltype(query())> {
  try {
    return query();
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace

Rational probability(const Roll& condition, const Context& context) {
  tree::require_condition(condition, context);
  return mean(condition, context);
}

Rational mean(const Roll& roll, const Context& context) { return moment(roll, 1, context); }

Rational variance(const Roll& roll, const Context& context) { return cumulant(roll, 2, context); }

Rational moment(const Roll& roll, const Integer& order, const Context& context) {
  require_order(order);
  return tree::Evaluator(context).moment(roll, order);
}

Rational central_moment(const Roll& roll, const Integer& order, const Context& context) {
  require_order(order);
  if (order <= 1) return Rational(1 - order);
  tree::Evaluator evaluator(context);
  return evaluator.moment(roll, order, evaluator.moment(roll, 1));
}

Rational cumulant(const Roll& roll, const Integer& order, const Context& context) {
  require_order(order);
  return tree::Evaluator(context).cumulant(roll, order);
}

Integer quantile(const Roll& roll, const Rational& p, const Context& context) {
  if (p <= 0 || p > 1) {
    throw InputError("a quantile needs a share above 0 and at most 1, such as 9/10 for 90%");
  }
  return tree::Evaluator(context).quantile(roll, p);
}

Integer median(const Roll& roll, const Context& context) {
  return quantile(roll, ratio(1, 2), context);
}

Integer mode(const Roll& roll, const Context& context) {
  return tree::Evaluator(context).mode(roll);
}

std::optional<Integer> least(const Roll& roll, const Context& context) {
  return tree::Evaluator(context).exact_range(roll).least;
}

std::optional<Integer> greatest(const Roll& roll, const Context& context) {
  return tree::Evaluator(context).exact_range(roll).greatest;
}

Summary summary(const Roll& roll, const Context& context) {
  tree::Evaluator evaluator(context);
  const tree::Range ends = evaluator.exact_range(roll);
  const auto cumulant = [&](int order) {
    return unless_refused([&] { return evaluator.cumulant(roll, order); });
  };
  const auto quartile = [&](int quarters) {
    return unless_refused([&] { return evaluator.quantile(roll, ratio(quarters, 4)); });
  };
  Summary result;
  result.least = ends.least;
  result.greatest = ends.greatest;
  result.mean = cumulant(1);
  result.variance = cumulant(2);
  result.third_central_moment = cumulant(3);
  if (const auto fourth = cumulant(4); fourth && result.variance) {
    result.fourth_central_moment = *fourth + 3 * *result.variance * *result.variance;
  }
  result.lower_quartile = quartile(1);
  result.median = quartile(2);
  result.upper_quartile = quartile(3);
  result.mode = unless_refused([&] { return evaluator.mode(roll); });
  return result;
}

Contest contest(const Roll& a, const Roll& b, const Context& context) {
  tree::Evaluator evaluator(context);
  const Roll margin = a - b;
  const Rational lose = evaluator.at_most(margin, -1);
  const Rational draw = evaluator.chance_in(margin, {0, 0});
  return {1 - lose - draw, draw, lose};
}

}  // namespace cyclodice
