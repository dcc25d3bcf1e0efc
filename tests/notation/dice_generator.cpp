// Dice and their modifiers, played as at a table: pick up, reroll, sort, count.
#include <algorithm>
#include <numeric>

#include "notation/generator.hpp"

namespace oracle {
namespace {

constexpr int most_explosions = 4;
constexpr std::int64_t most_dice = 8;

Chances fair(std::int64_t first, std::int64_t last) {
  if (last < first) throw Meaningless{};
  if (last - first > 100) throw Undecided{};
  Chances die;
  for (std::int64_t face = first; face <= last; ++face) die[for_gmp(face)] = 1;
  return normalised(die);
}

Chances complete(const Chances& die) {
  if (total_of(die) != 1) throw Undecided{};
  return die;
}

Number sum_of(const Dice& dice) { return std::accumulate(dice.begin(), dice.end(), Number(0)); }

void keep(Dice& dice, std::int64_t count, bool highest) {
  std::sort(dice.begin(), dice.end());
  if (highest) std::reverse(dice.begin(), dice.end());
  dice.resize(static_cast<std::size_t>(std::clamp<std::int64_t>(count, 0, std::ssize(dice))));
}

using Passes = std::function<bool(const Number&)>;

/// The die that results from rerolling: once, or until it fails the test.
Chances rerolled(const World& world, Chances die, const Passes& passes, bool once) {
  if (once) {
    return world.enumerate([&](World& inner) {
      const Number first = inner.draw(die);
      return passes(first) ? inner.draw(die) : first;
    });
  }
  std::erase_if(die, [&](const auto& face) { return passes(face.first); });
  return normalised(die);
}

void explode_all(World& world, Dice& dice, const Chances& die, const Passes& passes,
                 bool compound) {
  for (std::size_t i = 0, count = dice.size(); i < count; ++i) {
    for (Number last = dice[i]; passes(last);) {
      if (++world.explosions > most_explosions) throw Abandoned{};
      last = world.draw(die);
      if (compound) {
        dice[i] += last;
      } else {
        dice.push_back(last);
      }
    }
  }
}

}  // namespace

struct Generator::Hand {
  Chances die;  ///< What a die that is rolled now would show.
  Dice dice;
  bool faces_known;  ///< Not if the sides were rolled, or after compounding.
};

Generator::Step Generator::keep_or_drop() {
  const bool keeps = one_in(2);
  const bool highest = one_in(2);
  const bool plain = one_in(4);
  const Term count = plain ? literal(1) : small(0);
  std::string text = std::string(keeps ? "k" : "d") + (highest ? "h" : "l");
  if (!plain) text += count.is_roll || count.text[0] == 'r' ? "(" + count.text + ")" : count.text;
  return {text, [=](World& world, Hand& hand) {
            const std::int64_t n = natural(count.play(world));
            keep(hand.dice, keeps ? n : static_cast<std::int64_t>(hand.dice.size()) - n,
                 keeps == highest);
          }};
}

Generator::Step Generator::with_test(const std::string& name) {
  const bool on_highest = name[0] == '!' && one_in(2);
  const Relation test = relation();
  const Term bar = fixed(1, 2);
  std::string text = name;
  if (!on_highest) {
    text += test.sign == "==" && one_in(2) ? "" : test.sign;
    text += bar.text[0] == 'r' ? "(" + bar.text + ")" : bar.text;
  }
  return {text, [=](World& world, Hand& hand) {
            const Number operand = on_highest ? hand.die.rbegin()->first : bar.play(world);
            const Passes passes = [&](const Number& face) {
              return on_highest ? face == operand : test.holds(face, operand);
            };
            const auto face_passes = [&](const auto& face) { return passes(face.first); };
            if (std::none_of(hand.die.begin(), hand.die.end(), face_passes)) {
              if (hand.faces_known && !hand.dice.empty()) throw Meaningless{};
              throw Undecided{};
            }
            const bool endless = name == "rr" || name[0] == '!';
            if (endless && std::all_of(hand.die.begin(), hand.die.end(), face_passes)) {
              if (hand.dice.empty()) throw Undecided{};  // with no dice, nothing is rolled for ever
              throw Meaningless{};
            }
            if (name == "cs") {
              hand.dice = {std::count_if(hand.dice.begin(), hand.dice.end(), passes)};
            } else if (name[0] == '!') {
              explode_all(world, hand.dice, hand.die, passes, name == "!!");
              hand.faces_known = hand.faces_known && name == "!";
            } else {
              const Chances after = rerolled(world, hand.die, passes, name == "ro");
              for (Number& face : hand.dice) {
                if (passes(face)) face = world.draw(name == "ro" ? hand.die : after);
              }
              hand.die = after;
            }
          }};
}

std::pair<std::string, std::function<Chances(World&)>> Generator::face_list(int depth) {
  struct Listed {
    Term first;
    Term last;  // of a range, or with no text
    Number weight;
  };
  std::vector<Listed> entries;
  std::string text;
  for (int i = between(1, 3); i > 0; --i) {
    const bool range = one_in(3);
    Listed entry{!range && one_in(3) ? any(depth - 1) : fixed(-1, range ? 1 : 5),
                 range ? fixed(1, 3) : Term{}, 1};
    text += (text.empty() ? "{" : ", ") + entry.first.text + (range ? ".." + entry.last.text : "");
    if (one_in(3)) {
      const int halves = between(0, 4);
      entry.weight = Number(halves) / 2;
      text += halves == 1 ? ":0.5" : ":" + std::to_string(halves) + "/2";
    }
    entries.push_back(entry);
  }
  return {text + "}", [entries](World& world) {
            Chances die;
            for (const auto& [first, last, weight] : entries) {
              const Chances faces = last.play
                                        ? fair(whole(first.play(world)), whole(last.play(world)))
                                        : complete(world.enumerate(first.play));
              for (const auto& [face, chance] : faces) {
                die[for_gmp(whole(face))] += weight * (last.play ? 1 : chance);
              }
            }
            return normalised(die);
          }};
}

Term Generator::dice(int depth) {
  const bool single = one_in(3);
  const Term count = single ? literal(1) : small(depth);
  const auto in_dice = [](const Term& term) {
    return term.text.find_first_not_of("0123456789") == std::string::npos ? term.text
                                                                          : "(" + term.text + ")";
  };
  std::string text = (single ? "" : in_dice(count)) + "d";

  std::function<Chances(World&)> die = [](World&) { return fair(-1, 1); };
  bool faces_known = true;
  if (one_in(10)) {
    text += "F";
  } else if (one_in(4)) {
    const auto [faces, play] = face_list(depth);
    text += faces;
    die = play;
  } else {
    const Term sides = depth > 0 && one_in(4) ? small(depth) : literal(between(2, 4));
    text += in_dice(sides);
    die = [sides](World& world) { return fair(1, whole(sides.play(world))); };
    faces_known = !sides.is_roll;
  }

  std::vector<Step> steps;
  for (int i = one_in(2) ? between(1, 3) : 0; i > 0; --i) {
    steps.push_back(one_in(2) ? with_test(one_in(2) ? "ro" : "rr") : keep_or_drop());
  }
  if (explosions_ && one_in(2)) {
    const bool compounds = one_in(2);
    steps.push_back(with_test(compounds ? "!!" : "!"));
    if (one_in(3)) steps.push_back(compounds || !one_in(4) ? keep_or_drop() : with_test("ro"));
  }
  const bool counts = one_in(8);
  if (counts) steps.push_back(with_test("cs"));
  for (const Step& step : steps) text += step.text;

  const PlayDice play = [=](World& world) {
    const std::int64_t n = natural(count.play(world));
    if (n > most_dice) throw Undecided{};
    Hand hand{die(world), {}, faces_known};
    for (std::int64_t i = 0; i < n; ++i) hand.dice.push_back(world.draw(hand.die));
    for (const Step& step : steps) step.apply(world, hand);
    return hand.dice;
  };
  return {text, atom, true, [play](World& world) { return sum_of(play(world)); }, play};
}

Term Generator::limited_explosion(int depth) {
  const Term subject = any(depth - 1);
  const int more = between(0, 2);
  return {"explode(" + subject.text + ", " + std::to_string(more) + ")", atom, true,
          [=](World& world) {
            const Chances die = complete(world.enumerate(subject.play));
            Number total;
            for (int rolls = 0; rolls <= more; ++rolls) {
              const Number last = for_gmp(whole(world.draw(die)));
              total += last;
              if (last != die.rbegin()->first) break;
            }
            return total;
          }};
}

Term Generator::from_pools(int depth) {
  const std::string name = one_in(3) ? "nth" : one_in(2) ? "highest" : "lowest";
  const Term count = small(0);
  std::string text = name + "(" + count.text;
  std::vector<Term> pools;
  for (int i = between(1, 3); i > 0; --i) {
    pools.push_back(one_in(3) ? any(depth - 1) : dice(depth - 1));
    text += ", " + pools.back().text;
  }
  return {text + ")", atom, true, [=](World& world) {
            const std::int64_t k = natural(count.play(world));
            Dice all;
            for (const Term& pool : pools) {
              for (const Number& face : pool.dice ? pool.dice(world) : Dice{pool.play(world)}) {
                all.emplace_back(for_gmp(whole(face)));
              }
            }
            if (name == "nth" && (k < 1 || k > static_cast<std::int64_t>(all.size())))
              throw Meaningless{};
            keep(all, k, name != "lowest");
            return name == "nth" ? all.back() : sum_of(all);
          }};
}

}  // namespace oracle
