// Hints on text that is valid, but that its writer may have meant another way.
#pragma once

#include <string>
#include <vector>

#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation {

/// Adds any hint on `node` itself, unless there are enough already. `lets` are those around it.
void add_hints(const Syntax& node, bool is_condition, const std::vector<Syntax*>& lets,
               const Source& source, std::vector<std::string>& hints);

}  // namespace cyclodice::notation
