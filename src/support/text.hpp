// Unicode, from utf8proc, and the encodings that files come in, from iconv.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cyclodice::support {

/// Stands for bytes that are not a character.
inline constexpr char32_t bad_byte = 0xFFFD;

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes; 0 at the end of the text.
};

Character character_at(std::string_view utf8, std::size_t offset);
void append_utf8(std::string& text, char32_t code);

/// Removes the first character of `utf8`, and returns it.
char32_t take_character(std::string_view& utf8);

bool is_alphabetic(char32_t code);
bool is_combining_mark(char32_t code);
std::size_t terminal_columns(char32_t code);

/// The small letter whose capital is `code`, or else `code`: İ stays, as the capital of i is I.
char32_t small_letter(char32_t code);

/// A key that is the same for ß and SS, for ς and Σ, and for é in one character or two.
std::string case_folded(std::string_view utf8);

inline constexpr std::string_view assumed_encoding = "Windows-1252";

/// "UTF-8", "UTF-16LE", "UTF-16BE" or, for all other bytes, assumed_encoding.
std::string_view encoding_of(std::string_view bytes);

/// From encoding_of(bytes), with bad_byte for what is no character in UTF-16 or Windows-1252.
/// Throws FileError if the system can't convert from that encoding.
std::string to_utf8(std::string_view bytes);

}  // namespace cyclodice::support
