#include "notation/syntax/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "notation/characters.hpp"
#include "support/text.hpp"

namespace cyclodice::notation {
namespace {

// In the order of the enumerations.
constexpr std::array<std::string_view, 6> relation_spellings = {"==", "!=", "<", "<=", ">", ">="};
constexpr std::array<std::string_view, 9> modifier_spellings = {"kh", "kl", "dh", "dl", "ro",
                                                                "rr", "!",  "!!", "cs"};
constexpr std::array<Signature, 18> all_signatures = {{
    {Function::abs, "abs", 1, false, "abs(d6 - d6)"},
    {Function::ceil, "ceil", 1, false, "ceil(d6/2)"},
    {Function::explode, "explode", 2, false, "explode(d6, 2)"},
    {Function::floor, "floor", 1, false, "floor(d6/2)"},
    {Function::highest, "highest", 2, true, "highest(2, 2d6, d8)"},
    {Function::lowest, "lowest", 2, true, "lowest(2, 2d6, d8)"},
    {Function::max, "max", 2, true, "max(d20, d20)"},
    {Function::min, "min", 2, true, "min(d20, d20)"},
    {Function::nth, "nth", 2, true, "nth(2, 6d6)"},
    {Function::probability, "P", 1, false, "P(3d6 >= 15)"},
    {Function::central_moment, "central_moment", 2, false, "central_moment(3d6, 4)"},
    {Function::cumulant, "cumulant", 2, false, "cumulant(3d6, 4)"},
    {Function::mean, "mean", 1, false, "mean(3d6)"},
    {Function::median, "median", 1, false, "median(3d6)"},
    {Function::mode, "mode", 1, false, "mode(3d6)"},
    {Function::moment, "moment", 2, false, "moment(3d6, 2)"},
    {Function::quantile, "quantile", 2, false, "quantile(3d6, 9/10)"},
    {Function::variance, "var", 1, false, "var(3d6)"},
}};

constexpr std::array<std::string_view, 10> all_keywords = {"and", "def", "else", "given", "if",
                                                           "in",  "let", "not",  "or",    "then"};

constexpr std::array<std::pair<std::string_view, Function>, 17> other_tools_names = {{
    {"absolute", Function::abs},
    {"average", Function::mean},
    {"avg", Function::mean},
    {"ceiling", Function::ceil},
    {"chance", Function::probability},
    {"e", Function::mean},
    {"ev", Function::mean},
    {"expectation", Function::mean},
    {"int", Function::floor},
    {"maximum", Function::max},
    {"minimum", Function::min},
    {"percentile", Function::quantile},
    {"pr", Function::probability},
    {"prob", Function::probability},
    {"probability", Function::probability},
    {"round", Function::floor},
    {"variance", Function::variance},
}};

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t typing_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, old);
    std::swap(old, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Removes the front of `text` that consists of `allowed` characters, and returns it.
std::string_view take_run(std::string_view& text, std::string_view allowed) {
  const std::string_view run = text.substr(0, text.find_first_not_of(allowed));
  text.remove_prefix(run.size());
  return run;
}

}  // namespace

std::span<const Signature> signatures() { return all_signatures; }
std::span<const std::string_view> keyword_list() { return all_keywords; }

const Signature& signature_of(Function function) {
  return all_signatures[static_cast<std::size_t>(function)];
}

std::string_view spelling(Relation relation) {
  return relation_spellings[static_cast<std::size_t>(relation)];
}

std::string_view spelling(Modifier modifier) {
  return modifier_spellings[static_cast<std::size_t>(modifier)];
}

const Signature* find_function(std::string_view word) {
  for (const Signature& signature : all_signatures) {
    if (signature.name == (word == "p" ? "P" : word)) return &signature;
  }
  return nullptr;
}

std::optional<Modifier> find_modifier(std::string_view letters) {
  const auto* found = std::find(modifier_spellings.begin(), modifier_spellings.end(),
                                letters == "k" ? "kh" : letters);
  if (found == modifier_spellings.end()) return {};
  return static_cast<Modifier>(found - modifier_spellings.begin());
}

bool is_keyword(std::string_view word) {
  return std::find(all_keywords.begin(), all_keywords.end(), word) != all_keywords.end();
}

bool is_die_letter(char32_t code) {
  return code == 'd' || code == 'w' || code == U'к' || code == U'д';
}

bool reads_as_dice(std::string_view word) {
  constexpr std::string_view digits = "0123456789";
  const support::Character letter = support::character_at(word, 0);
  if (!is_die_letter(letter.code)) return false;
  if (word == "d") return true;
  if (word.starts_with("df")) {
    word.remove_prefix(2);
  } else {
    word.remove_prefix(letter.size);
    if (take_run(word, digits).empty()) return false;
  }
  while (!word.empty()) {
    // Ambiguous modifiers count too, so that they are refused as such.
    const bool ambiguous = word[0] == 'd' || word[0] == 'r' || word[0] == 'x';
    if (word.size() > 1 && find_modifier(word.substr(0, 2))) {
      word.remove_prefix(2);
    } else if (ambiguous || word[0] == 'k') {
      word.remove_prefix(1);
    } else {
      return false;
    }
    take_run(word, digits);
  }
  return true;
}

std::optional<std::string> objection_to_name(std::string_view word) {
  bool is_word = is_letter(support::character_at(word, 0).code);
  for (std::size_t at = 0; at < word.size();) {
    const support::Character next = support::character_at(word, at);
    is_word = is_word && continues_word(next.code);
    at += next.size;
  }
  const std::string start = "`" + printable(word) + "` can't be a name: ";
  if (!is_word) return start + "a name is a letter followed by letters, digits and _";
  if (is_keyword(word)) return start + "it is a keyword";
  if (reads_as_dice(word)) return start + "it reads as dice";
  return {};
}

std::string closest_word(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::size_t longest_compared = 40;
  std::string best;
  std::size_t least = word.size() < 3 ? 1 : word.size() < 6 ? 2 : 3;
  for (const std::string& candidate : known) {
    if (std::max(word.size(), candidate.size()) > longest_compared) continue;
    const std::size_t distance = typing_distance(word, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

const Signature* closest_function(std::string_view word) {
  std::vector<std::string> known;
  known.reserve(all_signatures.size() + other_tools_names.size());
  for (const Signature& signature : all_signatures) known.push_back(fold(signature.name));
  for (const auto& [name, function] : other_tools_names) known.emplace_back(name);
  const std::string best = closest_word(word, known);
  for (const auto& [name, function] : other_tools_names) {
    if (name == best) return &signature_of(function);
  }
  return find_function(best);
}

}  // namespace cyclodice::notation
