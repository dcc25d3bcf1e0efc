// A series laid along the integers: one direction of a distribution.
#pragma once

#include "unbounded/rational_series.hpp"

namespace cyclodice::unbounded {

/// Term i of the series is the chance of origin + step * i.
struct PlacedSeries {
  RationalSeries series = {};
  Integer origin = 0;
  Integer step = 1;  ///< Positive.

  bool is_zero() const { return series.is_zero(); }
  bool is_finite() const { return series.is_finite(); }
  /// The step, or 0 if there is only one value, so that any step would do.
  Integer needed_step() const { return is_finite() && series.numerator.length() <= 1 ? 0 : step; }
  /// How many terms belong to values below `value`.
  Integer terms_below(const Integer& value) const;
};

/// The same chances, from the first value that has one.
PlacedSeries trimmed(PlacedSeries placed);

/// The series of the same chances on a grid that holds all the values.
RationalSeries on_grid(const PlacedSeries& placed, const Integer& origin, const Integer& step,
                       const Budget& budget);

/// A finite one with its values negated.
PlacedSeries turned(const PlacedSeries& placed);

/// The part below `value`, and the rest.
PlacedSeries below(const PlacedSeries& placed, const Integer& value, const Budget& budget);
PlacedSeries from(const PlacedSeries& placed, const Integer& value, const Budget& budget);

/// The chances added, and the values added.
PlacedSeries overlay(const PlacedSeries& a, const PlacedSeries& b, const Budget& budget);
PlacedSeries convolve(const PlacedSeries& a, const PlacedSeries& b, const Budget& budget);

/// The greatest step of a grid that holds both steps; 1 if neither matters.
Integer common_step(const Integer& a, const Integer& b);

}  // namespace cyclodice::unbounded
