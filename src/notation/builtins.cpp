// The built-in functions and queries.
#include <utility>

#include "cyclodice/queries.hpp"
#include "notation/evaluate/evaluator.hpp"

namespace cyclodice::notation {
namespace {

Rational ask(Function function, const Roll& roll, const Rational& parameter,
             const Context& context) {
  switch (function) {
    case Function::mean: return mean(roll, context);
    case Function::variance: return variance(roll, context);
    case Function::moment: return moment(roll, parameter.get_num(), context);
    case Function::central_moment: return central_moment(roll, parameter.get_num(), context);
    case Function::cumulant: return cumulant(roll, parameter.get_num(), context);
    case Function::quantile: return {quantile(roll, parameter, context)};
    case Function::median: return {median(roll, context)};
    default: return {mode(roll, context)};
  }
}

bool takes_order(Function function) {
  return function == Function::moment || function == Function::central_moment ||
         function == Function::cumulant;
}

}  // namespace

Value Evaluator::call(const Syntax& node) {
  switch (node.function) {
    case Function::abs:
    case Function::ceil:
    case Function::floor: return of_one(node);
    case Function::max:
    case Function::min: return extreme(node);
    case Function::explode: return exploded(node);
    case Function::highest:
    case Function::lowest:
    case Function::nth: return from_pools(node);
    case Function::probability: return chance(node);
    default: return query(node);
  }
}

Value Evaluator::of_one(const Syntax& node) {
  const Value operand = value(node[0]);
  if (node.is_roll) return abs(std::get<Roll>(operand));  // rounded rolls are quotient nodes
  const auto& number = std::get<Rational>(operand);
  if (node.function == Function::abs) return Rational(::abs(number));
  const auto divide = node.function == Function::floor ? mpz_fdiv_q : mpz_cdiv_q;
  Rational rounded;
  divide(rounded.get_num_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return rounded;
}

Value Evaluator::extreme(const Syntax& node) {
  const bool greatest = node.function == Function::max;
  Value best = node.is_roll ? roll(node[0]) : value(node[0]);
  for (std::size_t i = 1; i < node.parts.size(); ++i) {
    if (auto* so_far = std::get_if<Roll>(&best)) {
      const Roll next = roll(node[i]);
      *so_far = greatest ? max(*so_far, next) : min(*so_far, next);
      continue;
    }
    Value next = value(node[i]);
    if ((std::get<Rational>(next) > std::get<Rational>(best)) == greatest) best = std::move(next);
  }
  return best;
}

Roll Evaluator::exploded(const Syntax& node) {
  const Roll subject = roll(node[0]);
  return explode(subject, whole_number(node[1], "the depth"), context_);
}

Roll Evaluator::from_pools(const Syntax& node) {
  const Roll count = roll(node[0]);
  std::vector<Pool> pools;
  for (std::size_t i = 1; i < node.parts.size(); ++i) {
    const std::optional<Pool> several = pool(node[i]);
    pools.push_back(several ? *several : Pool(1, roll(node[i]), context_));
  }
  const Pool all = pools.size() == 1 ? pools[0] : Pool::mixed(pools);
  if (node.function == Function::nth) return all.nth(count, context_);
  const bool highest = node.function == Function::highest;
  return (highest ? all.keep_highest(count, context_) : all.keep_lowest(count, context_))
      .sum(context_);
}

Rational Evaluator::chance(const Syntax& node) {
  const Value event = condition(node[0], "P");
  if (const auto* certain = std::get_if<Rational>(&event)) return *certain;
  Rational result = probability(std::get<Roll>(event), context_);
  arithmetic_.hold(result);
  return result;
}

Rational Evaluator::query(const Syntax& node) {
  const Value subject = value(node[0]);
  Rational parameter;
  if (takes_order(node.function)) parameter = whole_number(node[1], "the order");
  if (node.function == Function::quantile) parameter = fixed_number(node[1]);
  return statistic(node.function, subject, parameter);
}

Rational Evaluator::statistic(Function function, const Value& subject, const Rational& parameter) {
  Rational result;
  if (const auto* number = std::get_if<Rational>(&subject)) {
    // A number is a roll that always shows it. Each statistic scales with a power of its subject.
    const Integer degree = takes_order(function) ? parameter.get_num() : Integer(1);
    result = ask(function, Roll(1), parameter, context_);
    if (result != 0) result *= arithmetic_.power(*number, degree);
  } else {
    result = ask(function, std::get<Roll>(subject), parameter, context_);
  }
  arithmetic_.hold(result);
  return result;
}

}  // namespace cyclodice::notation
