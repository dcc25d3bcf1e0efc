// Short ways to ask the notation something.
#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <map>
#include <string>

#include "cyclodice/notation.hpp"
#include "cyclodice/table.hpp"
#include "support/int64.hpp"

namespace cyclodice::testing {

inline std::map<Rational, Rational> chances_of(const Value& value) {
  if (const auto* number = std::get_if<Rational>(&value)) return {{*number, 1}};
  std::map<Rational, Rational> chances;
  Table table(std::get<Roll>(value));
  for (Outcome row; table.next(row);) chances[for_gmp(row.value)] = ratio(row.ways, table.total());
  return chances;
}

/// A number as "7/2", and a roll as "{1: 1/2, 2: 1/2}".
inline std::string shown(const Value& value) {
  if (const auto* number = std::get_if<Rational>(&value)) return number->get_str();
  std::string text;
  for (const auto& [outcome, chance] : chances_of(value)) {
    text += (text.empty() ? "{" : ", ") + outcome.get_str() + ": " + chance.get_str();
  }
  return text + "}";
}

inline std::string value_of(const std::string& text) { return shown(evaluate(text)); }
inline std::string echo_of(const std::string& text) { return Scope().run(text)->expression; }

/// Checks that `action` throws `Expected`, and that its message has each of `parts`.
template <class Expected, class Action>
void check_throws(const Action& action, std::initializer_list<const char*> parts) {
  try {
    action();
    FAIL_CHECK("nothing was thrown");
  } catch (const Expected& error) {
    const std::string message = error.what();
    for (const std::string part : parts) {
      CHECK_MESSAGE(message.find(part) != std::string::npos, "no \"", part, "\" in: ", message);
    }
  }
}

template <class Expected = NotationError>
void check_refused(const std::string& text, std::initializer_list<const char*> parts) {
  INFO(text.substr(0, 100));
  check_throws<Expected>([&] { evaluate(text); }, parts);
}

inline std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
    bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
  }
  return bytes;
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace cyclodice::testing
