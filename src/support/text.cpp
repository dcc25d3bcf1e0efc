#include "support/text.hpp"

#include <algorithm>
#include <array>

#include "cyclodice/notation.hpp"

namespace cyclodice::support {
namespace {

bool between(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

char32_t lower_case(char32_t code) {
  const bool latin = between(code, 'A', 'Z') || (between(code, 0xC0, 0xDE) && code != U'×');
  if (latin || between(code, U'Α', U'Ω') || between(code, U'А', U'Я')) return code + 0x20;
  if (between(code, U'Ѐ', U'Џ')) return code + 0x50;
  // In Latin Extended-A each capital is followed by its small letter.
  if (between(code, U'Ā', U'į') || between(code, U'Ŋ', U'ŷ')) return code | 1U;
  if (between(code, U'Ĺ', U'ň') || between(code, U'Ź', U'ž')) return code + code % 2;
  return code;
}

bool is_utf8(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const Character next = character_at(bytes, at);
    if (next.code == bad_byte && next.size == 1) return false;
    at += next.size;
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // The bytes 0x80 to 0x9F. All the others are their own code points.
  constexpr std::u32string_view extras = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  static_assert(extras.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_utf8(text, between(code, 0x80, 0x9F) ? extras[code - 0x80] : code);
  }
  return text;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return bad_byte;
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (between(code, 0xD800, 0xDBFF) && between(unit(at + 2), 0xDC00, 0xDFFF)) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    append_utf8(text, between(code, 0xD800, 0xDFFF) ? bad_byte : code);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true);
  // UTF-16 with no mark gives itself away by the zero half of each digit and line break.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < bytes.size(); ++at) zeros[at % 2] += bytes[at] == '\0' ? 1U : 0U;
  if (bytes.size() % 2 == 0 && std::max(zeros[0], zeros[1]) > bytes.size() / 4) {
    return from_utf16(bytes, zeros[0] > zeros[1]);
  }
  if (bytes.starts_with("\xEF\xBB\xBF") || is_utf8(bytes)) return std::string(bytes);
  return from_windows_1252(bytes);
}

}  // namespace

Character character_at(std::string_view utf8, std::size_t offset) {
  if (offset >= utf8.size()) return {};
  const char32_t lead = static_cast<unsigned char>(utf8[offset]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (!between(lead, 0xC2, 0xF4) || size > utf8.size() - offset) return {bad_byte, 1};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : utf8.substr(offset + 1, size - 1)) {
    const char32_t bits = static_cast<unsigned char>(byte);
    if (!between(bits, 0x80, 0xBF)) return {bad_byte, 1};
    code = code << 6U | (bits & 0x3FU);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  if (!between(code, least, 0x10FFFF) || between(code, 0xD800, 0xDFFF)) return {bad_byte, 1};
  return {code, size};
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> leads = {0, 0xC0, 0xE0, 0xF0};
  unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(leads[rest] | code >> (6 * rest));
  while (rest-- > 0) text += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
}

char32_t fold(char32_t code) {
  if (between(code, U'！', U'～')) code -= U'！' - U'!';  // full-width ASCII
  switch (code) {
    case U'−':
    case U'–':
    case U'‐':
    case U'‑': return '-';
    case U'×':
    case U'·':
    case U'⋅':
    case U'∗': return '*';
    case U'÷':
    case U'⁄': return '/';
    case U'⩾': return U'≥';
    case U'⩽': return U'≤';
    case '\t':
    case '\v':
    case '\f':
    case 0xA0:    // no-break space
    case 0x202F:  // narrow no-break space
    case 0x2060:  // word joiner
    case 0x3000:  // ideographic space
    case 0xFEFF:  // byte-order mark
      return ' ';
    default: return between(code, 0x2000, 0x200F) ? ' ' : lower_case(code);
  }
}

std::string fold(std::string_view utf8) {
  std::string folded;
  for (std::size_t at = 0; at < utf8.size();) {
    const Character next = character_at(utf8, at);
    append_utf8(folded, fold(next.code));
    at += next.size;
  }
  return folded;
}

bool is_letter(char32_t code) {
  if (code < 0x80) return between(code, 'a', 'z') || code == '_';
  return between(code, 0xC0, 0x24F) ||     // Latin with accents
         between(code, 0x386, 0x52F) ||    // Greek and Cyrillic
         between(code, 0x3041, 0x30FF) ||  // kana
         between(code, 0x4E00, 0x9FFF) ||  // Chinese characters
         between(code, 0xAC00, 0xD7A3);    // Hangul
}

void require_readable_size(std::string_view text, std::string_view what) {
  if (text.size() > max_text_size) {
    throw LimitError("the " + std::string(what) + " is longer than the limit of " +
                     std::to_string(max_text_size >> 20U) + " MiB");
  }
}

std::string decode_file(std::string_view bytes) {
  require_readable_size(bytes, "file");
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw NotationError("line 1: this is a workbook or an archive; save it as CSV or text", 1, 1);
  }
  const std::string utf8 = to_utf8(bytes);
  std::string_view rest = utf8;
  while (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // the end-of-file mark of DOS

  std::string text;
  std::size_t line = 1;
  char previous = 0;
  for (const char byte : rest) {
    if (byte == '\0') {
      throw NotationError(
          "line " + std::to_string(line) + ": a zero byte, so this is not text; save it as UTF-8",
          line, 1);
    }
    if (byte != '\n' || previous != '\r') {
      text += byte == '\r' ? '\n' : byte;
      if (text.back() == '\n') ++line;
    }
    previous = byte;
  }
  return text;
}

}  // namespace cyclodice::support
