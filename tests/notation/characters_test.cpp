// Names in every script, in any case.
#include "notation/characters.hpp"

#include "helpers/asking.hpp"

using namespace cyclodice;
using namespace cyclodice::testing;

TEST_CASE("capitals and look-alikes are folded, and nothing else") {
  CHECK(notation::fold("２Ｄ6\u00A0−\tΆ×÷⩾") == "2d6 - ά*/≥");
  CHECK(notation::fold("ς ß İ ² —") == "ς ß İ ² —");
}

TEST_CASE("a name is found in any case, and echoed in small letters") {
  CHECK(echo_of("def Ά = 2; ά") == "def ά = 2; ά");
  CHECK(echo_of("def ґрати = 2; ҐРАТИ") == "def ґрати = 2; ґрати");
  CHECK(echo_of("def οδός = 2; ΟΔΌΣ") == "def οδός = 2; οδός");
  CHECK(echo_of("let straße = d2 in STRASSE") == "let straße = d2 in straße");
  CHECK(echo_of("def dé = 2; de\u0301") == "def dé = 2; dé");
  Scope scope;
  scope.define("ΟΔΟΣ", Rational(2));
  CHECK(shown(scope.run("οδος")->value) == "2");
}

TEST_CASE("names that differ in small letters stay apart") {
  CHECK(value_of("def maße = 1; def masse = 2; 10*Maße + MASSE") == "12");
  CHECK(value_of("def ς = 1; def σ = 2; 10*ς + Σ") == "12");
  CHECK(value_of("def İ = 1; def i = 2; def ı = 3; def İn = 4; 1000*İ + 100*I + 10*ı + İn") ==
        "1234");
}

TEST_CASE("a name may be in any script, with its marks and signs") {
  for (const std::string name :
       {"נזק", "ضرر", "पासा", "เต๋า", "tấn_công", "ダメージ・ダイス", "骰子2", "µ"}) {
    CHECK(value_of(std::string("def ").append(name).append(" = 2; 3*").append(name)) == "6");
  }
  check_refused("def \u0301a = 2; 1", {"expected a name", "U+0301"});
  check_refused("def 🎲 = 2; 1", {"expected a name"});
}

TEST_CASE("the mark under a message allows for wide and for combining characters") {
  check_refused("骰e\u0301 + 1", {"\n  ^^^\n"});
}
