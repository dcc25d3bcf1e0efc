#include "notation/syntax/printer.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "notation/syntax/parser.hpp"
#include "notation/syntax/vocabulary.hpp"

namespace cyclodice::notation {
namespace {

bool is_integer_literal(const Syntax& node) {
  return node.kind == SyntaxKind::number && node.text.find('.') == std::string::npos;
}

/// Spells out one node at a time, as text and parts that wait their turn, so it needs no recursion.
class Printer {
 public:
  void append(const Syntax& root, std::string& out) {
    pending_.push_back({{}, &root});
    while (!pending_.empty()) {
      const Piece piece = pending_.back();
      pending_.pop_back();
      out += piece.text;
      if (piece.node == nullptr) continue;
      const auto waiting = static_cast<std::ptrdiff_t>(pending_.size());
      write_bare(*piece.node);
      std::reverse(pending_.begin() + waiting, pending_.end());
    }
  }

 private:
  struct Piece {
    std::string_view text;
    const Syntax* node = nullptr;
  };

  void put(std::string_view text) { pending_.push_back({text}); }

  /// In brackets, if it is looser than `loosest`.
  void write(const Syntax& node, Precedence loosest = Precedence::open_ended) {
    const bool bracket = precedence_of(node.kind) < loosest;
    pending_.push_back({bracket ? "(" : "", &node});
    if (bracket) put(")");
  }

  void write_bare(const Syntax& node) {
    switch (node.kind) {
      case SyntaxKind::number:
      case SyntaxKind::defined_name:
      case SyntaxKind::bound_name: put(node.text); return;
      case SyntaxKind::dice: return write_dice(node);
      case SyntaxKind::call: return write_call(node);
      case SyntaxKind::power:
        write(node[0], Precedence::atom);
        return write_after("^", node[1], Precedence::negation);
      case SyntaxKind::negation: return write_after("-", node[0], Precedence::power);
      case SyntaxKind::product: return write_chain(node, "*", "/");
      case SyntaxKind::floor_divide: return write_quotient("floor(", node);
      case SyntaxKind::ceil_divide: return write_quotient("ceil(", node);
      case SyntaxKind::sum: return write_chain(node, " + ", " - ");
      case SyntaxKind::comparison: return write_comparison(node);
      case SyntaxKind::logical_not: return write_after("not ", node[0], Precedence::logical_not);
      case SyntaxKind::logical_and: return write_chain(node, " and ");
      case SyntaxKind::logical_or: return write_chain(node, " or ");
      case SyntaxKind::given: return write_chain(node, " given ");
      case SyntaxKind::choice:
        write_after("if ", node[0], Precedence::given);
        write_after(" then ", node[1], Precedence::given);
        return write_after(" else ", node[2]);
      case SyntaxKind::let:
        put("let ");
        put(node.text);
        write_after(" = ", node[0], Precedence::given);
        return write_after(" in ", node[1]);
      case SyntaxKind::no_count: return;
      case SyntaxKind::percentile: put("%"); return;
      case SyntaxKind::fudge: put("F"); return;
      case SyntaxKind::face_list: return write_faces(node);
      case SyntaxKind::range:
      case SyntaxKind::weighted:
        write(node[0], Precedence::given);
        return write_after(node.kind == SyntaxKind::range ? ".." : ":", node[1]);
      case SyntaxKind::modifier: return write_modifier(node);
    }
  }

  void write_after(std::string_view text, const Syntax& node,
                   Precedence loosest = Precedence::open_ended) {
    put(text);
    write(node, loosest);
  }

  void write_chain(const Syntax& node, std::string_view sign, std::string_view inverse_sign = {}) {
    for (const SyntaxPtr& part : node.parts) {
      if (part != node.parts.front()) put(part->inverse ? inverse_sign : sign);
      write(*part, tighter_than(precedence_of(node.kind)));
    }
  }

  void write_comparison(const Syntax& node) {
    write(node[0], Precedence::sum);
    put(" ");
    put(spelling(node.relation));
    write_after(" ", node[1], Precedence::sum);
  }

  void write_quotient(std::string_view opening, const Syntax& node) {
    write_after(opening, node[0], Precedence::product);
    write_after("/", node[1], Precedence::negation);
    put(")");
  }

  void write_list(const Syntax& node, std::string_view separator) {
    for (const SyntaxPtr& part : node.parts) {
      write_after(part == node.parts.front() ? "" : separator, *part);
    }
  }

  void write_call(const Syntax& node) {
    put(signature_of(node.function).name);
    put("(");
    write_list(node, ", ");
    put(")");
  }

  void write_faces(const Syntax& node) {
    const bool plain = std::all_of(node.parts.begin(), node.parts.end(), [](const SyntaxPtr& entry) {
      return (entry->kind == SyntaxKind::negation ? entry->parts[0] : entry)->kind == SyntaxKind::number;
    });
    put("{");
    write_list(node, plain ? "," : ", ");
    put("}");
  }

  void write_dice(const Syntax& node) {
    write_in_dice(node[0]);
    put("d");
    for (std::size_t i = 1; i < node.parts.size(); ++i) write_in_dice(node[i]);
  }

  void write_in_dice(const Syntax& node) {
    const bool bracket = node.kind < SyntaxKind::no_count && !is_integer_literal(node);
    write_after(bracket ? "(" : "", node);
    if (bracket) put(")");
  }

  void write_modifier(const Syntax& node) {
    put(spelling(node.modifier));
    if (node.parts.empty()) return;
    if (explodes(node.modifier) && node.relation == Relation::not_equal) {
      put("≠");  // d6!!=6 would be refused as ambiguous
    } else if (node.relation != Relation::equal || node[0].text.starts_with('-')) {
      put(spelling(node.relation));
    }
    write_in_dice(node[0]);
  }

  std::vector<Piece> pending_;  // the next is last
};

}  // namespace

std::string print(const Statement& statement) {
  std::string text;
  for (const Statement::Def& def : statement.defs) {
    text.append("def ").append(def.name).append(" = ");
    Printer().append(*def.value, text);
    text += "; ";
  }
  if (statement.expression) Printer().append(*statement.expression, text);
  return text;
}

}  // namespace cyclodice::notation
