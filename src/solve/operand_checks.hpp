// Checks on operands. Bounds settle nearly all of them, and only the rest compute anything.
#pragma once

#include <string_view>

#include "cyclodice/roll.hpp"

namespace cyclodice::tree {

/// Throws InputError, "`rule`, but this ...", if `roll` can be below `least`.
void require_at_least(const Roll& roll, const Integer& least, std::string_view rule,
                      const Context& context);

/// Throws InputError unless `roll` is always 0 or 1.
void require_condition(const Roll& roll, const Context& context);

/// Whether `condition` can be 1.
bool is_possible(const Roll& condition, const Context& context);

}  // namespace cyclodice::tree
