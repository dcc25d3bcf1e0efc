// A modifier after a keep or drop, as in 4d6kh3ro1, acts on the kept dice one by one, so it needs
// their values and not just their sum. They are found face by face, from the highest down.
#include <algorithm>
#include <map>
#include <tuple>

#include "pool/fixed_counts.hpp"
#include "solve/solvers.hpp"

namespace cyclodice::tree {
namespace {

struct GroupFace {
  Integer value;
  std::size_t group;
  Rational chance;  // Given that the die shows no higher face.
};

struct Dealt {
  std::vector<long> waiting;                        // For each group, the dice with no face yet.
  std::vector<std::pair<std::size_t, long>> taken;  // Faces, each with its number of kept dice.

  bool operator<(const Dealt& other) const {
    return std::tie(waiting, taken) < std::tie(other.waiting, other.taken);
  }
};

std::vector<GroupFace> descending_faces(const Hand& hand, Evaluator& evaluator) {
  std::vector<GroupFace> faces;
  for (std::size_t group = 0; group < hand.ranked.size(); ++group) {
    Rational up_to = 0;
    for (const Possibility& face :
         evaluator.outcomes(hand.ranked[group].die.value, "a modifier after keeping from dice")) {
      up_to += face.chance;
      faces.push_back({face.value, group, face.chance / up_to});
    }
  }
  std::stable_sort(faces.begin(), faces.end(),
                   [](const GroupFace& a, const GroupFace& b) { return a.value > b.value; });
  return faces;
}

PoolPointer kept_values(const Hand& hand, Evaluator& evaluator) {
  Dealt start;
  Integer size = 0;
  for (const Group& group : hand.ranked) {
    size += *group.count.constant();
    require_cases(size);
    start.waiting.push_back(group.count.constant()->get_si());
  }
  const long first = hand.skip.get_si();
  const long end = first + hand.keep.get_si();
  const std::vector<GroupFace> faces = descending_faces(hand, evaluator);

  std::map<Dealt, Rational> states{{start, 1}};
  for (std::size_t index = 0; index < faces.size(); ++index) {
    const GroupFace& face = faces[index];
    std::map<Dealt, Rational> next;
    for (const auto& [dealt, chance] : states) {
      const long waiting = dealt.waiting[face.group];
      long rank = size.get_si();
      for (const long count : dealt.waiting) rank -= count;
      Rational left = 1;
      Integer orders = 1;
      for (long shown = 0; left != 0; ++shown) {
        evaluator.budget().check_interrupt();
        // Once the kept ranks are filled, it no longer matters how many more dice show this face.
        const bool is_full = rank + shown >= end;
        const Rational share = is_full ? left
                                       : Rational(orders * chance_to_the(face.chance, shown) *
                                                  chance_to_the(1 - face.chance, waiting - shown));
        left -= share;
        orders = orders * (waiting - shown) / (shown + 1);
        if (share == 0) continue;
        Dealt after = dealt;
        after.waiting[face.group] -= shown;
        const long kept = std::min(rank + shown, end) - std::max(rank, first);
        if (kept > 0) after.taken.emplace_back(index, kept);
        if (is_full) std::fill(after.waiting.begin(), after.waiting.end(), 0);
        next[after] += chance * share;
      }
      require_cases(next.size());
    }
    states = std::move(next);
  }

  std::vector<PoolCase> cases;
  for (const auto& [dealt, chance] : states) {
    std::vector<PoolPointer> dice;
    for (const auto& [index, count] : dealt.taken) {
      const GroupFace& face = faces[index];
      dice.push_back(copies(count, single({face.value, hand.ranked[face.group].die.fresh})));
    }
    cases.push_back({together(std::move(dice)), chance});
  }
  return one_of(cases);
}

}  // namespace

PoolPointer settled(const PoolNode& pool, Evaluator& evaluator) {
  std::vector<PoolCase> cases;
  for (const Hand& hand : hands(pool, evaluator)) {
    std::vector<PoolPointer> parts;
    parts.reserve(hand.extra.size() + 1);
    for (const Group& group : hand.extra) parts.push_back(copies(group.count, single(group.die)));
    const auto is_like_the_first = [&](const Group& group) {
      return Alike()(group.die.fresh, hand.ranked[0].die.fresh);
    };
    if (hand.keep == 1 && std::all_of(hand.ranked.begin(), hand.ranked.end(), is_like_the_first)) {
      parts.push_back(single({kept(hand.copies(), hand.skip, 1), hand.ranked[0].die.fresh}));
    } else if (hand.keep > 0) {
      parts.push_back(kept_values(hand, evaluator));
    }
    cases.push_back({together(std::move(parts)), hand.chance});
  }
  return one_of(cases);
}

}  // namespace cyclodice::tree
