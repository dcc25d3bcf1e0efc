// Numbers, names, calls and brackets, and the bookkeeping of nodes.
#include <algorithm>
#include <utility>

#include "notation/characters.hpp"
#include "notation/syntax/mistakes.hpp"
#include "notation/syntax/parser.hpp"
#include "notation/syntax/vocabulary.hpp"

namespace cyclodice::notation {
namespace {

// The node, and the value or the roll that it will become.
constexpr std::size_t bytes_per_node = 400;
constexpr std::size_t nodes_between_checks = 1024;

/// Whether `part` lies a level below `whole`. Dice and their brackets are one level, and
/// plain dice such as 4d6kh3 are none. floor(d6/2) is one, as its other spelling d6/2 is.
bool adds_level(const Syntax& whole, const Syntax& part) {
  if (whole.kind == SyntaxKind::dice) return part.kind != SyntaxKind::number && part.kind < SyntaxKind::no_count;
  if (whole.kind == SyntaxKind::call && part.implicit) {
    return whole.function != Function::floor && whole.function != Function::ceil;
  }
  return whole.kind != SyntaxKind::modifier || part.kind != SyntaxKind::number;
}

}  // namespace

SyntaxPtr Parser::atom() {
  SyntaxPtr node;
  if (at_dice(false)) {
    node = dice(make(SyntaxKind::no_count, in_.position()));
  } else if (is_letter(in_.peek())) {
    node = named();
  } else {
    node = in_.peek() == '(' ? bracketed(false) : number();
    in_.skip_space();
    if (at_dice(true) && !in_.after_line_break()) node = dice(std::move(node));
  }
  skip_labels();
  return node;
}

SyntaxPtr Parser::number() {
  if (!in_.at_number()) mistake::missing_operand(in_);
  SyntaxPtr node = make(SyntaxKind::number, in_.position());
  node->text = in_.number();
  node->span = in_.since(node->span.begin);
  return node;
}

SyntaxPtr Parser::bracketed(bool in_dice) {
  const std::size_t begin = in_.position();
  open_bracket();
  SyntaxPtr node = in_dice ? nested() : expression();
  if (in_.peek() != ')') mistake::unclosed(in_, begin, *node);
  close_bracket();
  node->span = in_.since(begin);
  return node;
}

SyntaxPtr Parser::named() {
  const Scanner at_name = in_;
  std::string name = in_.word();
  if (is_keyword(name)) mistake::missing_operand(at_name);
  const std::optional<bool> is_roll = name_is_roll(name);
  if (in_.skip_space() == '(' && (!is_roll || find_function(name) != nullptr)) {
    return call(name, at_name.position());
  }
  if (!is_roll) mistake::unknown_name(at_name, all_names());

  SyntaxPtr node = make(SyntaxKind::defined_name, at_name.position());
  if (const auto found = bound_.find(name); found != bound_.end() && !found->second.empty()) {
    node->kind = SyntaxKind::bound_name;
    node->binding = found->second.back().number;
  }
  node->is_roll = *is_roll;
  node->text = std::move(name);
  return node;
}

SyntaxPtr Parser::call(const std::string& name, std::size_t begin) {
  const Signature* signature = find_function(name);
  if (signature == nullptr) mistake::unknown_function(in_.source(), in_.since(begin));
  SyntaxPtr node = make(SyntaxKind::call, begin);
  node->function = signature->function;
  const std::size_t opened_at = in_.position();
  open_bracket();
  if (in_.skip_space() != ')') {
    do {
      attach(*node, nested());
    } while (in_.accept(','));
    if (in_.peek() != ')') mistake::unclosed(in_, opened_at, *node->parts.back());
  }
  close_bracket();
  node->span = in_.since(begin);

  const std::size_t count = node->parts.size();
  if (count < signature->least_arguments ||
      (count > signature->least_arguments && !signature->takes_more)) {
    mistake::argument_count(in_.source(), *node);
  }
  switch (node->function) {
    case Function::floor:
    case Function::ceil: return node->is_roll ? rounded(std::move(node)) : std::move(node);
    case Function::explode:
    case Function::highest:
    case Function::lowest:
    case Function::nth: node->is_roll = true; break;
    default: node->is_roll = node->is_roll && !is_query(node->function);
  }
  return node;
}

// floor(d6/2) and d6/2 are one tree.
SyntaxPtr Parser::rounded(SyntaxPtr whole) const {
  if (!whole->parts[0]->implicit) mistake::nothing_to_round(in_.source(), *whole);
  SyntaxPtr quotient = std::move(whole->parts[0]);
  quotient->kind = whole->function == Function::ceil ? SyntaxKind::ceil_divide : SyntaxKind::floor_divide;
  quotient->implicit = false;
  quotient->span = whole->span;
  return quotient;
}

std::optional<bool> Parser::name_is_roll(const std::string& name) const {
  if (const auto found = bound_.find(name); found != bound_.end() && !found->second.empty()) {
    return found->second.back().is_roll;
  }
  if (const auto found = defs_.find(name); found != defs_.end()) return found->second;
  return known_.is_roll(name);
}

std::vector<std::string> Parser::all_names() const {
  std::vector<std::string> names = known_.all();
  for (const auto& [name, is_roll] : defs_) names.push_back(name);
  for (const auto& [name, bindings] : bound_) {
    if (!bindings.empty()) names.push_back(name);
  }
  return names;
}

void Parser::open_bracket() {
  if (++open_brackets_ > max_nesting) mistake::too_deep(in_);
  in_.advance();
}

void Parser::close_bracket() {
  --open_brackets_;
  in_.advance();
}

void Parser::skip_labels() {
  while (in_.skip_space() == '[') {
    const Scanner at_label = in_;
    do {
      in_.advance();
      const char32_t code = in_.peek();
      if (code == '[' || code == Scanner::end_of_text || is_line_break(code)) {
        mistake::open_label(at_label);
      }
    } while (!in_.accept(']'));
  }
}

SyntaxPtr Parser::make(SyntaxKind kind, std::size_t begin) {
  if (++nodes_ % nodes_between_checks == 0) {
    budget_.check_interrupt();
    // The rest of the text is taken to be like its start, so that a refusal comes early.
    const std::size_t read = std::max(in_.position(), in_.source().text().size() / 16);
    budget_.require(Integer(nodes_) * bytes_per_node * in_.source().text().size() / read,
                    "an expression this long");
  }
  auto node = std::make_unique<Syntax>();
  node->kind = kind;
  node->span = in_.since(begin);
  return node;
}

void Parser::attach(Syntax& whole, SyntaxPtr part) {
  const std::size_t nesting = part->nesting + (adds_level(whole, *part) ? 1U : 0U);
  if (nesting > max_nesting) mistake::too_deep(in_);
  whole.nesting = std::max(whole.nesting, static_cast<std::uint16_t>(nesting));
  whole.is_roll = whole.is_roll || part->is_roll;
  whole.span.end = std::max(whole.span.end, part->span.end);
  whole.parts.push_back(std::move(part));
}

}  // namespace cyclodice::notation
