// Keeping and dropping need to know how many dice there are. This splits a pool into the cases,
// called hands, in which that is fixed, even where explosions make the number of dice unbounded.
#pragma once

#include <vector>

#include "pool/pool_node.hpp"
#include "roll/builders.hpp"

namespace cyclodice::tree {

struct Group {
  PoolDie die;
  Roll count;
};

struct Hand {
  Rational chance = 1;
  std::vector<Group> ranked = {};  ///< With constant counts.
  Integer skip = 0;                ///< From the highest of `ranked`.
  Integer keep = 0;
  std::vector<Group> extra = {};  ///< Kept as well, whatever they show.

  /// The ranked dice, for kept().
  std::vector<Copies> copies() const;
};

/// The hands of a pool whose form is `selected`.
std::vector<Hand> hands(const PoolNode& pool, Evaluator& evaluator);

/// The same pool with nothing selected at its root: one case for each set of kept values.
PoolPointer settled(const PoolNode& pool, Evaluator& evaluator);

/// For a group whose count has no greatest value: one hand for each way in which its `wanted`
/// highest (or lowest) dice can fall, or all of them where there are fewer. Only `chance` and
/// `ranked` are set.
std::vector<Hand> leading_dice(const Group& group, const Integer& wanted, bool highest,
                               Evaluator& evaluator);

}  // namespace cyclodice::tree
