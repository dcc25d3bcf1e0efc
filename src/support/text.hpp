// Characters and encodings: everything that turns what people save or paste into plain text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cyclodice::support {

/// Stands for a byte that is not part of any UTF-8 character.
inline constexpr char32_t bad_byte = 0xFFFD;

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes; 0 at the end of the text.
};

Character character_at(std::string_view utf8, std::size_t offset);
void append_utf8(std::string& text, char32_t code);

/// Lower case, with look-alikes replaced: '-' for a minus sign, ' ' for a no-break space.
char32_t fold(char32_t code);
std::string fold(std::string_view utf8);

// These take folded characters.
bool is_letter(char32_t code);
inline bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
inline bool is_line_break(char32_t code) { return code == '\n' || code == '\r'; }

/// Throws LimitError if `text` is longer than max_text_size. `what` is "expression" or "file".
void require_readable_size(std::string_view text, std::string_view what);

/// A file's contents in UTF-8, with no byte-order mark and '\n' for each line break. It may be in
/// UTF-8, UTF-16 or Windows-1252. Throws NotationError if it is not text, LimitError if too long.
std::string decode_file(std::string_view bytes);

}  // namespace cyclodice::support
