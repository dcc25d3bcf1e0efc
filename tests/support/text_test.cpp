#include "support/text.hpp"

#include <doctest/doctest.h>

#include <string>

using namespace cyclodice::support;
using namespace std::string_literals;

TEST_CASE("every character is written and read back") {
  std::size_t wrong = 0;
  for (char32_t code = 0; code <= 0x10FFFF; code = code == 0xD7FF ? 0xE000 : code + 1) {
    std::string text;
    append_utf8(text, code);
    const Character read = character_at(text, 0);
    if (read.code != code || read.size != text.size()) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("bytes that are no character are passed one at a time") {
  // A stray tail, a long form, a surrogate, one past the last code point, and one cut short.
  for (const char* bytes : {"\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"}) {
    CHECK(character_at(bytes, 0).code == bad_byte);
    CHECK(character_at(bytes, 0).size == 1);
  }
  std::string_view text = "€\xFF";
  CHECK(take_character(text) == U'€');
  CHECK(take_character(text) == bad_byte);
  CHECK(character_at(text, 0).size == 0);
}

TEST_CASE("letters, marks and widths") {
  for (const char32_t code : U"aéΆשन骰"s) CHECK(is_alphabetic(code));
  for (const char32_t code : U"1_²×🎲\u0301"s) CHECK_FALSE(is_alphabetic(code));
  CHECK(is_combining_mark(0x301));
  CHECK(is_combining_mark(0x93E));
  CHECK_FALSE(is_combining_mark(U'é'));
  CHECK(terminal_columns(U'é') == 1);
  CHECK(terminal_columns(U'骰') == 2);
  CHECK(terminal_columns(0x301) == 0);
}

TEST_CASE("a capital becomes a small letter only if that has no other capital") {
  CHECK(small_letter(U'Ά') == U'ά');
  CHECK(small_letter(U'Ґ') == U'ґ');
  CHECK(small_letter(U'Σ') == U'σ');
  for (const char32_t code : U"ςßıİ\u212A1"s) CHECK(small_letter(code) == code);
}

TEST_CASE("spellings that differ in case or in composition have one key") {
  CHECK(case_folded("ΟΔΟΣ") == case_folded("οδος"));
  CHECK(case_folded("STRASSE") == case_folded("straße"));
  CHECK(case_folded("E\u0301") == case_folded("é"));
  CHECK(case_folded("e") != case_folded("é"));
  CHECK(case_folded("").empty());
}

TEST_CASE("the three encodings") {
  CHECK(encoding_of("") == "UTF-8");
  CHECK(to_utf8("é\uFFFD") == "é\uFFFD");
  CHECK(to_utf8("\uFEFFé\xFF") == "\uFEFFé\xFF");

  CHECK(encoding_of("\xE9") == assumed_encoding);
  CHECK(to_utf8("\xE9\x80\x9F\x80") == "é€Ÿ€");

  CHECK(to_utf8("\xFF\xFE\x3C\xD8\xB2\xDF") == "\uFEFF🎲");
  CHECK(to_utf8("\xFE\xFF\xD8\x3C\xDF\xB2") == "\uFEFF🎲");
  CHECK(to_utf8("1\0\n\0"s) == "1\n");
  CHECK(to_utf8("\0x\0\n"s) == "x\n");
}

TEST_CASE("what can't be converted is replaced, and the rest is still read") {
  CHECK(to_utf8("\x81\x8D\x8F\x90\x9D!") == "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD!");
  CHECK(to_utf8("\xFF\xFE\x3C\xD8x\0\xB2\xDFy\0"s) == "\uFEFF\uFFFDx\uFFFDy");
  CHECK(to_utf8("\xFF\xFEx\0\x3C\xD8y"s) == "\uFEFFx\uFFFD\uFFFD");
}
