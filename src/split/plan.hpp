// Everything that is fixed during one search for the ways to split the target into A * B, where
// neither has a negative coefficient. docs/relabelling.md proves that the search is exact.
#pragma once

#include <cstdint>
#include <vector>

#include "split/basis.hpp"
#include "split/constraints.hpp"

namespace cyclodice::search {

/// A prime, and the range of its exponent in A(1).
struct Valuation {
  std::uint64_t prime;
  Interval range;
};

struct SplitRequest {
  std::vector<Valuation> valuations;
  std::uint64_t most_faces = 0;  ///< A bound on A(1) that the valuations imply, or 0.
  std::uint64_t least_degree = 0;
  std::uint64_t most_degree = 0;
  std::int64_t dice = 2;      ///< A is one die, and B is all the others.
  bool one_per_swap = false;  ///< Visit only one of (A, B) and (B, A).
};

/// The choice of one power.
struct Level : ConstraintStep {
  std::int32_t first_choice = 0;  ///< Then come the greater powers, then the smaller ones.
  std::int32_t total = 0;         ///< The powers in A and B add up to this.
  std::uint64_t degree = 0;       ///< Added to A for each unit of the power.

  /// Coefficients in [gap, step) are tested before the choice, and those in [step, end) with it.
  /// `end` is 0 where nothing is tested, and `step` too where no coefficients are computed.
  std::int64_t gap = 0;
  std::int64_t step = 0;
  std::int64_t end = 0;
};

class SplitPlan {
 public:
  SplitPlan(const Basis& basis, SplitRequest request, const support::Budget& budget);

  const Basis& basis() const { return basis_; }
  const SplitRequest& request() const { return request_; }
  const support::Budget& budget() const { return budget_; }

  bool feasible() const { return feasible_; }
  const std::vector<std::int32_t>& rooms() const { return rooms_; }
  const std::vector<Level>& levels() const { return levels_; }

  /// Equations give all the powers from this level on.
  std::size_t forced_from() const { return forced_from_; }

  /// The levels' windows cover the coefficients below this.
  std::int64_t tested_to() const { return tested_to_; }

  std::uint64_t target_degree() const { return target_degree_; }

  /// The width of the words that hold coefficients: 16, 32, or 0 if none are computed.
  int lane_bits() const { return lane_bits_; }

  /// How many coefficients may be read; a multiple of 64.
  std::int64_t length() const { return length_; }

  /// Whether B's coefficients fit in lanes, as A's do.
  bool tests_cofactor() const { return tests_cofactor_; }

  /// Whether the lanes alone decide a split, given the target's value at 1. Otherwise they only
  /// prune, and confirm() decides.
  bool lanes_decide() const { return lanes_decide_; }
  std::uint64_t target_value() const { return target_value_; }

  /// Exactly: whether A is a die, and B too if it is to be one.
  bool confirm(const std::int32_t* powers) const;

  /// What a walker holds, for each factor on its path and in all on a typical path.
  std::uint64_t bytes_per_layer() const;
  Integer bytes_per_walker() const;

 private:
  std::vector<Interval> exponent_ranges() const;
  void compile_levels();
  void choose_lanes();
  void place_windows();

  const Basis& basis_;
  SplitRequest request_;
  const support::Budget& budget_;
  std::uint64_t target_degree_;
  bool feasible_ = true;
  std::vector<std::int32_t> rooms_;
  std::vector<Level> levels_;
  std::size_t forced_from_ = 0;
  std::int64_t tested_to_ = 1;
  int lane_bits_ = 0;
  std::int64_t length_ = 0;
  bool tests_cofactor_ = false;
  bool lanes_decide_ = false;
  std::uint64_t target_value_ = 0;
};

/// How often `prime` divides `number`.
std::int64_t valuation(const Integer& number, std::uint64_t prime);

}  // namespace cyclodice::search
