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

// Its methods, each under its own name, so that tests and benchmarks can compare them.

/// Evaluates the whole chain at roots of unity. For two or more links, of which the last can be
/// other than 0, and a result that is dense.
WaysTable chain_by_interpolation(const std::vector<WaysTable>& links, const Budget& budget);

/// Composes the two polynomials by halving. For a count with very many uneven outcomes.
WaysTable chain_by_composition(const WaysTable& count, const WaysTable& die, const Budget& budget);

/// Mixes the sums for each count. For few counts, or a sparse result.
WaysTable chain_by_counts(const WaysTable& count, const WaysTable& die, const Budget& budget);

}  // namespace cyclodice::finite
