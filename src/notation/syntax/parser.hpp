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

Precedence precedence_of(Kind kind);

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
  NodePtr expression(Precedence loosest = Precedence::open_ended);
  NodePtr nested(Precedence loosest = Precedence::open_ended);
  NodePtr operand(Precedence loosest);
  NodePtr prefixed(Kind kind, std::size_t begin);
  NodePtr choice(std::size_t begin);
  NodePtr let(std::size_t begin);
  std::optional<Kind> next_operator();
  NodePtr binary(Kind kind, NodePtr left);
  NodePtr chain(Kind kind, NodePtr first);
  std::string name_and_equals_sign(std::string_view example);
  void expect_word(std::string_view keyword, std::string_view example);

  // parse_atoms.cpp
  NodePtr atom();
  NodePtr number();
  NodePtr bracketed(bool in_dice);
  NodePtr named();
  NodePtr call(const std::string& name, std::size_t begin);
  NodePtr rounded(NodePtr whole) const;
  std::optional<bool> name_is_roll(const std::string& name) const;
  std::vector<std::string> all_names() const;
  void open_bracket();
  void close_bracket();
  void skip_labels();
  NodePtr make(Kind kind, std::size_t begin);
  void attach(Node& whole, NodePtr part);

  // parse_dice.cpp
  bool at_dice(bool after_count) const;
  NodePtr dice(NodePtr count);
  NodePtr sides(std::size_t dice_begin);
  NodePtr face_list();
  NodePtr face_entry();
  std::optional<Modifier> modifier_name(const Node& term);
  NodePtr modifier(const Node& term);
  NodePtr modifier_operand();
  bool at_roll(Scanner ahead) const;
  void read_test(const Node& term, Node& into);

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
