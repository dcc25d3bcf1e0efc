// The words of the notation, for the parser, the printer and suggestions alike.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation {

struct Signature {
  Function function;
  std::string_view name;
  std::size_t least_arguments;
  bool takes_more;
  std::string_view example;
};

std::span<const Signature> signatures();
const Signature& signature_of(Function function);
std::span<const std::string_view> keyword_list();

std::string_view spelling(Relation relation);
std::string_view spelling(Modifier modifier);

// All of these take folded text.

const Signature* find_function(std::string_view word);
std::optional<Modifier> find_modifier(std::string_view letters);
bool is_keyword(std::string_view word);

/// d, or its German or Russian counterpart.
bool is_die_letter(char32_t code);

/// As d, df, w6 and d20kh1 do, and dmg does not.
bool reads_as_dice(std::string_view word);

/// Why `word` can't be a name, or nothing if it can.
std::optional<std::string> objection_to_name(std::string_view word);

/// The one of `known` that `word` most likely misspells, or "".
std::string closest_word(std::string_view word, const std::vector<std::string>& known);

/// The function that `word` misspells or is another tool's name for, or null.
const Signature* closest_function(std::string_view word);

}  // namespace cyclodice::notation
