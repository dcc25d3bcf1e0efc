#include "unbounded/placed_series.hpp"

#include <algorithm>

#include "algebra/integers.hpp"

namespace cyclodice::unbounded {

Integer PlacedSeries::terms_below(const Integer& value) const {
  const Integer count = std::max<Integer>(0, algebra::ceil_ratio(value - origin, step));
  return std::min<Integer>(count, is_finite() ? series.numerator.length() : count);
}

Integer common_step(const Integer& a, const Integer& b) { return std::max<Integer>(1, gcd(a, b)); }

PlacedSeries trimmed(PlacedSeries ray) {
  if (ray.is_zero()) return {};
  if (const std::int64_t zeros = ray.series.numerator.valuation(); zeros > 0) {
    ray.series.numerator = ray.series.numerator.shifted(-zeros);
    ray.origin += ray.step * zeros;
  }
  return ray;
}

RationalSeries on_grid(const PlacedSeries& ray, const Integer& origin, const Integer& step,
                       const Budget& budget) {
  if (ray.is_zero()) return {};
  RationalSeries series = inflated(ray.series, ray.step / step, budget);
  series.numerator = series.numerator.shifted(terms((ray.origin - origin) / step, budget));
  return series;
}

PlacedSeries turned(const PlacedSeries& ray) {
  const RationalPolynomial& chances = ray.series.numerator;
  return trimmed({{chances.reversed(chances.length())},
                  -(ray.origin + ray.step * chances.degree()),
                  ray.step});
}

PlacedSeries below(const PlacedSeries& ray, const Integer& value, const Budget& budget) {
  const std::int64_t count = terms(ray.terms_below(value), budget);
  return trimmed({{prefix(ray.series, count, budget)}, ray.origin, ray.step});
}

PlacedSeries from(const PlacedSeries& ray, const Integer& value, const Budget& budget) {
  const Integer count = ray.terms_below(value);
  return trimmed({dropped(ray.series, count, budget), ray.origin + ray.step * count, ray.step});
}

PlacedSeries overlay(const PlacedSeries& a, const PlacedSeries& b, const Budget& budget) {
  if (a.is_zero()) return b;
  if (b.is_zero()) return a;
  const Integer origin = std::min(a.origin, b.origin);
  const Integer step = common_step(gcd(a.needed_step(), b.needed_step()), a.origin - b.origin);
  return trimmed({add(on_grid(a, origin, step, budget), on_grid(b, origin, step, budget), budget),
                  origin, step});
}

PlacedSeries convolve(const PlacedSeries& a, const PlacedSeries& b, const Budget& budget) {
  if (a.is_zero() || b.is_zero()) return {};
  const Integer step = common_step(a.needed_step(), b.needed_step());
  return {multiply(on_grid(a, a.origin, step, budget), on_grid(b, b.origin, step, budget), budget),
          a.origin + b.origin, step};
}

}  // namespace cyclodice::unbounded
