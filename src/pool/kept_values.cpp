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

using solve::all_succeed;

// Deals the faces from the highest down, keeping the chance of every way that it can have gone.
class FaceDealer {
 public:
  FaceDealer(const Arrangement& pool, Solvers& solvers) : pool_(pool), solvers_(solvers) {
    require_cases(count_dice(pool.ranked_dice()));
    Dealt start;
    for (const Copies& group : pool.ranked_dice()) start.waiting.push_back(to_int64(group.count));
    size_ = waiting_in(start);
    states_[start] = 1;
  }

  PoolPointer kept_values() {
    list_faces();
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      for (const auto& [dealt, chance] : std::exchange(states_, {})) deal(face, dealt, chance);
    }
    std::vector<PoolCase> cases;
    for (const auto& [dealt, chance] : states_) {
      std::vector<PoolPointer> dice;
      for (const auto& [face, count] : dealt.taken) {
        const Roll& fresh = pool_.ranked[faces_[face].group].die.fresh;
        dice.push_back(copies(count, make_pool(PoolDie{faces_[face].value, fresh})));
      }
      cases.push_back({together(std::move(dice)), chance});
    }
    return one_of(std::move(cases));
  }

 private:
  struct Face {
    Integer value;
    std::size_t group;
    Rational chance;  // Given that the die shows no higher face.
  };

  struct Dealt {
    std::vector<std::int64_t> waiting;  // For each group, the dice with no face.
    std::vector<std::pair<std::size_t, std::int64_t>> taken;  // Faces, and how many are kept.

    bool operator<(const Dealt& other) const {
      return std::tie(waiting, taken) < std::tie(other.waiting, other.taken);
    }
  };

  static std::int64_t waiting_in(const Dealt& dealt) {
    return std::reduce(dealt.waiting.begin(), dealt.waiting.end());
  }

  void list_faces() {
    for (std::size_t group = 0; group < pool_.ranked.size(); ++group) {
      Rational up_to = 0;
      for (const auto& [value, chance] : outcomes(pool_.ranked[group].die.value,
                                                  "a modifier after keeping from dice", solvers_)) {
        up_to += chance;
        faces_.push_back({value, group, chance / up_to});
      }
    }
    std::ranges::stable_sort(faces_, std::greater(), &Face::value);
  }

  // Adds a state for each number of the waiting dice that can show this face.
  void deal(std::size_t face, const Dealt& dealt, const Rational& chance) {
    const auto& [value, group, shows] = faces_[face];
    const std::int64_t first = to_int64(pool_.skip);
    const std::int64_t end = first + to_int64(pool_.keep);
    const std::int64_t waiting = dealt.waiting[group];
    const std::int64_t rank = size_ - waiting_in(dealt);
    Rational left = 1;
    Integer orders = 1;
    for (std::int64_t shown = 0; left != 0; ++shown) {
      solvers_.budget.check_interrupt();
      // Once the kept ranks are filled, it no longer matters how many more dice show this face.
      const bool is_full = rank + shown >= end;
      const Rational share = is_full ? left
                                     : Rational(orders * all_succeed({for_gmp(shown), shows}) *
                                                all_succeed({for_gmp(waiting - shown), 1 - shows}));
      left -= share;
      orders = orders * (waiting - shown) / (shown + 1);
      if (share == 0) continue;
      Dealt after = dealt;
      after.waiting[group] -= shown;
      const std::int64_t kept = std::min(rank + shown, end) - std::max(rank, first);
      if (kept > 0) after.taken.emplace_back(face, kept);
      if (is_full) std::fill(after.waiting.begin(), after.waiting.end(), 0);
      states_[after] += chance * share;
    }
    require_cases(states_.size());
  }

  const Arrangement& pool_;
  Solvers& solvers_;
  std::int64_t size_;
  std::vector<Face> faces_;
  std::map<Dealt, Rational> states_;
};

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
      dice.push_back(FaceDealer(pool, solvers).kept_values());
    }
    cases.push_back({together(std::move(dice)), pool.chance});
  }
  return one_of(std::move(cases));
}

}  // namespace cyclodice::tree
