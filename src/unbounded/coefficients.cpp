// Probabilities, tables and moments from a law.
#include <algorithm>

#include "algebra/sizes.hpp"
#include "support/limits.hpp"
#include "unbounded/generating_function.hpp"

namespace cyclodice::unbounded {
namespace {

// The series in t of the sum of polynomial[i] * exp((origin + step * i) t).
RationalPolynomial at_exponential(const RationalPolynomial& polynomial, const Integer& origin,
                                  const Integer& step, std::int64_t length, const Budget& budget) {
  std::vector<Integer> sums(static_cast<std::size_t>(length));
  for (std::int64_t i = 0; i < polynomial.length(); ++i) {
    Integer term = polynomial.numerator(i);
    if (term == 0) continue;
    budget.check_interrupt();
    const Integer value = origin + step * i;
    for (Integer& sum : sums) {
      sum += term;
      term *= value;
    }
  }
  return algebra::exponential_series(sums, polynomial.denominator());
}

RationalPolynomial ray_moments(const PlacedSeries& ray, std::int64_t length, const Budget& budget) {
  RationalPolynomial bottom(1);
  for (const DenominatorFactor& factor : ray.series.denominator) {
    const RationalPolynomial base = at_exponential(factor.base, 0, ray.step, length, budget);
    bottom = multiply(bottom, power(base, factor.exponent, budget, length), budget, length);
  }
  return multiply(at_exponential(ray.series.numerator, ray.origin, ray.step, length, budget),
                  reciprocal(bottom, budget, length), budget, length);
}

// The finite part of a ray that lies strictly between two values.
PlacedSeries between(const PlacedSeries& ray, const Integer& least, const Integer& greatest,
                     const Budget& budget) {
  if (ray.terms_below(greatest) == ray.terms_below(least + 1)) return {};
  return below(from(ray, least + 1, budget), greatest, budget);
}

}  // namespace

Rational at_most(const GeneratingFunction& law, const Integer& value, const Budget& budget) {
  return partial_sum(law.up.series, law.up.terms_below(value + 1), budget) +
         total(law.down.series) -
         partial_sum(law.down.series, law.down.terms_below(-value), budget);
}

finite::WaysTable clamped(const GeneratingFunction& law, const Integer& least,
                          const Integer& greatest, const Budget& budget) {
  const PlacedSeries lower = turned(between(law.down, -greatest, -least, budget));
  const PlacedSeries upper = between(law.up, least, greatest, budget);
  const Rational first = at_most(law, least, budget);
  const Integer common = lcm(first.get_den(), lcm(lower.series.numerator.denominator(),
                                                  upper.series.numerator.denominator()));
  algebra::require_table(lower.series.numerator.length() + upper.series.numerator.length() + 2,
                         algebra::bits_of(common), budget);

  std::vector<std::int64_t> values;
  algebra::Polynomial ways;
  Integer left = common;
  const auto append = [&](const Integer& value, const Integer& count) {
    if (count == 0) return;
    values.push_back(support::checked_outcome(value));
    ways.set_coefficient(ways.length(), count);
    left -= count;
  };
  append(least, first.get_num() * (common / first.get_den()));
  for (const PlacedSeries* ray : {&lower, &upper}) {
    const RationalPolynomial& chances = ray->series.numerator;
    const Integer scale = common / chances.denominator();
    for (std::int64_t i = 0; i < chances.length(); ++i) {
      append(ray->origin + ray->step * i, chances.numerator(i) * scale);
    }
  }
  append(greatest, Integer(left));
  return finite::WaysTable::listed(std::move(values), std::move(ways));
}

RationalPolynomial moments(const GeneratingFunction& law, std::int64_t length,
                           const Budget& budget) {
  return ray_moments(law.up, length, budget) + ray_moments(law.down, length, budget).rescaled(-1);
}

}  // namespace cyclodice::unbounded
