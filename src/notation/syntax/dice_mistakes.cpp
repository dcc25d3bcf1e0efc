// Bad dice, and those that other tools read in different ways.
#include <algorithm>
#include <utility>

#include "notation/characters.hpp"
#include "notation/syntax/mistakes.hpp"
#include "notation/syntax/vocabulary.hpp"

namespace cyclodice::notation::mistake {
namespace {

/// Reads past a number, a word or a bracketed group, and returns its text; "" if there is none.
std::string take_operand(Scanner& in) {
  const std::size_t begin = in.position();
  if (in.peek() == '(' || in.peek() == '{') {
    for (int open = 0; in.peek() != Scanner::end_of_text;) {
      if (in.peek() == '(' || in.peek() == '{') ++open;
      if (in.peek() == ')' || in.peek() == '}') --open;
      in.advance();
      if (open == 0) break;
    }
  } else if (!in.accept('%') && in.word().empty()) {
    if (is_digit(in.peek(1))) in.accept('-');
    in.digits();
  }
  return in.quote_since(begin);
}

/// A test as it would have to be written, whatever spaces it has.
struct LooseTest {
  std::string sign;
  std::string operand;

  explicit LooseTest(Scanner& in) {
    in.skip_space();
    if (const auto relation = in.relation()) sign = spelling(*relation);
    in.skip_space();
    operand = take_operand(in);
  }

  std::string attached() const {
    const bool is_name = is_letter(Source(operand).folded_at(0));
    return sign + (is_name ? "(" + operand + ")" : operand);
  }
};

/// Whether `operand` may be a face of the dice `term`, as far as the text shows.
bool may_be_a_face(const std::string& operand, const Syntax& term) {
  if (operand.empty()) return false;
  const auto digit = [](unsigned char byte) { return is_digit(byte); };
  if (!std::all_of(operand.begin() + (operand[0] == '-' ? 1 : 0), operand.end(), digit)) {
    const auto in_name = [](unsigned char byte) { return byte < 0x80 && continues_word(byte); };
    return !digit(operand[0]) && std::ranges::all_of(operand, in_name) && !reads_as_dice(operand);
  }
  const Syntax& sides = term[1];
  if (sides.kind == SyntaxKind::fudge) return operand == "-1" || operand == "0" || operand == "1";
  if (sides.kind != SyntaxKind::number) return true;
  // Compounding that came before can reach any height.
  const auto compounds = [](const SyntaxPtr& part) { return part->modifier == Modifier::compound; };
  const bool fits = std::pair(operand.size(), operand) <= std::pair(sides.text.size(), sides.text);
  return operand[0] != '-' && operand[0] != '0' &&
         (fits || std::ranges::any_of(term.parts, compounds));
}

std::string dice_before(const Scanner& in, const Syntax& term) {
  return in.source().quote({term.span.begin, in.position()});
}

[[noreturn]] void ambiguous(const Scanner& after, const Syntax& term, std::size_t begin,
                            const std::string& readings) {
  after.source().fail(after.since(begin),
                      filled("`$1` is ambiguous", after.quote_since(term.span.begin)),
                      "Write " + readings + ".");
}

/// For a bare d, r or x, which `in` stands at.
std::string readings_of_letter(Scanner& in, const std::string& dice) {
  const std::size_t begin = in.position();
  const char32_t letter = in.peek();
  in.advance();
  if (letter == 'd') {
    const std::string operand = take_operand(in);
    const bool is_count = operand.find_first_of("0123456789(") == 0;
    return filled("`($1)d$2` to roll that many dice, or `$1dl$3` to drop the lowest", dice,
                  operand.empty() ? "6" : operand, is_count ? operand : "1");
  }
  const LooseTest test(in);
  if (letter == 'r') {
    return filled("`$1ro$2` to reroll once, or `$1rr$2` to reroll until the test fails", dice,
                  test.operand.empty() ? "1" : test.attached());
  }
  if (!test.sign.empty()) {
    in.source().fail(in.since(begin), "`x` is not a modifier",
                     filled("To explode, write `$1!$2`.", dice, test.attached()));
  }
  return filled("`$1*$2` to multiply, or `$1!` to explode", dice,
                test.operand.empty() ? "2" : test.operand);
}

/// $1 stands for the dice, and $2 for the modifier.
std::string_view advice_on_foreign_modifier(const std::string& name) {
  if (name == "s" || name == "sa" || name == "sd") return "Sorting changes no total: leave it out.";
  if (name == "e") return "To explode, write `$1!`.";
  if (name == "xo") return "To explode once, write `2d{explode(d6, 1)}`.";
  if (name == "min" || name == "mi") return "To raise low faces, write `2d{max(d6, 2)}`.";
  if (name == "max" || name == "ma") return "To cap high faces, write `2d{min(d6, 5)}`.";
  if (name == "f" || name == "cf") return "To count failures, write `5d6cs<=1`.";
  if (name == "p") return "For a penetrating die, write `d{0..5}! + 1`.";
  if (name == "h" || name == "l") return "To keep, write `$1k$2`.";
  return "The modifiers are kh, kl, dh, dl, ro, rr, !, !! and cs. Put a space before a word.";
}

std::string advice_on_spacing(const Source& source, const Syntax& term, const Syntax& modifier) {
  return filled("To compare the total, put a space before it: `$1$2 $3 $4`.",
                source.quote({term[0].span.begin, modifier.span.begin}),
                explodes(modifier.modifier) ? spelling(modifier.modifier) : "",
                spelling(modifier.relation), source.quote(modifier[0].span));
}

}  // namespace

std::string advice_on_named_sides(std::string_view dice, std::string_view name) {
  return filled("Write `$1($2)` for that many sides, or `$1{$2}` to use it as the die.", dice,
                printable(name));
}

void bad_sides(const Scanner& in, std::size_t dice_begin) {
  if (Scanner after = in; !after.digits().empty()) {
    in.source().fail(after.since(dice_begin), "`d00` is ambiguous",
                     "Write `d%` for 1 to 100, or `10*d{0..9}` for the tens die.");
  }
  const std::string dice = in.quote_since(dice_begin);
  const std::string cause = "expected the sides of the die, found " + in.describe_next();
  const std::string name = Scanner(in).word();
  if (!name.empty() && !is_keyword(name)) in.fail(cause, advice_on_named_sides(dice, name));
  in.fail(cause, filled("Write `$1`, or list the faces: `$2{-1,0,1}`.", dice + "6", dice));
}

void unknown_modifier(const Scanner& in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  const std::string name = Scanner(in).letters();
  Scanner after = in;
  if (name == "r" || name == "x" || name == "d" || name == "df") {
    ambiguous(after, term, in.position(), readings_of_letter(after, dice));
  }
  after.letters();
  in.source().fail(after.since(in.position()), filled("unknown modifier `$1`", printable(name)),
                   filled(advice_on_foreign_modifier(name), dice, name));
}

void bang_equals(const Scanner& in, const Syntax& term) {
  Scanner after = in;
  const std::string fewer = dice_before(in, term) + (after.accept("!!") ? "!" : "");
  after.accept('!');
  LooseTest test(after);
  // Dice such as 2d6 or d{1,2} come in several pieces.
  while (is_letter(after.peek()) || after.peek() == '(' || after.peek() == '{' ||
         after.peek() == '%') {
    test.operand += take_operand(after);
  }
  std::string readings = filled("`$1 != $2` or `$1! == $2` to compare the total", fewer,
                                test.operand.empty() ? "1" : test.operand);
  if (may_be_a_face(test.operand, term)) {
    const std::string face = test.attached().substr(test.operand.starts_with('-') ? 0 : 2);
    readings += filled(", or `$1!$2` to explode on that face", fewer, face);
  }
  ambiguous(after, term, in.position(), readings);
}

void loose_test(const Scanner& in, const Syntax& term) {
  Scanner after = in;
  const LooseTest test(after);
  if (test.operand.empty()) missing_operand(after);
  ambiguous(after, term, in.position(),
            filled("`$1 $2 $3` to compare the total, or `$1$4` to explode on those faces",
                   dice_before(in, term), test.sign, test.operand, test.attached()));
}

void missing_test(const Scanner& in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  const std::string cause =
      filled("`$1` needs a test: a face or a comparison with a number, and no spaces", dice);
  Scanner after = in;
  const LooseTest test(after);
  if (test.operand.empty() || is_keyword(fold(test.operand))) {
    in.fail(cause, filled("Write it like `$1` or `$2>=5`.", dice + "1", dice));
  }
  in.source().fail(after.since(in.position()), cause,
                   filled("Write `$1$2`.", dice, test.attached()));
}

void descending_range(const Source& source, const Syntax& range) {
  source.fail(range.span, "this range runs downwards",
              filled("Write `$1..$2`.", source.quote(range[1].span), source.quote(range[0].span)));
}

void no_face_passes(const Source& source, const Syntax& term, const Syntax& modifier) {
  source.fail(modifier.span, "no face of the die passes this test",
              "A test looks at each die. " + advice_on_spacing(source, term, modifier));
}

void not_a_condition(const Source& source, const Syntax& node, std::string_view user) {
  std::string advice =
      filled("Compare it with something, as in `$1 >= 1`.", source.quote(node.span));
  if (node.kind == SyntaxKind::dice) {
    const Syntax& last = *node.parts.back();
    if (explodes(last.modifier) && !last.parts.empty()) {
      advice = "This test says which faces explode. " + advice_on_spacing(source, node, last);
    }
  } else if (node.kind == SyntaxKind::let || node.kind == SyntaxKind::choice) {
    advice = "Make each of its results a comparison.";
  }
  source.fail(node.span, filled("`$1` needs something that is always 0 or 1", user), advice);
}

}  // namespace cyclodice::notation::mistake
