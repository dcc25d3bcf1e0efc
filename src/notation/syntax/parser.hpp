// Turns a statement into a syntax tree, by precedence climbing. It also decides which nodes are
// rolls, because that settles what a division means.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/syntax/scanner.hpp"
#include "notation/syntax/syntax.hpp"
#include "support/budget.hpp"

namespace cyclodice::notation {

/// From loosest to tightest.
enum class Precedence : std::uint8_t {
  open_ended,  ///< if and let
  given,
  logical_or,
  logical_and,
  logical_not,
  comparison,
  sum,
  product,
  negation,
  power,
  atom,
};

Precedence precedence_of(SyntaxKind kind);

inline Precedence tighter_than(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

/// The names defined before a statement.
struct KnownNames {
  /// Whether the name is a roll or a number; nothing if it is not defined.
  std::function<std::optional<bool>(const std::string&)> is_roll;
  std::function<std::vector<std::string>()> all;
};

class Parser {
 public:
  Parser(const Source& source, const KnownNames& known, const support::Budget& budget)
      : in_(source), known_(known), budget_(budget) {}

  /// Throws NotationError, or LimitError.
  Statement statement();

 private:
  struct Binding {
    std::uint16_t number;
    bool is_roll;
  };

  // parser.cpp
  Statement::Def def();
  SyntaxPtr expression(Precedence loosest = Precedence::open_ended);
  SyntaxPtr nested(Precedence loosest = Precedence::open_ended);
  SyntaxPtr operand(Precedence loosest);
  SyntaxPtr prefixed(SyntaxKind kind, std::size_t begin);
  SyntaxPtr choice(std::size_t begin);
  SyntaxPtr let(std::size_t begin);
  std::optional<SyntaxKind> next_operator();
  SyntaxPtr binary(SyntaxKind kind, SyntaxPtr left);
  SyntaxPtr chain(SyntaxKind kind, SyntaxPtr first);
  std::string name_and_equals_sign(std::string_view example);
  void expect_word(std::string_view keyword, std::string_view example);

  // parse_atoms.cpp
  SyntaxPtr atom();
  SyntaxPtr number();
  SyntaxPtr bracketed(bool in_dice);
  SyntaxPtr named();
  SyntaxPtr call(const std::string& name, std::size_t begin);
  SyntaxPtr rounded(SyntaxPtr whole) const;
  std::optional<bool> name_is_roll(const std::string& name) const;
  std::vector<std::string> all_names() const;
  void open_bracket();
  void close_bracket();
  void skip_labels();
  SyntaxPtr make(SyntaxKind kind, std::size_t begin);
  void attach(Syntax& whole, SyntaxPtr part);

  // parse_dice.cpp
  bool at_dice(bool after_count) const;
  SyntaxPtr dice(SyntaxPtr count);
  SyntaxPtr sides(std::size_t dice_begin);
  SyntaxPtr face_list();
  SyntaxPtr face_entry();
  std::optional<Modifier> modifier_name(const Syntax& term);
  SyntaxPtr modifier(const Syntax& term);
  SyntaxPtr modifier_operand();
  bool at_roll(Scanner ahead) const;
  void read_test(const Syntax& term, Syntax& into);

  Scanner in_;
  const KnownNames& known_;
  const support::Budget& budget_;
  std::map<std::string, bool> defs_;                   // whether each is a roll
  std::map<std::string, std::vector<Binding>> bound_;  // the innermost is last
  std::uint16_t open_lets_ = 0;
  std::size_t open_brackets_ = 0;
  std::size_t open_operations_ = 0;
  std::size_t nodes_ = 0;
};

}  // namespace cyclodice::notation
