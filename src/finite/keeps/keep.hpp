// Keeping some of the dice of a pool by rank. The work goes face by face, never roll by roll.
#pragma once

#include <vector>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// With the dice sorted from highest to lowest: pass over `skip`, then keep `keep`. Neither is
/// negative, and ranks past the end of the pool are left out. Of n dice, the k highest are {0, k},
/// the k lowest {n - k, k}, and the k-th highest is {k - 1, 1}.
struct Ranks {
  Integer skip;
  Integer keep;
};

/// The sum of the kept dice; 0 if none is kept. The pool may mix different dice.
WaysTable kept_sum(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget);

/// The mean of kept_sum(), without its table and far faster.
Rational kept_mean(const std::vector<Dice>& pool, const Ranks& ranks, const Budget& budget);

}  // namespace cyclodice::finite
