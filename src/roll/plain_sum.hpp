// Recognises a plain sum of fair dice and constants, the only kind of roll that "has" dice.
#pragma once

#include <optional>
#include <vector>

#include "cyclodice/roll.hpp"

namespace cyclodice::tree {

/// Each value from `first` to `last` is on `multiplicity` faces.
struct FaceRun {
  Integer first;
  Integer last;
  Integer multiplicity;

  bool operator==(const FaceRun&) const = default;
};

struct FairDice {
  /// Ascending and disjoint; neighbours of equal multiplicity are joined, so a standard die is one
  /// run. Not reduced: d{1,1,2,2} has four faces. A negated or scaled die has its faces so changed.
  std::vector<FaceRun> faces;
  Integer count;  ///< At least 1.
};

struct PlainSum {
  Integer constant;
  std::vector<FairDice> dice;  ///< No two alike. A die with one face, such as d1, is a die too.
};

/// Expands nothing. A die with whole weights, such as d{1:2, 5:1}, counts as having that many
/// faces; one with fractional weights, or with a roll as an entry, is not a fair die.
std::optional<PlainSum> as_plain_sum(const Roll& roll);

}  // namespace cyclodice::tree
