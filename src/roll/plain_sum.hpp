// Recognises a plain sum of fair dice and constants, the only kind of roll that "has" dice.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "cyclodice/roll.hpp"

namespace cyclodice::tree {

/// Each value from `first` to `last` is on `multiplicity` faces.
struct FaceRun {
  Integer first;
  Integer last;
  Integer multiplicity;

  auto fields() const { return std::tie(first, last, multiplicity); }
  bool operator==(const FaceRun&) const = default;
  bool operator<(const FaceRun& other) const { return fields() < other.fields(); }
};

/// Ascending and disjoint; neighbours of equal multiplicity are joined, so a standard die is one
/// run.
using Runs = std::vector<FaceRun>;

struct FairDice {
  /// Not reduced: d{1,1,2,2} has four faces. A negated or scaled die has its faces so changed.
  Runs faces;
  Integer count;  ///< At least 1.
};

struct PlainSum {
  Integer constant;
  std::vector<FairDice> dice;  ///< Ascending and all different. Even d1 is a die.
};

/// Expands nothing. A die with whole weights, such as d{1:2, 5:1}, counts as having that many
/// faces; one with fractional weights, or with a roll as an entry, is not a fair die.
std::optional<PlainSum> as_plain_sum(const Roll& roll);

}  // namespace cyclodice::tree
