// Sums of independent rolls as whole tables: picks among recurrences, products of polynomials and
// sparse addition.
#pragma once

#include <vector>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// The sum of all the dice; 0 if there are none. Give the whole sum in one call, with the counts
/// unexpanded: equal dice are merged, and the method depends on all the terms together.
WaysTable sum(const std::vector<Dice>& terms, const Budget& budget);

}  // namespace cyclodice::finite
