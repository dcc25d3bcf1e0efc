// Rolls as tables for people: side by side, with percentages and bars that fit the screen.
#pragma once

#include <vector>

#include "report/page.hpp"
#include "report/results.hpp"

namespace cyclodice::report {

/// There must be at least one roll.
void write_text_tables(const EvalResult& result, const std::vector<const Evaluated*>& rolls,
                       const Page& page);

}  // namespace cyclodice::report
