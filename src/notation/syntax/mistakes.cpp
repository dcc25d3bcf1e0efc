#include "notation/syntax/mistakes.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "notation/characters.hpp"
#include "notation/syntax/vocabulary.hpp"
#include "support/text.hpp"

namespace cyclodice::notation::mistake {
namespace {

/// For a sign that means something in other languages.
std::string advice_on_sign(char32_t sign) {
  switch (sign) {
    case '&': return "Write `and`.";
    case '|': return "Write `or`, or `given` for a condition.";
    case '%': return "Write 25% as `0.25`, and a remainder as `let r = d20 in r - 3*(r/3)`.";
    case '@': return "For the second highest of four dice, write `nth(2, 4d6)`.";
    case '?': return "Write `if ... then ... else ...`.";
    case '{': return "Write faces as `d{1,2,2,3}`, and a mixed pool as `highest(1, d6, d8)`.";
    case U'—': return "For minus, write `-`.";
    case U'²': return "Write `^2`.";
    case U'³': return "Write `^3`.";
    case '"':
    case '\'':
    case U'“':
    case U'‘': return "Leave out the quotation marks.";
    default: return "";
  }
}

/// The operand that ends where `node` ends, or `node` itself.
const Syntax& last_operand(const Syntax& node) {
  const Syntax* last = &node;
  while (last->kind != SyntaxKind::dice && !last->parts.empty() &&
         last->parts.back()->span.end == last->span.end) {
    last = last->parts.back().get();
  }
  return *last;
}

/// The text up to the next space or operator, which would be a die or its modifiers.
std::string rest_of_term(Scanner in) {
  constexpr std::u32string_view ends = U" \n\r+*/,)";
  const std::size_t begin = in.position();
  for (int open = 0; in.peek() != Scanner::end_of_text; in.advance()) {
    if (open == 0 && ends.find(in.peek()) != ends.npos) break;
    if (in.peek() == '(') ++open;
    if (in.peek() == ')') --open;
  }
  return in.source().quote(in.since(begin));
}

/// Whether one pair of brackets holds all of `text`.
bool is_bracketed(std::string_view text) {
  if (!text.starts_with('(')) return false;
  int open = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++open;
    if (text[at] == ')' && --open == 0) return at + 1 == text.size();
  }
  return false;
}

/// For a modifier after something that is not bare dice.
std::string advice_on_modified_total(Scanner in, const Syntax& last) {
  std::string inner = in.source().quote(last.span);
  while (is_bracketed(inner)) inner = inner.substr(1, inner.size() - 2);
  const std::string rest = rest_of_term(in);
  const std::string letters = in.letters();
  const bool keeps = letters == "k" || letters == "kh" || letters == "kl";
  const bool ranks = keeps || letters == "dh" || letters == "dl";
  if (keeps && last.kind == SyntaxKind::defined_name) {
    const std::size_t begin = in.position();
    in.digits();
    const std::string kept =
        in.peek() == '(' ? rest_of_term(in) : in.source().quote(in.since(begin));
    return "A modifier follows dice. To keep some of the dice of a name, write " +
           ticked((letters == "kl" ? "lowest(" : "highest(") + (kept.empty() ? "1" : kept) + ", " +
                  inner + ")") +
           ".";
  }
  const std::string as_die = ticked((ranks ? "4d{" : "d{") + inner + "}" + rest);
  if (last.kind != SyntaxKind::dice || last.parts.back()->modifier == Modifier::count_successes) {
    return "A modifier follows dice. To make a die of something, write " + as_die + ".";
  }
  return "A modifier follows dice with no bracket between: " + ticked(inner + rest) +
         ". To make a die of their total, write " + as_die + ".";
}

std::string advice_on_modifier(const Scanner& in, const Syntax& last) {
  const std::string before = in.source().quote(last.span);
  const std::string rest = rest_of_term(in);
  if (last.kind != SyntaxKind::dice || is_bracketed(before)) return advice_on_modified_total(in, last);
  if (last.parts.back()->modifier == Modifier::count_successes) {
    return "`cs` gives a count, not dice, so put it last.";
  }
  return "A modifier attaches with no space or label before it: " + ticked(before + rest) + ".";
}

/// For text that follows a complete operand with no operator between them.
std::string advice_on_stray(const Scanner& in, const Syntax& before) {
  const Syntax& last = last_operand(before);
  const std::string left = in.source().quote(last.span);
  const std::string rest = rest_of_term(in);
  Scanner ahead = in;
  const std::string letters = ahead.letters();
  const char32_t first = in.peek();

  if (first == '!' || find_modifier(letters)) return advice_on_modifier(in, last);
  if (letters == "x") return "To multiply, write `*`.";
  if (letters == "e" && last.kind == SyntaxKind::number) return "Write a power of ten as `10^6`.";
  if (letters == "mod") return advice_on_sign('%');
  if (is_keyword(letters)) return "";
  if (is_die_letter(first) && !is_letter(in.peek(1))) {
    return "Write " + ticked("(" + left + ")" + rest) + " for that many dice, or " +
           ticked(left + " + " + rest) + ".";
  }
  if (first == 'd' && last.kind == SyntaxKind::number && !in.after_space()) {
    const std::string name = printable(letters.substr(1));
    return "Write " + ticked(left + "d(" + name + ")") + " for that many sides, or " +
           ticked(left + "d{" + name + "}") + " to use it as the die.";
  }
  if (first == ',') return "Decimals take a point, and numbers have no commas inside.";
  if (first == '.' || first == ':') return "Ranges and weights go in a die: `d{1..4, 6:2}`.";
  if (first == '(') return "To multiply, write " + ticked(left + "*(...)") + ".";
  if (is_letter(first) && last.kind == SyntaxKind::dice) {
    return "Put an operator before it, or make it a label: " + ticked(left + "[" + rest + "]") +
           ".";
  }
  if (is_letter(first) || is_digit(first)) return "Put an operator such as `+` or `*` before it.";
  return advice_on_sign(first);
}

std::string advice_on_missing_operand(const Scanner& in) {
  const std::string_view read = in.source().text().substr(0, in.position());
  const char32_t first = in.peek();
  Scanner ahead = in;
  if (ahead.accept_word("not")) return "Put it in brackets: `(not ...)`.";
  if (ahead.accept_word("def")) return "A `def` comes first: `def x = d4; x + x`.";
  if (first == '*' && read.ends_with('*')) return "For a power, write `^`.";
  if (first == '/' && read.ends_with('/'))
    return "`/` rounds a roll down; comments start with `#`.";
  if (first == '>' && read.ends_with('<')) return "Write `!=`.";
  if (first == '>' && read.ends_with('=')) return "Write `>=`.";
  if (first == '<' && read.ends_with('=')) return "Write `<=`.";
  if (first == '!') return "Write `not`.";
  if (first == '}' && read.ends_with('{')) return "A die needs a face: `d{1,2,2,3}`.";
  if (first == '[') {
    return "A label follows a term, as in `2d6[fire]`. Group with `( )`, and call functions as "
           "`highest(3, 4d6)`.";
  }
  const std::string advice = advice_on_sign(first);
  return advice.empty() ? "Write a number, dice such as `2d6`, or a name here." : advice;
}

/// For nd6 and dn, where n is a name.
std::string advice_on_computed_dice(const std::string& word,
                                    const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (word.starts_with(name) && reads_as_dice(std::string_view(word).substr(name.size()))) {
      return "Write " + ticked(printable("(" + name + ")" + word.substr(name.size()))) + ".";
    }
    if (word.size() == name.size() + 1 && word == 'd' + name) {
      return "Write " + ticked(printable("d(" + name + ")")) + " for that many sides, or " +
             ticked(printable("d{" + name + "}")) + " to use it as the die.";
    }
  }
  return "";
}

std::string advice_on_name(const std::string& word, Scanner after,
                           const std::vector<std::string>& names) {
  if (const Signature* function = find_function(word)) {
    return "A function is followed by `(`, as in " + ticked(function->example) + ".";
  }
  if (std::string advice = advice_on_computed_dice(word, names); !advice.empty()) return advice;
  if (word == "output" || word == "roll") return "Leave it out, and write only the expression.";
  if (word == "adv" || word == "advantage") return "Write `2d20kh`.";
  if (word == "dis" || word == "disadvantage") return "Write `2d20kl`.";
  const std::string close = closest_word(word, names);
  if (!close.empty()) return "Did you mean " + ticked(close) + "?";
  const std::string name = printable(word);
  if (after.skip_space() == ':' || (after.peek() == '=' && after.peek(1) != '=')) {
    return "To define it, write " + ticked("def " + name + " = ...") + ".";
  }
  return "Define it first, with " + ticked("def " + name + " = ...;") + " or " +
         ticked("let " + name + " = ... in") + ".";
}

}  // namespace

std::string describe_next(const Scanner& in) {
  const char32_t first = in.peek();
  if (first == Scanner::end_of_text) return "the end";
  if (first == support::bad_byte) return "a character that is not in UTF-8";
  if (first == ' ' || is_line_break(first)) return "a space";
  std::string found = ticked(in.source().quote(in.next_span()));
  if ((first > ' ' && first <= '~') || is_letter(first)) return found;
  // It may be invisible, or look just like a character that is allowed.
  std::array<char, 16> number{};
  std::snprintf(number.data(), number.size(), " (U+%04X)", static_cast<unsigned>(first));
  return found + number.data();
}

void expected(const Scanner& in, std::string_view wanted, std::string_view example) {
  in.source().fail(in.next_span(),
                   "expected " + std::string(wanted) + ", found " + describe_next(in),
                   "Write it like " + ticked(example) + ".");
}

void missing_operand(const Scanner& in) {
  in.source().fail(in.next_span(), "expected a number or a roll, found " + describe_next(in),
                   advice_on_missing_operand(in));
}

void stray(const Scanner& in, const Syntax& before, std::string_view wanted) {
  std::string advice = advice_on_stray(in, before);
  if (advice.empty()) advice = "Remove it, or write " + std::string(wanted) + " here.";
  const bool unopened = wanted == "an operator" && (in.peek() == ')' || in.peek() == '}');
  if (unopened) {
    in.source().fail(in.next_span(), describe_next(in) + " closes nothing",
                     "Remove it, or open a bracket before it.");
  }
  in.source().fail(in.next_span(),
                   "expected " + std::string(wanted) + ", found " + describe_next(in), advice);
}

void unclosed(const Scanner& in, std::size_t opened_at, const Syntax& before) {
  const bool round = fold(support::character_at(in.source().text(), opened_at).code) == '(';
  if (in.peek() != Scanner::end_of_text) stray(in, before, round ? "`)`" : "`,` or `}`");
  in.source().fail({opened_at, opened_at + 1}, "this bracket is never closed",
                   round ? "Add `)`." : "Add `}`.");
}

void open_label(const Scanner& in) {
  in.source().fail(in.next_span(), "this label is never closed",
                   "Write it like `2d6[fire]`, with no brackets inside.");
}

void second_expression(const Scanner& in) {
  in.source().fail(in.next_span(), "a statement ends with its one expression",
                   "Put each `def` before it, and give another expression separately.");
}

void chained(const Scanner& in, const Syntax& first) {
  if (first.kind == SyntaxKind::given) {
    in.source().fail(in.next_span(), "`given` doesn't chain", "Join the conditions with `and`.");
  }
  const Source& source = in.source();
  const std::string middle = first[1].is_roll ? "r" : source.quote(first[1].span);
  const std::string opening =
      first[1].is_roll ? "let r = " + source.quote(first[1].span) + " in " : "";
  source.fail(in.next_span(), "comparisons don't chain",
              "Write " +
                  ticked(opening + source.quote(first[0].span) + " " +
                         std::string(spelling(first.relation)) + " " + middle + " and " + middle +
                         " " + source.quote(in.next_span()) + " ...") +
                  ".");
}

void unknown_name(const Scanner& in, const std::vector<std::string>& names) {
  Scanner after = in;
  const std::string word = after.word();
  in.source().fail(in.next_span(), "unknown name " + describe_next(in),
                   advice_on_name(word, after, names));
}

void unknown_function(const Source& source, Span name) {
  const std::string word = fold(source.quote(name));
  std::string advice;
  if (word == "sd" || word == "sqrt" || word.starts_with("std") || word == "deviation") {
    advice = "A square root is not exact. Write `var(x)`; `stats` shows the deviation.";
  } else if (const Signature* close = closest_function(word)) {
    advice = "Did you mean " + ticked(close->name) + ", as in " + ticked(close->example) + "?";
  } else {
    advice = "The functions are";
    for (const Signature& signature : signatures())
      advice += " " + std::string(signature.name) + ",";
    advice.back() = '.';
  }
  source.fail(name, "unknown function " + ticked(source.quote(name)), advice);
}

void argument_count(const Source& source, const Syntax& call) {
  const Signature& signature = signature_of(call.function);
  std::string advice = "Write it like " + ticked(signature.example) + ".";
  if (call.parts.size() == 1 && call.function == Function::explode) {
    advice += " To explode without limit, write `d6!`.";
  } else if (call.parts.size() == 1 && call[0].is_roll && signature.takes_more) {
    advice += " For the highest or lowest of several dice, write `3d6kh` or `3d6kl`.";
  }
  source.fail(call.span,
              ticked(signature.name) + " takes " + (signature.takes_more ? "at least " : "") +
                  (signature.least_arguments == 1 ? "1 argument" : "2 arguments") + ", not " +
                  std::to_string(call.parts.size()),
              advice);
}

void nothing_to_round(const Source& source, const Syntax& call) {
  const Signature& signature = signature_of(call.function);
  source.fail(call.span, ticked(signature.name) + " of a roll needs a quotient directly inside it",
              "A roll is already whole. Round the division itself, as in " +
                  ticked(std::string(signature.example) + " + 1") + ".");
}

void too_deep(const Scanner& in) {
  in.source().refuse(in.next_span(),
                     "nesting is deeper than the limit of " + std::to_string(max_nesting),
                     "A flat sum or list may have any length.");
}

}  // namespace cyclodice::notation::mistake
