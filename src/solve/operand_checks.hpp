// Checks on operands. Bounds settle nearly all of them, and only the rest compute anything.
#pragma once

#include <string>
#include <string_view>

#include "cyclodice/roll.hpp"

namespace cyclodice::solve {

/// Throws InputError, "`rule`, but this ...", if `roll` can be below `least`.
void require_at_least(const Roll& roll, const Integer& least, std::string_view rule,
                      const Context& context);

/// Throws InputError unless `roll` is always 0 or 1.
void require_condition(const Roll& roll, const Context& context);

/// The chance that `condition` is 1, after that check.
Rational chance_of(const Roll& condition, const Context& context);

/// Whether `condition` can be 1.
bool is_possible(const Roll& condition, const Context& context);

/// Throws LimitError if operands are used again and again until any probability is absurdly long.
void require_few_dice(const Roll& roll);

/// Throws the LimitError for a question about `subject` that no exact method answers.
[[noreturn]] void refuse_unbounded(const std::string& subject);

}  // namespace cyclodice::solve
