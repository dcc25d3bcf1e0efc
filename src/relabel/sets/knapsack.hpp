// Counts the multisets of candidates without listing them. It takes one candidate at a time, and
// keeps, for each remainder of the target, the number of ways to reach it. With many dice there are
// far fewer remainders than solutions.
#pragma once

#include "relabel/sets/candidates.hpp"
#include "search/search.hpp"

namespace cyclodice::relabel {

/// Empty if a remainder doesn't fit in 128 bits. It gives up if its table outgrows the budget, or a
/// count 128 bits.
search::Shortcut make_knapsack(const Question& question, const Candidates& candidates,
                               const support::Budget& budget);

}  // namespace cyclodice::relabel
