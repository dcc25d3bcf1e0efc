// A series laid along the integers: one direction of a distribution.
#pragma once

#include "unbounded/rational_series.hpp"

namespace cyclodice::unbounded {

/// Term i of the series is the chance of origin + step * i.
struct Ray {
  Series series = {};
  Integer origin = 0;
  Integer step = 1;  ///< Positive.

  bool is_zero() const { return series.is_zero(); }
  bool is_finite() const { return series.is_finite(); }
  /// The step, or 0 if there is only one value, so that any step would do.
  Integer needed_step() const { return is_finite() && series.numerator.length() <= 1 ? 0 : step; }
  /// How many terms belong to values below `value`.
  Integer terms_below(const Integer& value) const;
};

/// The ray that starts at its first value with a chance.
Ray trimmed(Ray ray);

/// The series of the same chances on a grid that holds all the ray's values.
Series on_grid(const Ray& ray, const Integer& origin, const Integer& step, const Budget& budget);

/// A finite ray with its values negated.
Ray turned(const Ray& ray);

/// The part of a ray below `value`, and the rest.
Ray below(const Ray& ray, const Integer& value, const Budget& budget);
Ray from(const Ray& ray, const Integer& value, const Budget& budget);

/// The chances added, and the values added.
Ray overlay(const Ray& a, const Ray& b, const Budget& budget);
Ray convolve(const Ray& a, const Ray& b, const Budget& budget);

/// The greatest step of a grid that holds both steps; 1 if neither matters.
Integer common_step(const Integer& a, const Integer& b);

}  // namespace cyclodice::unbounded
