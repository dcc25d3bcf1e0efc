// What the parser says about bad text. Each function works out what the writer probably meant and
// throws NotationError. Building the messages here also keeps the parser's stack frames small.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notation/syntax/scanner.hpp"
#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation::mistake {

/// What comes next, for "found ...".
std::string describe_next(const Scanner& in);

// A Scanner stands at the text that is wrong.

[[noreturn]] void expected(const Scanner& in, std::string_view wanted, std::string_view example);
[[noreturn]] void missing_operand(const Scanner& in);
[[noreturn]] void stray(const Scanner& in, const Syntax& before, std::string_view wanted);
[[noreturn]] void unclosed(const Scanner& in, std::size_t opened_at, const Syntax& before);
[[noreturn]] void open_label(const Scanner& in);
[[noreturn]] void second_expression(const Scanner& in);
[[noreturn]] void chained(const Scanner& in, const Syntax& first);
[[noreturn]] void unknown_name(const Scanner& in, const std::vector<std::string>& names);
[[noreturn]] void unknown_function(const Source& source, Span name);
[[noreturn]] void argument_count(const Source& source, const Syntax& call);
[[noreturn]] void nothing_to_round(const Source& source, const Syntax& call);

/// Throws LimitError.
[[noreturn]] void too_deep(const Scanner& in);

}  // namespace cyclodice::notation::mistake
