// What the parser says about bad dice, and about those that other tools read in different ways.
// Each function throws NotationError. The Scanner stands at the text that is wrong, and `term` is
// the dice read so far.
#pragma once

#include <cstddef>

#include "notation/syntax/scanner.hpp"
#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation::mistake {

[[noreturn]] void bad_sides(const Scanner& in, std::size_t dice_begin);
[[noreturn]] void unknown_modifier(const Scanner& in, const Syntax& term);

/// d6!=6
[[noreturn]] void bang_equals(const Scanner& in, const Syntax& term);

/// d6!> 5 and d6!>n
[[noreturn]] void loose_test(const Scanner& in, const Syntax& term);

/// 2d6ro and 5d6cs >= 5
[[noreturn]] void missing_test(const Scanner& in, const Syntax& term);

/// d6!>3.5
[[noreturn]] void fractional_operand(const Source& source, Span operand);

}  // namespace cyclodice::notation::mistake
