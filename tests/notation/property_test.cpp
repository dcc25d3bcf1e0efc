// Random expressions against roll-by-roll enumeration. CYCLODICE_SEEDS=100000 tries more of them.
#include <cstdlib>
#include <optional>

#include "cyclodice/queries.hpp"
#include "helpers/asking.hpp"
#include "notation/generator.hpp"
#include "notation/syntax/parser.hpp"

using namespace cyclodice;
using namespace cyclodice::testing;

namespace {

std::uint32_t seeds_to_try(std::uint32_t usual) {
  const char* wanted = std::getenv("CYCLODICE_SEEDS");
  return wanted == nullptr ? usual : static_cast<std::uint32_t>(std::stoul(wanted));
}

/// Nothing for an expression that has no meaning. Throws oracle::Undecided.
std::optional<oracle::Chances> enumerated(const oracle::Term& term) {
  std::int64_t ways_left = 400;
  try {
    return oracle::World(&ways_left).enumerate(term.play);
  } catch (const oracle::Meaningless&) {
    return {};
  }
}

/// Each outcome's chance lies between what was enumerated, and that plus what was cut off.
void check_within_cut_off(const Roll& roll, const oracle::Chances& found) {
  const Rational cut_off = 1 - oracle::total_of(found);
  std::size_t checked = 0;
  for (const auto& [outcome, least] : found) {
    if (++checked > 6) break;
    const Rational chance = probability(roll == Roll(outcome.get_num()));
    CHECK(chance >= least);
    CHECK(chance <= least + cut_off);
  }
}

struct Tally {
  std::uint32_t answered = 0;
  std::uint32_t refused = 0;
};

void compare_with_enumeration(const oracle::Term& term, bool explosions, Tally& tally) {
  INFO(term.text);
  try {
    const std::optional<oracle::Chances> expected = enumerated(term);
    const bool complete = !expected || oracle::total_of(*expected) == 1;
    try {
      const Value value = evaluate(term.text, {.max_memory = 64 << 20});
      if (!expected) {
        FAIL_CHECK("it has no meaning, but was accepted");
        return;
      }
      CHECK(std::holds_alternative<Roll>(value) == term.is_roll);
      if (complete) {
        CHECK(chances_of(value) == *expected);
      } else if (term.is_roll) {
        check_within_cut_off(std::get<Roll>(value), *expected);
      }
      ++tally.answered;
    } catch (const NotationError& error) {
      // With explosions, the fault may lie beyond the cut-off.
      if (expected && !explosions) FAIL_CHECK(std::string(error.what()));
      ++tally.refused;
    } catch (const LimitError& error) {
      if (!explosions) FAIL_CHECK(std::string(error.what()));
    }
  } catch (const oracle::Undecided&) {
    return;
  }
}

notation::Statement parsed(const std::string& text) {
  const notation::Source source(text);
  return notation::Parser(source, {}, support::Budget({.max_memory = 1 << 20})).statement();
}

bool same_tree(const notation::Syntax& a, const notation::Syntax& b) {
  const auto label = [](const notation::Syntax& n) {
    return std::tie(n.kind, n.text, n.relation, n.modifier, n.function, n.inverse, n.type,
                    n.binding);
  };
  return label(a) == label(b) &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(),
                    [](const auto& x, const auto& y) { return same_tree(*x, *y); });
}

}  // namespace

TEST_CASE("random expressions agree with enumeration") {
  const std::uint32_t seeds = seeds_to_try(400);
  Tally tally;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    compare_with_enumeration(oracle::Generator(seed, false).statement(), false, tally);
  }
  CHECK(tally.answered > seeds / 4);
  CHECK(tally.refused > seeds / 20);
}

TEST_CASE("random exploding dice agree with enumeration, up to its cut-off") {
  const std::uint32_t seeds = seeds_to_try(400) / 4;
  Tally tally;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    compare_with_enumeration(oracle::Generator(seed, true).statement(), true, tally);
  }
  CHECK(tally.answered > seeds / 8);
}

TEST_CASE("printing and parsing again gives the same tree") {
  for (std::uint32_t seed = 0; seed < seeds_to_try(500); ++seed) {
    const std::string text = oracle::Generator(seed, seed % 2 == 0).statement().text;
    INFO(text);
    const notation::Statement first = parsed(text);
    const std::string echo = notation::print(first);
    INFO(echo);
    const notation::Statement second = parsed(echo);
    CHECK(same_tree(*first.expression, *second.expression));
    REQUIRE(first.defs.size() == second.defs.size());
    if (!first.defs.empty()) CHECK(same_tree(*first.defs[0].value, *second.defs[0].value));
  }
}
