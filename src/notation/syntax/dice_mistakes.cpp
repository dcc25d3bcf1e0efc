#include "notation/syntax/dice_mistakes.hpp"

#include <algorithm>
#include <string>

#include "notation/characters.hpp"
#include "notation/syntax/mistakes.hpp"
#include "notation/syntax/vocabulary.hpp"
#include "support/text.hpp"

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
  return in.source().quote(in.since(begin));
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
    const bool is_name = is_letter(fold(support::character_at(operand, 0).code));
    return sign + (is_name ? "(" + operand + ")" : operand);
  }
};

/// Whether `operand` may be a face of the dice `term`, as far as the text shows.
bool may_be_a_face(const std::string& operand, const Syntax& term) {
  if (operand.empty()) return false;
  const auto all = [&](std::size_t from, const auto& test) {
    return std::all_of(operand.begin() + static_cast<std::ptrdiff_t>(from), operand.end(), test);
  };
  const auto digit = [](unsigned char code) { return is_digit(code); };
  if (!all(operand.starts_with('-') ? 1 : 0, digit)) {
    const auto in_name = [](unsigned char code) {
      return is_digit(code) || is_letter(code) || code == '_';
    };
    return !digit(operand[0]) && all(0, in_name) && !reads_as_dice(operand);
  }
  const Syntax& sides = term[1];
  if (sides.kind == SyntaxKind::fudge) return operand == "-1" || operand == "0" || operand == "1";
  if (sides.kind != SyntaxKind::number && sides.kind != SyntaxKind::percentile) return true;
  // Compounding that came before can reach any height.
  const bool is_open = std::any_of(term.parts.begin(), term.parts.end(), [](const SyntaxPtr& part) {
    return part->kind == SyntaxKind::modifier && part->modifier == Modifier::compound;
  });
  const std::string most = sides.kind == SyntaxKind::number ? sides.text : "100";
  return operand[0] != '-' && operand[0] != '0' &&
         (is_open || operand.size() < most.size() ||
          (operand.size() == most.size() && operand <= most));
}

std::string dice_before(const Scanner& in, const Syntax& term) {
  return in.source().quote({term.span.begin, in.position()});
}

[[noreturn]] void ambiguous(const Scanner& after, const Syntax& term, std::size_t begin,
                            const std::string& readings) {
  const Source& source = after.source();
  source.fail(after.since(begin),
              ticked(source.quote(after.since(term.span.begin))) + " is ambiguous",
              "Write " + readings + ".");
}

[[noreturn]] void bare_reroll(Scanner in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  const std::size_t begin = in.position();
  in.advance();
  const LooseTest test(in);
  const std::string faces = test.operand.empty() ? "1" : test.attached();
  ambiguous(in, term, begin,
            ticked(dice + "ro" + faces) + " to reroll once, or " + ticked(dice + "rr" + faces) +
                " to reroll until the test fails");
}

[[noreturn]] void bare_x(Scanner in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  const std::size_t begin = in.position();
  in.advance();
  const LooseTest test(in);
  if (!test.sign.empty()) {
    in.source().fail(in.since(begin), "`x` is not a modifier",
                     "To explode, write " + ticked(dice + "!" + test.attached()) + ".");
  }
  ambiguous(in, term, begin,
            ticked(dice + "*" + (test.operand.empty() ? "2" : test.operand)) + " to multiply, or " +
                ticked(dice + "!") + " to explode");
}

[[noreturn]] void bare_d(Scanner in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  const std::size_t begin = in.position();
  in.advance();
  const std::string operand = take_operand(in);
  const bool could_be_dropped =
      !operand.empty() && (is_digit(static_cast<char32_t>(operand[0])) || operand[0] == '(');
  ambiguous(in, term, begin,
            ticked("(" + dice + ")d" + (operand.empty() ? "6" : operand)) +
                " to roll that many dice, or " +
                ticked(dice + "dl" + (could_be_dropped ? operand : "1")) + " to drop the lowest");
}

std::string advice_on_foreign_modifier(const std::string& letters, const std::string& dice) {
  if (letters == "s" || letters == "sa" || letters == "sd") {
    return "Sorting changes no total: leave it out.";
  }
  if (letters == "e") return "To explode, write " + ticked(dice + "!") + ".";
  if (letters == "xo") return "To explode once, write `2d{explode(d6, 1)}`.";
  if (letters == "min" || letters == "mi") return "To raise low faces, write `2d{max(d6, 2)}`.";
  if (letters == "max" || letters == "ma") return "To cap high faces, write `2d{min(d6, 5)}`.";
  if (letters == "f" || letters == "cf") return "To count failures, write `5d6cs<=1`.";
  if (letters == "p") return "For a penetrating die, write `d{0..5}! + 1`.";
  if (letters == "h" || letters == "l")
    return "To keep, write " + ticked(dice + "k" + letters) + ".";
  return "The modifiers are kh, kl, dh, dl, ro, rr, !, !! and cs. Put a space before a word.";
}

}  // namespace

void bad_sides(const Scanner& in, std::size_t dice_begin) {
  Scanner after = in;
  const std::string start = in.source().quote(in.since(dice_begin));
  if (is_digit(in.peek())) {
    after.digits();
    in.source().fail(after.since(dice_begin), "`d00` is ambiguous",
                     "Write `d%` for 1 to 100, or `10*d{0..9}` for the tens die.");
  }
  const std::string name = printable(after.word());
  in.source().fail(in.next_span(), "expected the sides of the die, found " + describe_next(in),
                   name.empty() || is_keyword(name)
                       ? "Write " + ticked(start + "6") +
                             ", or list the faces: " + ticked(start + "{-1,0,1}") + "."
                       : "Write " + ticked(start + "(" + name + ")") + " for that many sides, or " +
                             ticked(start + "{" + name + "}") + " to use it as the die.");
}

void unknown_modifier(const Scanner& in, const Syntax& term) {
  Scanner after = in;
  const std::string letters = after.letters();
  if (letters == "r") bare_reroll(in, term);
  if (letters == "x") bare_x(in, term);
  if (letters == "d" || letters == "df") bare_d(in, term);
  in.source().fail(after.since(in.position()), "unknown modifier " + ticked(printable(letters)),
                   advice_on_foreign_modifier(letters, dice_before(in, term)));
}

void bang_equals(const Scanner& in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  Scanner after = in;
  const std::string fewer = after.accept("!!") ? dice + "!" : dice;
  after.accept('!');
  LooseTest test(after);
  // Dice such as 2d6 or d{1,2} come in several pieces.
  while (is_letter(after.peek()) || after.peek() == '(' || after.peek() == '{' ||
         after.peek() == '%') {
    const std::string piece = take_operand(after);
    if (piece.empty()) break;
    test.operand += piece;
  }
  const bool names_a_face = may_be_a_face(test.operand, term);
  const std::string total = test.operand.empty() ? "1" : test.operand;
  std::string readings = ticked(fewer + " != " + total) + " or " + ticked(fewer + "! == " + total) +
                         " to compare the total";
  if (names_a_face) {
    const std::string face = test.attached().substr(test.operand.starts_with('-') ? 0 : 2);
    readings += ", or " + ticked(fewer + "!" + face) + " to explode on that face";
  }
  ambiguous(after, term, in.position(), readings);
}

void loose_test(const Scanner& in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  Scanner after = in;
  const LooseTest test(after);
  if (test.operand.empty()) missing_operand(after);
  ambiguous(after, term, in.position(),
            ticked(dice + " " + test.sign + " " + test.operand) + " to compare the total, or " +
                ticked(dice + test.attached()) + " to explode on those faces");
}

void missing_test(const Scanner& in, const Syntax& term) {
  const std::string dice = dice_before(in, term);
  Scanner after = in;
  const LooseTest test(after);
  const bool guessed = test.operand.empty() || is_keyword(fold(test.operand));
  in.source().fail(
      guessed ? in.next_span() : after.since(in.position()),
      ticked(dice) + " needs a test: a face or a comparison with a number, and no spaces",
      guessed ? "Write it like " + ticked(dice + "1") + " or " + ticked(dice + ">=5") + "."
              : "Write " + ticked(dice + test.attached()) + ".");
}

void fractional_operand(const Source& source, Span operand) {
  source.fail(operand, "a modifier takes an integer, or a number in brackets",
              "To compare the total, put a space before the comparison, as in `d6! > 3.5`.");
}

}  // namespace cyclodice::notation::mistake
