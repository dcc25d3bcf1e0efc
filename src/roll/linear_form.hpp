// A sum with its brackets opened and its equal terms counted. Sums may be 100,000 nodes deep, or
// reach one node along 2^100 paths, so this is the only way in which they are walked.
#pragma once

#include <optional>
#include <vector>

#include "roll/node.hpp"

namespace cyclodice::tree {

/// `factor` times the total of `count` independent rolls of `roll`, which is not itself linear.
struct LinearTerm {
  Roll roll;
  Integer factor;
  Integer count;
};

struct LinearForm {
  Integer constant;
  std::vector<LinearTerm> terms;

  /// Whether it is only a shift and a multiple of one roll.
  bool is_one_roll() const { return terms.size() == 1 && terms[0].count == 1; }
};

/// Opens sums, negations, constant counts and a multiple at the root. Other multiples are opened if
/// `open_multiples` is set and the terms don't then become absurdly many.
LinearForm flatten(const Roll& roll, bool open_multiples = true);

/// The roll that is the sum of these terms.
Roll to_roll(const std::vector<LinearTerm>& terms);

struct FairDice {
  /// Not reduced: d{1,1,2,2} has four faces. A negated or scaled die has its faces so changed.
  Runs faces;
  Integer count;  ///< At least 1.
};

/// A sum of fair dice and constants, the only kind of roll that "has" dice.
struct PlainSum {
  Integer constant;
  std::vector<FairDice> dice;  ///< Ascending and all different. Even d1 is a die.
};

/// Expands nothing. A die with whole weights, such as d{1:2, 5:1}, counts as having that many
/// faces; one with fractional weights, or with a roll as an entry, is not a fair die.
std::optional<PlainSum> as_plain_sum(const Roll& roll);

}  // namespace cyclodice::tree
