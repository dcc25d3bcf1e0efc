// The rules that need a whole tree: where `given` may stand, what a query may mention, and which
// operands can't be rolled. It also finds what makes a let cheap, and what deserves a hint.
#pragma once

#include <string>
#include <vector>

#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation {

/// Sets Syntax::use and Syntax::invariant, and returns the hints. Throws NotationError.
std::vector<std::string> check(Statement& statement, const Source& source);

}  // namespace cyclodice::notation
