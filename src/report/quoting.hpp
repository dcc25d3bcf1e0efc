// Keeps users' text as text in each output format. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "cyclodice/numbers.hpp"

namespace cyclodice::cli {

/// With its quotes.
std::string json_string(std::string_view text);

/// A number, or a string past 2^53, where many JSON readers would round it.
std::string json_integer(std::int64_t value);
std::string json_integer(const Integer& value);

/// In quotes if it needs them. Text that a spreadsheet would run as a formula gets a leading
/// apostrophe, so write numbers without this.
std::string csv_field(std::string_view text);

/// A csv_field that still reads back as notation: "-2d6" is guarded as "(-2d6)".
std::string csv_expression(std::string_view expression);

std::string xml_text(std::string_view text);

/// For use in LaTeX's text mode.
std::string latex_text(std::string_view text);

/// For a message: in quotes, without control characters, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// In characters.
std::size_t text_width(std::string_view text);

/// `text` if it has at most `width` characters, else its start and "...".
std::string cut_to_width(std::string_view text, std::size_t width);

}  // namespace cyclodice::cli
