// Numbers, names, calls and brackets, and the bookkeeping of nodes.
#include <algorithm>
#include <set>
#include <utility>

#include "notation/characters.hpp"
#include "notation/syntax/mistakes.hpp"
#include "notation/syntax/parser.hpp"
#include "notation/syntax/vocabulary.hpp"
#include "support/text.hpp"

namespace cyclodice::notation {
namespace {

// The node, and the value or the roll that it will become.
constexpr std::size_t bytes_per_node = 400;
constexpr std::size_t nodes_between_checks = 1024;

/// Whether `part` lies a level below `whole`. Dice and their brackets are one level, and
/// plain dice such as 4d6kh3 are none. floor(d6/2) is one, as its other spelling d6/2 is.
bool adds_level(const Syntax& whole, const Syntax& part) {
  const bool is_dice = whole.kind == SyntaxKind::dice;
  if (part.kind == SyntaxKind::number) return !is_dice && whole.kind != SyntaxKind::modifier;
  if (is_dice) return precedence_of(part.kind) != Precedence::part_of_dice;
  return !part.implicit || whole.kind != SyntaxKind::call || whole.function->divide == nullptr;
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
  const std::size_t begin = in_.position();
  return make_number(in_.number(), begin);
}

SyntaxPtr Parser::make_number(std::string digits, std::size_t begin) {
  SyntaxPtr node = make(SyntaxKind::number, begin);
  node->text = std::move(digits);
  return node;
}

SyntaxPtr Parser::bracketed(bool in_dice) {
  const std::size_t begin = in_.position();
  open_bracket();
  SyntaxPtr node = in_dice ? nested() : expression();
  close_bracket(')', begin, *node);
  node->span = in_.since(begin);
  return node;
}

SyntaxPtr Parser::named() {
  const Scanner at_name = in_;
  std::string name = in_.word();
  if (is_keyword(name)) mistake::missing_operand(at_name);
  if (in_.skip_space() == '(' && (!type_of(name) || find_builtin(name) != nullptr)) {
    return call(name, at_name.position());
  }
  if (!type_of(name)) name = intended_name(at_name);
  const Binding* binding = binding_of(name);
  SyntaxPtr node = make(binding != nullptr ? SyntaxKind::bound_name : SyntaxKind::defined_name,
                        at_name.position());
  if (binding != nullptr) node->binding = binding->number;
  node->type = *type_of(name);
  node->text = std::move(name);
  return node;
}

SyntaxPtr Parser::call(const std::string& name, std::size_t begin) {
  const Builtin* function = find_builtin(name);
  if (function == nullptr) mistake::unknown_function(in_.source(), in_.since(begin));
  SyntaxPtr node = make(SyntaxKind::call, begin);
  node->function = function;
  read_list(*node, ')');
  const std::size_t least = function->parameters.size();
  if (function->parameters.back().repeats ? node->parts.size() < least
                                          : node->parts.size() != least) {
    mistake::argument_count(in_.source(), *node);
  }
  node->type = function->result.value_or(node->type);
  return node->is_roll() && function->divide != nullptr ? as_quotient(std::move(node))
                                                        : std::move(node);
}

// floor(d6/2) and d6/2 are one tree.
SyntaxPtr Parser::as_quotient(SyntaxPtr call) const {
  if (!call->parts[0]->implicit) mistake::nothing_to_round(in_.source(), *call);
  SyntaxPtr quotient = std::move(call->parts[0]);
  quotient->function = call->function;
  quotient->implicit = false;
  quotient->span = call->span;
  return quotient;
}

const Parser::Binding* Parser::binding_of(const std::string& name) const {
  const auto found = bound_.find(name);
  return found == bound_.end() || found->second.empty() ? nullptr : &found->second.back();
}

std::optional<ValueType> Parser::type_of(const std::string& name) const {
  if (const Binding* binding = binding_of(name)) return binding->type;
  if (const auto found = defs_.find(name); found != defs_.end()) return found->second;
  if (const auto found = earlier_.find(name); found != earlier_.end()) return found->second->type();
  return {};
}

// Small letters lose some spellings: ΟΔΟΣ gives οδοσ for οδος, and MASSE may be maße. Names are not
// kept case-folded, as masse is another word.
std::string Parser::intended_name(const Scanner& at_name) const {
  std::vector<std::string> names;
  for (const auto& [name, definition] : earlier_) names.push_back(name);
  for (const auto& [name, type] : defs_) names.push_back(name);
  for (const auto& [name, bindings] : bound_) {
    if (!bindings.empty()) names.push_back(name);
  }
  const std::string key = support::case_folded(Scanner(at_name).word());
  std::set<std::string> alike;
  for (const std::string& name : names) {
    if (support::case_folded(name) == key) alike.insert(name);
  }
  if (alike.size() != 1) mistake::unknown_name(at_name, names);
  return *alike.begin();
}

void Parser::open_bracket() {
  if (++open_brackets_ > max_nesting) mistake::too_deep(in_);
  in_.advance();
}

void Parser::close_bracket(char32_t closing, std::size_t opened_at, const Syntax& before) {
  if (!in_.accept(closing)) mistake::unclosed(in_, opened_at, before);
  --open_brackets_;
}

// Arguments, of which there may be none, or faces.
void Parser::read_list(Syntax& whole, char32_t closing) {
  const std::size_t opened_at = in_.position();
  const bool is_call = whole.kind == SyntaxKind::call;
  open_bracket();
  for (bool more = !is_call || in_.skip_space() != closing; more; more = in_.accept(',')) {
    attach(whole, is_call ? nested() : face_entry());
  }
  close_bracket(closing, opened_at, whole.parts.empty() ? whole : *whole.parts.back());
  whole.span = in_.since(whole.span.begin);
}

void Parser::skip_labels() {
  while (in_.skip_space() == '[') {
    const Scanner at_label = in_;
    do {
      in_.advance();
      const char32_t code = in_.peek();
      if (code == '[' || code == Scanner::end_of_text || is_line_break(code)) {
        at_label.fail("this label is never closed",
                      "Write it like `2d6[fire]`, with no brackets inside.");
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
  if (part->is_roll()) whole.type = ValueType::roll;
  whole.span.end = std::max(whole.span.end, part->span.end);
  whole.parts.push_back(std::move(part));
}

}  // namespace cyclodice::notation
