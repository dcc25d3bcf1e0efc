// The methods behind chain(), each under its own name, so that tests and benchmarks can compare
// them.
#pragma once

#include <vector>

#include "finite/ways_table.hpp"

namespace cyclodice::finite {

/// Evaluates the whole chain at roots of unity. For two or more links, of which the last can be
/// other than 0, and a result that is dense.
WaysTable chain_by_interpolation(const std::vector<WaysTable>& links, const Budget& budget);

/// Composes the two polynomials by halving. For a count with very many uneven outcomes.
WaysTable chain_by_composition(const WaysTable& count, const WaysTable& die, const Budget& budget);

/// Mixes the sums for each count. For few counts, or a sparse result.
WaysTable chain_by_counts(const WaysTable& count, const WaysTable& die, const Budget& budget);

}  // namespace cyclodice::finite
