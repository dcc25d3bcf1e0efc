// A modifier after a keep or drop, as in 4d6kh3ro1, acts on the kept dice one by one, so it needs
// their values and not just their sum. They are found face by face, from the highest down.
#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "pool/fixed_counts.hpp"
#include "solve/binomial.hpp"

namespace cyclodice::tree {
namespace {

struct GroupFace {
  Integer value;
  std::size_t group;
  Rational chance;  // Given that the die shows no higher face.
};

struct KeptRanks {
  std::int64_t first, end, size;  // Of `size` dice, those from `first` to before `end` are kept.
};

struct Dealt {
  std::vector<std::int64_t> waiting;  // For each group, the dice with no face.
  std::vector<std::pair<std::size_t, std::int64_t>> taken;  // Faces, and how many are kept.

  bool operator<(const Dealt& other) const {
    return std::tie(waiting, taken) < std::tie(other.waiting, other.taken);
  }
};

std::vector<GroupFace> descending_faces(const Arrangement& pool, Solvers& solvers) {
  std::vector<GroupFace> faces;
  for (std::size_t group = 0; group < pool.ranked.size(); ++group) {
    Rational up_to = 0;
    for (const solve::Possibility& face :
         outcomes(pool.ranked[group].die.value, "a modifier after keeping from dice", solvers)) {
      up_to += face.chance;
      faces.push_back({face.value, group, face.chance / up_to});
    }
  }
  std::ranges::stable_sort(faces, std::greater(), &GroupFace::value);
  return faces;
}

// Adds to `next` each way in which the waiting dice of its group can show the face at `index`.
void deal_face(const Dealt& dealt, const Rational& chance, const KeptRanks& ranks,
               std::size_t index, const GroupFace& face, std::map<Dealt, Rational>& next,
               const support::Budget& budget) {
  const std::int64_t waiting = dealt.waiting[face.group];
  const std::int64_t rank =
      std::accumulate(dealt.waiting.begin(), dealt.waiting.end(), ranks.size, std::minus());
  Rational left = 1;
  Integer orders = 1;
  for (std::int64_t shown = 0; left != 0; ++shown) {
    budget.check_interrupt();
    // Once the kept ranks are filled, it no longer matters how many more dice show this face.
    const bool is_full = rank + shown >= ranks.end;
    const Rational share = is_full
                               ? left
                               : Rational(orders * solve::all_succeed({shown, face.chance}) *
                                          solve::all_succeed({waiting - shown, 1 - face.chance}));
    left -= share;
    orders = orders * (waiting - shown) / (shown + 1);
    if (share == 0) continue;
    Dealt after = dealt;
    after.waiting[face.group] -= shown;
    const std::int64_t kept = std::min(rank + shown, ranks.end) - std::max(rank, ranks.first);
    if (kept > 0) after.taken.emplace_back(index, kept);
    if (is_full) std::fill(after.waiting.begin(), after.waiting.end(), 0);
    next[after] += chance * share;
  }
  require_cases(next.size());
}

PoolPointer kept_values(const Arrangement& pool, Solvers& solvers) {
  const Integer size = count_dice(pool.ranked_dice());
  require_cases(size);
  const KeptRanks ranks{pool.skip.get_si(), pool.skip.get_si() + pool.keep.get_si(), size.get_si()};
  Dealt start;
  for (const Copies& group : pool.ranked_dice()) start.waiting.push_back(group.count.get_si());
  const std::vector<GroupFace> faces = descending_faces(pool, solvers);

  std::map<Dealt, Rational> states{{start, 1}};
  for (std::size_t index = 0; index < faces.size(); ++index) {
    for (const auto& [dealt, chance] : std::exchange(states, {})) {
      deal_face(dealt, chance, ranks, index, faces[index], states, solvers.budget);
    }
  }

  std::vector<PoolCase> cases;
  for (const auto& [dealt, chance] : states) {
    std::vector<PoolPointer> dice;
    for (const auto& [index, count] : dealt.taken) {
      const PoolDie die{faces[index].value, pool.ranked[faces[index].group].die.fresh};
      dice.push_back(copies(count, make_pool(die)));
    }
    cases.push_back({together(std::move(dice)), chance});
  }
  return one_of(std::move(cases));
}

}  // namespace

PoolPointer by_kept_values(const Selected& selected, Solvers& solvers) {
  std::vector<PoolCase> cases;
  for (const Arrangement& pool : with_fixed_counts(selected, solvers)) {
    std::vector<PoolPointer> dice;
    dice.reserve(pool.always_kept.size() + 1);
    for (const auto& [die, count] : pool.always_kept) dice.push_back(copies(count, make_pool(die)));
    const auto is_like_the_first = [&](const DiceGroup& group) {
      return Alike()(group.die.fresh, pool.ranked[0].die.fresh);
    };
    if (pool.keep == 1 && std::ranges::all_of(pool.ranked, is_like_the_first)) {
      const Roll value = kept(pool.ranked_dice(), pool.skip, 1);
      dice.push_back(make_pool(PoolDie{value, pool.ranked[0].die.fresh}));
    } else if (pool.keep > 0) {
      dice.push_back(kept_values(pool, solvers));
    }
    cases.push_back({together(std::move(dice)), pool.chance});
  }
  return one_of(std::move(cases));
}

}  // namespace cyclodice::tree
