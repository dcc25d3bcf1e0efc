// The search for the multisets of candidates that add up to the target. A path is a list of pairs,
// a candidate and how many dice show it, with the candidates in increasing order.
#pragma once

#include <memory>

#include "relabel/sets/candidates.hpp"
#include "search/walk.hpp"

namespace cyclodice::relabel {

/// With `witnesses`, the first pair is any candidate on one die, and the walk reports only the
/// first solution that completes it.
std::unique_ptr<search::Walker> make_set_walker(const Candidates& candidates, std::int64_t dice,
                                                bool witnesses);

}  // namespace cyclodice::relabel
