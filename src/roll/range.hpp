// Intervals of integers that may be open at either end.
#pragma once

#include <cstdint>
#include <optional>

#include "support/int64.hpp"

namespace cyclodice::tree {

struct Range {
  std::optional<Integer> least = {};
  std::optional<Integer> greatest = {};

  bool operator==(const Range&) const = default;

  bool is_bounded() const { return least && greatest; }
  bool is_empty() const { return is_bounded() && *least > *greatest; }
  bool is_single() const { return is_bounded() && *least == *greatest; }
  /// Whether the ends are at most `distance` apart.
  bool spans_at_most(std::int64_t distance) const {
    return is_bounded() && *greatest - *least <= distance;
  }

  bool is_at_least(const Integer& value) const { return least && *least >= value; }
  bool is_at_most(const Integer& value) const { return greatest && *greatest <= value; }
  bool contains(const Integer& value) const {
    return (!least || *least <= value) && (!greatest || value <= *greatest);
  }
  bool contains(const Range& other) const {
    return (!least || other.is_at_least(*least)) && (!greatest || other.is_at_most(*greatest));
  }
  /// Whether no value is below any value of `other`.
  bool is_above(const Range& other) const { return least && other.is_at_most(*least); }

  /// The greatest absolute value, of a bounded range.
  Integer magnitude() const { return abs(*least) > abs(*greatest) ? abs(*least) : abs(*greatest); }
};

Range operator+(const Range& a, const Range& b);
Range operator*(const Range& a, const Range& b);
Range operator*(const Range& range, const Integer& factor);
Range intersection(const Range& a, const Range& b);
Range hull(const Range& a, const Range& b);
/// `range` with each open end put at `reach` from the other end, or from 0 if both are open.
Range closed(const Range& range, const Integer& reach);

}  // namespace cyclodice::tree
