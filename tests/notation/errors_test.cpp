// Each message names the cause, points at the place and says what to write instead.
#include "helpers/asking.hpp"

using namespace cyclodice;
using namespace cyclodice::testing;

TEST_CASE("a message has the cause, the place and the advice") {
  CHECK_THROWS_WITH_AS(evaluate("1 + 2d6r1"),
                       "`2d6r1` is ambiguous\n"
                       "  1 + 2d6r1\n"
                       "         ^^\n"
                       "Write `2d6ro1` to reroll once, or `2d6rr1` to reroll until the test fails.",
                       NotationError);
  try {
    evaluate("1 +\n2к6 × $");
    FAIL("nothing was thrown");
  } catch (const NotationError& error) {
    CHECK(error.line() == 2);
    CHECK(error.column() == 7);
  }
}

TEST_CASE("a message is short, and can't act on a terminal") {
  try {
    evaluate(repeated("1+", 5000) + "\x1B[2J\xFF" + repeated("+1", 5000));
    FAIL("nothing was thrown");
  } catch (const NotationError& error) {
    const std::string message = error.what();
    CHECK(message.size() < 400);
    CHECK(message.find_first_of("\x1B\xFF") == std::string::npos);
    CHECK(message.find("U+001B") != std::string::npos);
  }
}

TEST_CASE("ambiguous notation is refused with its readings") {
  check_refused("2d6r<3", {"`2d6ro<3`", "`2d6rr<3`"});
  check_refused("2d6x10", {"`2d6*10`", "`2d6!`"});
  check_refused("2d4d6", {"`(2d4)d6`", "`2d4dl6`"});
  check_refused("4d6d10", {"`(4d6)d10`", "`4d6dl10`"});
  check_refused("d4d(n)", {"`(d4)d(n)`", "`d4dl(n)`"});
  check_refused("d6!=6", {"`d6 != 6`", "`d6! == 6`", "`d6!6`"});
  check_refused("d6!!=6", {"`d6! != 6`", "`d6!! == 6`", "`d6!!6`"});
  check_refused("d00", {"`d%`", "tens"});
  check_refused("d6!> 5", {"`d6! > 5`", "`d6!>5`"});
  check_refused("let n = 5 in d6!>=n", {"`d6! >= n`", "`d6!>=(n)`"});
}

TEST_CASE("exploding is offered for != only on what may be a face") {
  check_refused("P(2d6!=7)", {"`2d6 != 7` or `2d6! == 7` to compare the total."});
  check_refused("P(d20!=d20)", {"`d20 != d20` or `d20! == d20` to compare the total."});
  check_refused("P(d6!=2d{1,2})", {"`d6 != 2d{1,2}`", "the total."});
  check_refused("P(d6!=0)", {"the total."});
  check_refused("P(d10!=9)", {"`d10!9`"});
  check_refused("P(dF!=-1)", {"`dF!==-1`"});
  check_refused("let n = 5 in d6!=n", {"`d6!(n)`"});
}

TEST_CASE("modifiers and tests attach with no space") {
  check_refused("4d6 kh3", {"`4d6kh3`"});
  check_refused("5d6cs >= 5", {"`5d6cs>=5`"});
  check_refused("2d6ro", {"needs a test"});
  check_refused("P(d6!>=9)", {"no face", "`d6! >= 9`"});
  check_refused("P(d6!>=5)", {"0 or 1", "`d6! >= 5`"});
  check_refused("3d6cs>10", {"no face", "`3d6 > 10`"});
  check_refused("d6!>3.5", {"integer", "space"});
  check_refused("d6!>(d4)", {"can't be a roll", "space"});
  check_refused("(2d6)!", {"`2d6!`", "`d{2d6}!`"});
  check_refused("(4d6)kh3", {"`4d6kh3`"});
  check_refused("(4d6)kh(1 + 2)", {"`4d6kh(1 + 2)`"});
  check_refused("(d6 + 1)kh3", {"`4d{d6 + 1}kh3`"});
  check_refused("4d(6) kh3", {"`4d(6)kh3`"});
  check_refused("def x = 4d6; (x)kh3", {"`highest(3, x)`"});
  check_refused("def x = 4d6; x kl", {"`lowest(1, x)`"});
  check_refused("5d6cs6kh1", {"put it last"});
  check_refused("4d6sd", {"unknown modifier", "Sorting"});
}

TEST_CASE("malformed text") {
  check_refused("", {"no expression"});
  check_refused("def x = 1", {"no expression"});
  check_refused("2d6 +", {"found the end"});
  check_refused("(2d6", {"never closed", "`)`"});
  check_refused("d{1,2", {"never closed", "`}`"});
  check_refused("2d6)", {"closes nothing"});
  check_refused("2d6[fire", {"label"});
  check_refused("2d6 fire", {"`2d6[fire]`"});
  check_refused("2d6 d8", {"`(2d6)d8`", "`2d6 + d8`"});
  check_refused("2\nd6", {"one expression"});
  check_refused("d6; d8", {"one expression"});
  check_refused("2d", {"sides", "`2d6`"});
  check_refused("d{}", {"needs a face"});
  check_refused("d{4..1}", {"`1..4`"});
  check_refused("d06", {"leading zeros"});
  check_refused("1. + 2", {"digit after its point"});
  check_refused("1 < d6 < 5", {"don't chain", "`let r = d6 in 1 < r and r < ...`"});
  check_refused("2**3", {"`^`"});
  check_refused("1 && 1", {"`and`"});
  check_refused("d6 => 3", {"`>=`"});
  check_refused("1 + not 0", {"`(not ...)`"});
  check_refused("if 1 then 2", {"`else`"});
  check_refused("{1,2,3}", {"`d{1,2,2,3}`"});
  check_refused("max(3d6)", {"at least 2 arguments", "3d6kh"});
  check_refused("explode(d6)", {"`d6!`"});
}

TEST_CASE("mistyped functions and names get a suggestion") {
  check_refused("maen(d6)", {"unknown function", "`mean`"});
  check_refused("avg(d6)", {"`mean`"});
  check_refused("variance(d6)", {"`var`"});
  check_refused("zzz(d6)", {"The functions are abs,"});
  check_refused("def damage = d6; damge", {"unknown name", "`damage`"});
  check_refused("mean d6", {"followed by `(`"});
  check_refused("let n = 2 in nd6", {"`(n)d6`"});
  check_refused("let n = 2 in 3dn", {"`3d(n)`", "`3d{n}`"});
  check_refused("def x = d4; 2d x", {"`2d(x)`", "`2d{x}`"});
  check_refused("def x = d4; dx", {"`d(x)`", "`d{x}`"});
  check_refused("x = d6", {"`def x = ...`"});
  check_refused("output 3d6", {"Leave it out"});
}

TEST_CASE("reserved words are not names") {
  for (const std::string word : {"d", "dF", "d6", "w6", "d20kh1", "к6"}) {
    check_refused("let " + word + " = 1 in 2", {"reads as dice"});
  }
  check_refused("def given = 1; 2", {"keyword"});
  CHECK_THROWS_AS(Scope().define("d8", Rational(1)), InputError);
  CHECK_THROWS_AS(Scope().define("my die", Rational(1)), InputError);
  CHECK_THROWS_AS(Scope().define("", Rational(1)), InputError);
}

TEST_CASE("rolls stay whole") {
  check_refused("d6 + 1/2", {"whole", "1/2"});
  check_refused("1.5*d6", {"whole", "3/2", "`3*d6/2`", "`ceil(3*d6/2)`"});
  CHECK(value_of("mean(ceil(3*d6/2))") == "11/2");
  check_refused("max(d6, 3.5)", {"whole"});
  check_refused("(1/2)d6", {"whole"});
  check_refused("2^0.5", {"exponent must be whole"});
  check_refused("floor(d6)", {"quotient directly inside"});
  check_refused("ceil(d6/2 + 1)", {"quotient directly inside"});
}

TEST_CASE("conditions are 0 or 1") {
  for (const char* text : {"P(3d6)", "P(1/2)", "if d6 then 1 else 0", "d2 and 1", "0 or 2",
                           "not d2", "let r = d6 in r given r"}) {
    check_refused(text, {"0 or 1"});
  }
  CHECK(value_of("P(d2 - 1)") == "1/2");
}

TEST_CASE("given and queries keep to their lets") {
  check_refused("d6 given d6 > 3", {"`let r = d6 in r given r > 3`"});
  check_refused("let r = d6 in r given d6 > 3", {"mentions no roll"});
  check_refused("let n = 3 in d6 given n > 2", {"mentions no roll"});
  check_refused("let r = d6 in 1 + (r given r > 3)", {"whole body"});
  check_refused("let a = d6 in 1 + (let b = d6 in b given a > 3)", {"mentions no roll"});
  check_refused("let r = d20 in P(r > 10)", {"`P(let r = d20 in r > 10)`"});
  check_refused("let r = d6 in r given r > 6", {"^^^"});
}

TEST_CASE("errors that need values have their place too") {
  check_refused("1 + 2/(3 - 3)", {"division by zero", "\n        ^^^^^^^\n"});
  check_refused("0^-1", {"division by zero"});
  check_refused("1 + (d4-2)d6", {"negative", "\n      ^^^^^^^^"});
  check_refused("d{1:-1}", {"negative"});
  for (const char* text : {"d0", "d1!", "d6rr<7", "d6/(d2-1)", "d{1:0}", "quantile(d6, 0)",
                           "quantile(d6!, 1)", "nth(3, 2d6)", "d6^-1"}) {
    check_refused(text, {"^"});
  }
}
