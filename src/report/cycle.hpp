// Finds non-transitive cycles among rolls.
#pragma once

#include <cstddef>
#include <vector>

namespace cyclodice::report {

/// beats[a][b] says whether roll a beats roll b.
using Beats = std::vector<std::vector<bool>>;

/// Rolls of which each beats the next and the last beats the first; none if there is no such cycle.
/// Among at most 12 rolls it is a longest one: Efron's four dice also hold a cycle of three.
std::vector<std::size_t> find_cycle(const Beats& beats);

}  // namespace cyclodice::report
