// Writes a syntax tree as text that parses back to the same tree.
#pragma once

#include <string>

#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation {

std::string print(const Statement& statement);

}  // namespace cyclodice::notation
