// One or more worked values for each form and ruling. Unless a source is named, they are small
// enough to check by hand.
#include "helpers/asking.hpp"

using namespace cyclodice;
using namespace cyclodice::testing;

TEST_CASE("published answers") {
  CHECK(value_of("P(9d4 > 6d6)") == "48679795/84934656");                  // Project Euler 205
  CHECK(value_of("P(20d12kh10 == 70) * 12^20") == "7448717393364181966");  // Project Euler 240
  CHECK(value_of("var(((((d4)d6)d8)d12)d20)") == "2464129395/1024");       // Project Euler 389
  CHECK(value_of("d{1,2,2,3,3,4} + d{1,3,4,5,6,8}") == value_of("2d6"));   // Sicherman's dice
}

TEST_CASE("numbers are exact, with the usual precedence") {
  CHECK(value_of("1/3 + 0.25 - .5") == "1/12");
  CHECK(value_of("1 - 2 - 3") == "-4");
  CHECK(value_of("12/2/3*5") == "10");
  CHECK(value_of("2^3^2") == "512");
  CHECK(value_of("-2^2") == "-4");
  CHECK(value_of("(-2/3)^-3") == "-27/8");
  CHECK(value_of("0^0 + 1^(2^80) + (-1)^(2^80 + 1)") == "1");
  CHECK(value_of("floor(-7/2)*10 + ceil(7/2)") == "-36");
  CHECK(value_of("max(1/2, 2/3, 0) - min(1, -abs(-2))") == "8/3");
  CHECK(value_of("not 1 > 2 and 0 or 1 = 1") == "1");
  CHECK(value_of("1 + if 0 then 2 else 3 + 4") == "8");
  CHECK(value_of("mean(1/2) + var(1/2) + moment(1/2, 2)") == "3/4");
}

TEST_CASE("dice and their faces") {
  CHECK(value_of("0d6") == "{0: 1}");
  CHECK(value_of("dF") == "{-1: 1/3, 0: 1/3, 1: 1/3}");
  CHECK(value_of("mean(d%)") == "101/2");
  CHECK(value_of("d{0:99, 1:1}") == "{0: 99/100, 1: 1/100}");
  CHECK(value_of("d{1..2:0.5, 7:1/2, 9:0}") == "{1: 1/3, 2: 1/3, 7: 1/3}");
  CHECK(value_of("d{1..3, d2}") == "{1: 3/8, 2: 3/8, 3: 1/4}");
  CHECK(value_of("d{-1,+1}") == "{-1: 1/2, 1: 1/2}");
  CHECK(value_of("2d(d2)") == "{2: 5/8, 3: 1/4, 4: 1/8}");
  CHECK(value_of("-2d2") == "{-4: 1/4, -3: 1/2, -2: 1/4}");
  CHECK(value_of("2*d2") == "{2: 1/2, 4: 1/2}");
  CHECK(value_of("d2^2 + 2^d1") == "{3: 1/2, 6: 1/2}");
}

TEST_CASE("modifiers") {
  for (const char* text :
       {"4d6kh3", "4d6k3", "4d6dl", "4d6d1", "4d6kh(1 + 2)", "highest(3, 4d6)"}) {
    CHECK(value_of(std::string("mean(") + text + ")") == "15869/1296");
  }
  CHECK(value_of("mean(2d20kh) + mean(2d20kl)") == "21");
  CHECK(value_of("3d6dh1kh1") == value_of("nth(2, 3d6)"));
  CHECK(value_of("(d2)d1kh5") == "{1: 1/2, 2: 1/2}");
  CHECK(value_of("mean(2d6ro<3)") == "25/3");
  CHECK(value_of("d3rr1") == "{2: 1/2, 3: 1/2}");
  CHECK(value_of("dFrr-1") == "{0: 1/2, 1: 1/2}");
  CHECK(value_of("2d3cs>=2") == "{0: 1/9, 1: 4/9, 2: 4/9}");
  CHECK(value_of("explode(d2, 1)") == "{1: 1/2, 3: 1/4, 4: 1/4}");
  CHECK(value_of("mean(2d20!kh1)") == "553/40");
  CHECK(value_of("mean(2d20!!kh1)") == "850/57");
}

TEST_CASE("a space tells a test from a comparison") {
  CHECK(value_of("mean(d6!>=5)") == "21/4");
  CHECK(value_of("mean(d6!>=(2 + 3))") == "21/4");
  CHECK(value_of("P(d6! >= 9)") == "1/9");
  CHECK(value_of("P(d6! >=9)") == "1/9");
  CHECK(value_of("mean(d6!-1)") == "16/5");
  CHECK(value_of("P(d6 !=6)") == "5/6");
  CHECK(value_of("P(d6!>d8!)") == value_of("P(d6! > d8!)"));
  CHECK(value_of("P(d6!>2d6)") == value_of("P(d6! > 2d6)"));
  CHECK(value_of("P(2d2cs2>=1)") == "3/4");
}

TEST_CASE("division rounds once a roll takes part") {
  CHECK(value_of("(d4 - 3)/2") == "{-1: 1/2, 0: 1/2}");
  CHECK(value_of("ceil(d4/2)") == "{1: 1/2, 2: 1/2}");
  CHECK(value_of("d3/1.5") == "{0: 1/3, 1: 1/3, 2: 1/3}");
  CHECK(value_of("d2*3/2*2") == "{2: 1/2, 6: 1/2}");
  CHECK(value_of("let r = d1 in r/2") == "{0: 1}");
  CHECK(value_of("let n = 1 in n/2") == "1/2");
  CHECK(value_of("P(d6 > 3.5) + P(3.5 > d4) + P(d6 == 3.5)") == "5/4");
}

TEST_CASE("let sees one roll, and def rolls anew") {
  CHECK(value_of("let x = d2 in x + x") == "{2: 1/2, 4: 1/2}");
  CHECK(value_of("def x = d2; x + x") == value_of("2d2"));
  CHECK(value_of("let x = d2 in 2d{x}") == "{2: 1/2, 4: 1/2}");
  CHECK(value_of("let x = d2 in explode(x, 1)") == "{2: 1/2, 4: 1/2}");
  CHECK(value_of("let t = d2 in d{1..t + 1}rr(t)") == "{1: 1/4, 2: 1/2, 3: 1/4}");
  CHECK(value_of("let x = 1 in let x = x + 1 in x*x") == "4");
  CHECK(value_of("def x = 1; def y = x + 1; def x = 5; y") == "2");
  CHECK(value_of("def pair = 2d6; highest(1, pair)") == value_of("2d6kh"));
  CHECK(value_of("P(let r = d6! in r > 9)") == "1/12");
}

TEST_CASE("given renormalises over its whole chain of lets, and no further") {
  CHECK(value_of("P(let a = d6 in let b = d6 in a == 6 given a + b >= 10)") == "1/2");
  CHECK(value_of("let a = d2 in let b = d2 in b given b >= a") == "{1: 1/3, 2: 2/3}");
  CHECK(value_of("let a = d2 in 0 + (let b = d2 in b given b >= a)") == "{1: 1/4, 2: 3/4}");
}

TEST_CASE("what can't be reached raises no error") {
  CHECK(value_of("if d6 > 6 then 1/0 else 2") == "{2: 1}");
  CHECK(value_of("let r = d2 - 1 in if r == 0 then 0 else 6/r") == "{0: 1/2, 6: 1/2}");
  CHECK(value_of("P(let r = d3 - 1 in r != 0 and 6/r > 3)") == "1/3");
  CHECK(value_of("let r = d2 - 1 in 6/r given r != 0") == "{6: 1}");
  CHECK(value_of("let huge = mode(1000000000d1000000kh7) in let unused = huge in 3") == "3");
  CHECK(value_of("if 1 then 2 else 6^(2^40)") == "2");
}

TEST_CASE("names are the longest word, in any case") {
  CHECK(value_of("def dmg = 1; def R = 2; def x = 3; def k = 4; DMG + r + x + k") == "10");
  CHECK(value_of("let p = 3 in P(d6 > p)") == "1/2");
  CHECK(value_of("def max = 2; max(max, 1)") == "2");
  CHECK(value_of("def d20_bonus = 2; def w = 3; def iffy = 4; d20_bonus + w + iffy") == "9");
  CHECK(value_of("def Урон = 2; def Würfel = 3; урон*WÜRFEL") == "6");
}

TEST_CASE("as people type it") {
  for (const char* text :
       {"2D6", "2 d 6", "2W6", "2 w 6", "2к6", "2Д6", "２ｄ６", "/r 2d6", "/ROLL 2d6", "2d6[fire]",
        "2d6 [fire #1][hot]", "2d6 # fire", "\uFEFF2d6\r\n", "2\u00A0d6", "+2d6;"}) {
    CHECK(echo_of(text) == "2d6");
  }
  CHECK(echo_of("1−2–3×4·5÷6") == "1 - 2 - 3*4*5/6");
  CHECK(echo_of("1≥2 OR 1≤2 Or 1≠2 or 1=2") == "1 >= 2 or 1 <= 2 or 1 != 2 or 1 == 2");
  CHECK(echo_of("def x = d4 # one\ndef y = 2\nx +\n y") == "def x = d4; def y = 2; x + y");
}

TEST_CASE("the echo shows how the text was read") {
  CHECK(echo_of("8d6/2") == "floor(8d6/2)");
  CHECK(echo_of("floor(8d6/2)") == "floor(8d6/2)");
  CHECK(echo_of("4D6D1") == "4d6dl1");
  CHECK(echo_of("p((2d20k)>=(11))") == "P(2d20kh1 >= 11)");
  CHECK(echo_of("d6!-1") == "d6! - 1");
  CHECK(echo_of("dF!==-1") == "dF!==-1");
  CHECK(echo_of("d{ 1, 2 }+d{1 .. 2:3}") == "d{1,2} + d{1..2:3}");
}

TEST_CASE("a comparison that other tools count gets a hint") {
  const auto hints = [](const char* text) { return Scope().run(text)->hints; };
  REQUIRE(hints("3d6>4").size() == 1);
  CHECK(hints("3d6>4")[0].find("`3d6cs>4`") != std::string::npos);
  CHECK(hints("P(3d6>4)").size() == 1);
  CHECK(hints("4dF >= -1").size() == 1);
  CHECK(hints("3d{1..4, 9:2}>=9").size() == 1);
  CHECK(hints("let a = 2d6 in highest(1, a, d8)").size() == 1);
  for (const char* text : {"3d6>10", "d6>4", "1d6>4", "2d20kh>10", "P(3d6 > 4)", "3d6cs>4>1"}) {
    CHECK_MESSAGE(hints(text).empty(), text);
  }
}
