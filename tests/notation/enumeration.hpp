// Enumerates every way that some dice can fall, by running the same code again for each. It is the
// oracle of the property tests, and uses nothing of the library but GMP.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <vector>

#include "support/int64.hpp"

namespace oracle {

using cyclodice::for_gmp;
using cyclodice::to_int64;
using Number = mpq_class;

/// Outcomes and their probabilities. These add up to less than 1 if explosions were cut off.
using Chances = std::map<Number, Number>;

struct Meaningless {};  ///< The expression is wrong, and must be refused.
struct Undecided {};    ///< Enumeration can't tell: there are too many ways, or no last one.
struct Abandoned {};    ///< This way is left out: it broke a condition or exploded too often.

/// One way for the dice to fall.
class World {
 public:
  std::vector<Number> bound;  ///< The values of the lets around.
  int explosions = 0;

  Number draw(const Chances& die) {
    if (next_ == path_.size()) path_.push_back({0, die.size()});
    const auto face = std::next(die.begin(), static_cast<std::int64_t>(path_[next_++].taken));
    chance_ *= face->second;
    return face->first;
  }

  /// What `run` gives, over all the ways that its own dice can fall.
  Chances enumerate(const std::function<Number(World&)>& run) const {
    Chances chances;
    World world(ways_left_);
    do {
      if (--*ways_left_ < 0) throw Undecided{};
      world.bound = bound;
      try {
        const Number outcome = run(world);
        chances[outcome] += world.chance_;
      } catch (const Abandoned&) {
        continue;
      }
    } while (world.move_on());
    return chances;
  }

  explicit World(std::int64_t* ways_left) : ways_left_(ways_left) {}

 private:
  struct Fork {
    std::size_t taken;
    std::size_t ways;
  };

  bool move_on() {
    while (!path_.empty() && ++path_.back().taken == path_.back().ways) path_.pop_back();
    next_ = 0;
    chance_ = 1;
    explosions = 0;
    return !path_.empty();
  }

  std::int64_t* ways_left_;
  std::vector<Fork> path_;
  std::size_t next_ = 0;
  Number chance_ = 1;
};

inline Number total_of(const Chances& chances) {
  Number total;
  for (const auto& [outcome, chance] : chances) total += chance;
  return total;
}

/// Scaled to add up to 1, and without the outcomes that can't happen.
inline Chances normalised(Chances chances) {
  const Number total = total_of(chances);
  if (total == 0) throw Meaningless{};
  std::erase_if(chances, [](const auto& entry) { return entry.second == 0; });
  for (auto& [outcome, chance] : chances) chance /= total;
  return chances;
}

inline std::int64_t whole(const Number& number) {
  if (number.get_den() != 1) throw Meaningless{};
  if (abs(number) > 1000000) throw Undecided{};
  return to_int64(number.get_num());
}

inline std::int64_t natural(const Number& number) {
  if (number < 0) throw Meaningless{};
  return whole(number);
}

inline bool truth(const Number& number) {
  if (number != 0 && number != 1) throw Meaningless{};
  return number == 1;
}

}  // namespace oracle
