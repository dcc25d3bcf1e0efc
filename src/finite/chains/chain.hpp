// Rolled counts, which are compositions of polynomials.
#pragma once

#include <vector>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// Rolls links[0], then sums that many of links[1], then that many of links[2], and so on:
/// ((d4)d6)d8 is {d4, d6, d8}. Only the last link may be negative. Give the whole chain in one
/// call, which is faster than link by link, and a fixed count as a link of its own: (100d6)d8 is
/// {100, d6, d8}.
WaysTable chain(const std::vector<WaysTable>& links, const Budget& budget);

}  // namespace cyclodice::finite
