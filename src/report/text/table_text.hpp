// Rolls as tables for people: side by side, with percentages and bars that fit the terminal.
#pragma once

#include <vector>

#include "report/table_reader.hpp"

namespace cyclodice::cli {

void write_text_tables(const Invocation& call, const Questions& questions, const Tables& tables,
                       const std::vector<const Question*>& rolls);

}  // namespace cyclodice::cli
