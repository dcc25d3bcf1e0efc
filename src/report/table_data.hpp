// A roll's table for other programs: whole, exact, and written as it is computed.
#pragma once

#include <string>

#include "report/table_reader.hpp"

namespace cyclodice::cli {

/// Writes `,"total":...,"outcomes":[...]` into an open JSON object.
void write_json_outcomes(const Invocation& call, TableReader reader, Counting counting);

/// Writes a line for each outcome: `start`, then value, ways, total and probability, then `end`.
void write_csv_outcomes(const Invocation& call, TableReader reader, Counting counting,
                        const std::string& start, const std::string& end);

}  // namespace cyclodice::cli
