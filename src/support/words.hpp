// Small pieces of English for messages and help.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cyclodice::support {

std::string lower_case(std::string_view text);

std::vector<std::string> texts_of(const auto& items, const auto& text_of) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.emplace_back(std::invoke(text_of, item));
  return texts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// There is always one more part than separators.
std::vector<std::string> split(std::string_view text, char separator);

/// Without the white space at its ends.
std::string_view trimmed(std::string_view text, std::string_view spaces = " \t\r\n");

/// "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

/// A whole number's digits as "46,080".
std::string with_commas(std::string digits);

/// Breaks lines at spaces so that they fit in `width`, if they can.
std::string wrapped(std::string_view text, std::size_t width);

/// The first candidate that the fewest insertions, deletions, changes and swaps make of `word`.
std::optional<std::string> fewest_edits_away(std::string_view word,
                                             const std::vector<std::string>& candidates,
                                             std::size_t most_edits);

/// The command or option that `word` is most likely a slip for, or the start of.
std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& candidates);

}  // namespace cyclodice::support
