#include "report/quoting.hpp"

#include <algorithm>

namespace cyclodice::cli {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";
constexpr std::int64_t kLargestJsonInteger = std::int64_t{1} << 53;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

bool is_control_byte(char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F; }

// The length of the multi-byte character that `text` starts with, or 0 if XML would refuse it.
std::size_t multibyte_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  const bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return overlong || reserved || code > 0x10FFFF ? 0 : length;
}

// Copies `text` as valid UTF-8, with each ASCII character replaced by escape(character).
template <typename Escape>
std::string escaped_text(std::string_view text, Escape escape) {
  std::string result;
  while (!text.empty()) {
    std::size_t length = 1;
    if (static_cast<unsigned char>(text.front()) < 0x80) {
      result += escape(text.front());
    } else {
      length = multibyte_length(text);
      result += length != 0 ? text.substr(0, length) : kReplacementCharacter;
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string visible_character(char character) {
  return is_control_byte(character) ? std::string(kReplacementCharacter) : std::string{character};
}

bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string json_string(std::string_view text) {
  const auto escape = [](char character) -> std::string {
    constexpr std::string_view kHex = "0123456789abcdef";
    if (character == '"' || character == '\\') return {'\\', character};
    if (!is_control_byte(character)) return {character};
    return {'\\', 'u', '0', '0', kHex[character / 16], kHex[character % 16]};
  };
  return '"' + escaped_text(text, escape) + '"';
}

std::string json_integer(std::int64_t value) {
  const bool safe = value >= -kLargestJsonInteger && value <= kLargestJsonInteger;
  return safe ? std::to_string(value) : '"' + std::to_string(value) + '"';
}

std::string json_integer(const Integer& value) {
  return value.fits_slong_p() ? json_integer(std::int64_t{value.get_si()})
                              : '"' + value.get_str() + '"';
}

std::string csv_field(std::string_view text) {
  std::string field = escaped_text(
      text, [](char character) { return std::string(character == '"' ? 2 : 1, character); });
  if (starts_formula(text)) field.insert(0, "'");
  // Spreadsheets in many countries split at semicolons.
  return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_expression(std::string_view expression) {
  return starts_formula(expression) ? csv_field("(" + std::string(expression) + ")")
                                    : csv_field(expression);
}

std::string xml_text(std::string_view text) {
  return escaped_text(text, [](char character) -> std::string {
    switch (character) {
      case '&': return "&amp;";
      case '<': return "&lt;";
      case '>': return "&gt;";
      case '"': return "&quot;";
      default: return visible_character(character);
    }
  });
}

std::string latex_text(std::string_view text) {
  return escaped_text(text, [](char character) -> std::string {
    if (std::string_view("#$%&_{}").find(character) != std::string_view::npos) {
      return {'\\', character};
    }
    switch (character) {
      case '\\': return "\\textbackslash{}";
      case '^': return "\\textasciicircum{}";
      case '~': return "\\textasciitilde{}";
      case '<': return "\\textless{}";
      case '>': return "\\textgreater{}";
      default: return {is_control_byte(character) ? ' ' : character};
    }
  });
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongestQuote = 200;
  return '"' + escaped_text(cut_to_width(text, kLongestQuote), visible_character) + '"';
}

std::size_t text_width(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), continues_character);
}

std::string cut_to_width(std::string_view text, std::size_t width) {
  if (text_width(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (std::size_t kept = 0; kept + 3 < width; ++kept) {
    for (++end; continues_character(text[end]);) ++end;
  }
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace cyclodice::cli
