#include "support/text.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "cyclodice/errors.hpp"

namespace cyclodice::support {
namespace {

const std::uint8_t* octets(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

bool in_categories(char32_t code, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(static_cast<std::int32_t>(code));
  return category >= first && category <= last;
}

}  // namespace

Character character_at(std::string_view utf8, std::size_t offset) {
  if (offset >= utf8.size()) return {};
  if (octets(utf8)[offset] < 0x80) return {octets(utf8)[offset], 1};
  std::int32_t code = 0;
  const auto size = utf8proc_iterate(octets(utf8) + offset, std::ssize(utf8.substr(offset)), &code);
  if (size < 0) return {bad_byte, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

char32_t take_character(std::string_view& utf8) {
  const Character first = character_at(utf8, 0);
  utf8.remove_prefix(first.size);
  return first.code;
}

void append_utf8(std::string& text, char32_t code) {
  std::array<std::uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<std::int32_t>(code), bytes.data());
  std::for_each_n(bytes.begin(), size, [&](std::uint8_t byte) { text += static_cast<char>(byte); });
}

bool is_alphabetic(char32_t code) {
  return in_categories(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_combining_mark(char32_t code) {
  return in_categories(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MC);
}

std::size_t terminal_columns(char32_t code) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<std::int32_t>(code)));
}

char32_t small_letter(char32_t code) {
  const auto letter = static_cast<std::int32_t>(code);
  const std::int32_t small = utf8proc_tolower(letter);
  return static_cast<char32_t>(utf8proc_toupper(small) == letter ? small : letter);
}

std::string case_folded(std::string_view utf8) {
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
  std::uint8_t* folded = nullptr;
  if (utf8proc_map(octets(utf8), std::ssize(utf8), &folded, options) < 0) return std::string(utf8);
  const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(folded, std::free);
  return reinterpret_cast<const char*>(folded);
}

std::string_view encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  // UTF-16 with no mark gives itself away by the zero half of each digit and line break.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < bytes.size(); ++at) zeros[at % 2] += bytes[at] == '\0' ? 1U : 0U;
  if (bytes.size() % 2 == 0 && std::max(zeros[0], zeros[1]) > bytes.size() / 4) {
    return zeros[0] > zeros[1] ? "UTF-16BE" : "UTF-16LE";
  }
  if (bytes.starts_with("\uFEFF")) return "UTF-8";
  for (Character next; !bytes.empty(); bytes.remove_prefix(next.size)) {
    next = character_at(bytes, 0);
    if (next.code == bad_byte && next.size == 1) return assumed_encoding;
  }
  return "UTF-8";
}

std::string to_utf8(std::string_view bytes) {
  const std::string encoding(encoding_of(bytes));
  if (encoding == "UTF-8") return std::string(bytes);
  std::string text(3 * bytes.size(), '\0');  // no byte becomes more than three
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw FileError("this system can't read " + encoding + "; save the file as UTF-8");
  }
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  while (iconv(converter, &from, &unread, &to, &room) != 0 && unread > 0) {
    const std::size_t unit = encoding == assumed_encoding || unread == 1 ? 1 : 2;
    from += unit;
    unread -= unit;
    to = std::copy_n("\uFFFD", 3, to);
    room -= 3;
  }
  iconv_close(converter);
  return text.substr(0, text.size() - room);
}

}  // namespace cyclodice::support
