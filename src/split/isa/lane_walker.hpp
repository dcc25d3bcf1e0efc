// The inner loop of the search, compiled once for each instruction set.
//
// A is the product of (1 - x^d)^power over the steps d. Its coefficients below x^d, and B's, don't
// depend on the powers from d on. So each choice makes a window of coefficients final, and a branch
// ends at its first negative one.
#pragma once

#include "split/isa/path_series.hpp"

namespace cyclodice::split {

template <class Set, class Lane>
class LaneWalker final : public search::Walker {
 public:
  explicit LaneWalker(const SplitPlan& plan)
      : plan_(plan),
        levels_(plan.levels.data()),
        room_count_(plan.rooms.size()),
        series_(plan),
        powers_(plan.levels.size()),
        rooms_((plan.levels.size() + 2) * room_count_) {}

  bool advance(search::Walk& walk) override {
    if (!plan_.feasible) return true;
    walk_ = &walk;
    depth_ = std::min(walk.depth, powers_.size());
    tail_ = depth_ == powers_.size() ? std::max(plan_.forced_from, walk.position.size()) : depth_;
    resuming_ = walk.position.size() + 1;
    series_.charge_to(walk.effort);
    void* start = rooms_.data();
    std::size_t space = rooms_.size() * sizeof(std::int32_t);
    auto* rooms = static_cast<std::int32_t*>(std::align(64, 1, start, space));
    std::copy(plan_.rooms.begin(), plan_.rooms.end(), rooms);
    mirrored_to_ = plan_.request.one_per_swap ? 1 : 0;
    return visit<false>(0, rooms, series_.bottom(), 0, Series::first_reading());
  }

 private:
  using Series = PathSeries<Set, Lane>;
  using Reading = typename Series::Reading;
  using Rooms = Lanes<Set, std::uint32_t>;

  struct Choices {
    std::int32_t low;
    std::int32_t high;
    std::int32_t first;

    /// The first choice that is not before `power` in the order; below `low` if there is none.
    std::int32_t from(std::int32_t power) const {
      const std::int32_t up = std::max(power, low);
      const std::int32_t down = std::min(std::min(power, first - 1), high);
      return ((power >= first) & (up <= high)) ? up : down;
    }
    std::int32_t after(std::int32_t power) const {
      return from(power >= first ? power + 1 : power - 1);
    }
  };

  // Returns false to pause. Nearly all nodes are plain: the lanes decide, and there is no position
  // to find, no swap to skip and no series to start.
  template <bool kPlain>
  bool visit(std::size_t k, std::int32_t* rooms, PathFactor* top, std::uint64_t degree,
             const Reading& before) {
    if (!kPlain && resuming_ != 0) {
      if (k + 1 == resuming_) resuming_ = 0;
      if (resuming_ == 0 && walk_->skip) return true;
    } else if (--walk_->effort < 0) [[unlikely]] {
      return pause(k);
    }
    if (k == tail_) return finish<kPlain>(k, rooms, top, degree, before);

    const Level& level = levels_[k];
    Choices choices = allowed<kPlain>(k, rooms);
    if (choices.low > choices.high) return true;
    if (!kPlain && level.step == 1) series_.start_from(powers_.data());
    const bool reads = kPlain || level.end != 0;
    Reading with_gap;
    const Reading* so_far = &before;
    if (level.gap < level.step && reads) [[unlikely]] {
      with_gap = before;
      if (!series_.accepts(top, level.gap, level.step, with_gap)) return true;
      so_far = &with_gap;
    }
    typename Series::Window window = {};
    if (reads) {
      window = series_.open(top, level.end);
      series_.template narrow<kPlain>(window, top, level.step, choices.low, choices.high);
    }

    std::int32_t power = choices.from(choices.first);
    const bool only = !kPlain && resuming_ != 0 && k < walk_->fixed;
    if (!kPlain && resuming_ != 0) {
      power = choices.from(walk_->position[k]);
      if (power != walk_->position[k]) resuming_ = 0;
      if (only && resuming_ == 0) return true;
    }
    for (; power >= choices.low; power = choices.after(power)) {
      PathFactor* const next = series_.push(top, level.step, power);
      const Reading reading =
          reads ? series_.read(window, next, level.step, level.end, *so_far) : before;
      if (Series::nonnegative(reading)) {
        choose<kPlain>(k, power);
        std::int32_t* const left = use_rooms(level, rooms, power);
        const std::uint64_t higher = degree + level.degree * power;
        const bool plain = kPlain || is_plain(k + 1);
        if (!(plain ? visit<true>(k + 1, left, next, higher, reading)
                    : visit<false>(k + 1, left, next, higher, reading))) {
          return false;
        }
      }
      if (!kPlain) resuming_ = 0;
      if (only) break;
    }
    return true;
  }

  bool is_plain(std::size_t k) const {
    return plan_.lanes_decide && resuming_ == 0 && k >= mirrored_to_ && tail_ <= plan_.forced_from;
  }

  [[gnu::noinline]] bool pause(std::size_t k) {
    walk_->position.assign(powers_.data(), powers_.data() + k);
    walk_->skip = false;
    return false;
  }

  template <bool kPlain>
  [[gnu::always_inline]] Choices allowed(std::size_t k, const std::int32_t* rooms) const {
    const Level& level = levels_[k];
    auto high = static_cast<std::int32_t>(level.range.high);
    auto negated_low = static_cast<std::int32_t>(-level.range.low);
    for (const RoomBound& bound : level.bounds) {
      high = std::min(high, rooms[bound.first] + rooms[bound.second]);
      negated_low = std::min(negated_low, rooms[bound.first ^ 1U] + rooms[bound.second ^ 1U]);
    }
    for (const auto& [first, second, divisor] : level.scaled_bounds) {
      high = std::min(high, floor_divide(rooms[first] + rooms[second], divisor));
      negated_low =
          std::min(negated_low, floor_divide(rooms[first ^ 1U] + rooms[second ^ 1U], divisor));
    }
    if (!kPlain && k < mirrored_to_) negated_low = std::min(negated_low, -level.total >> 1);
    return {-negated_low, high, level.first_choice};
  }

  static std::int32_t floor_divide(std::int32_t sum, std::int32_t divisor) {
    return divisor == 2 ? sum >> 1 : (sum < 0 ? sum - divisor + 1 : sum) / divisor;
  }

  template <bool kPlain>
  void choose(std::size_t k, std::int32_t power) {
    powers_[k] = power;
    if (!kPlain && k < mirrored_to_) {
      mirrored_to_ = 2 * power == levels_[k].total ? k + 2 : k + 1;
    }
  }

  [[gnu::always_inline]] std::int32_t* use_rooms(const Level& level, std::int32_t* rooms,
                                                 std::int32_t power) {
    if (level.merges.empty() && power == 0) return rooms;
    const auto count = static_cast<std::int64_t>(level.usage.size());
    std::int32_t* next = rooms + room_count_;
    const auto* usage = reinterpret_cast<const std::uint32_t*>(level.usage.data());
    for (std::int64_t i = 0; i < count; i += Rooms::kWidth) {
      Rooms::store(reinterpret_cast<std::uint32_t*>(next + i),
                   Rooms::load(reinterpret_cast<const std::uint32_t*>(rooms + i)) -
                       Rooms::load(usage + i) * static_cast<std::uint32_t>(power));
    }
    for (const auto [kept, dropped] : level.merges) {
      next[kept] = std::min(next[kept], next[dropped]);
      next[kept ^ 1U] = std::min(next[kept ^ 1U], next[dropped ^ 1U]);
    }
    return next;
  }

  // Takes the forced powers that end the path, and reports it if it is a split.
  template <bool kPlain>
  [[gnu::noinline]] bool finish(std::size_t k, std::int32_t* rooms, PathFactor* top,
                                std::uint64_t degree, const Reading& reading) {
    for (; k < depth_; ++k) {
      const Level& level = levels_[k];
      const Choices choices = allowed<kPlain>(k, rooms);
      if (choices.low > choices.high) return true;
      if (!kPlain && level.step == 1) series_.start_from(powers_.data());
      choose<kPlain>(k, choices.low);
      top = series_.push(top, level.step, choices.low);
      degree += level.degree * choices.low;
      if (level.affects_later) rooms = use_rooms(level, rooms, choices.low);
    }
    if (depth_ == powers_.size() && !is_split(top, degree, reading)) return true;
    ++walk_->count;
    if (walk_->visitor) walk_->visitor({powers_.data(), depth_});
    return true;
  }

  bool is_split(PathFactor* top, std::uint64_t degree, const Reading& reading) {
    if (degree < plan_.request.least_degree || degree > plan_.request.most_degree) return false;
    if (plan_.lanes_decide) return series_.proves_split(top, degree, reading);
    if (!plan_.basis.all_nonnegative()) walk_->effort -= static_cast<std::int64_t>(512 + degree);
    return plan_.confirm(powers_.data());
  }

  const SplitPlan& plan_;
  const Level* levels_;
  std::size_t room_count_;
  Series series_;
  Powers powers_;
  std::vector<std::int32_t> rooms_;  ///< A stack of arrays.
  search::Walk* walk_ = nullptr;
  std::size_t depth_ = 0;
  std::size_t tail_ = 0;         ///< No choices are left from this level on.
  std::size_t resuming_ = 0;     ///< While going down to the position: its length, plus one.
  std::size_t mirrored_to_ = 0;  ///< Before this level, A = B so far, and swaps are skipped.
};

template <class Set>
std::unique_ptr<search::Walker> make_lane_walker(const SplitPlan& plan) {
  if (plan.lane_bits == 32) return std::make_unique<LaneWalker<Set, std::uint32_t>>(plan);
  return std::make_unique<LaneWalker<Set, std::uint16_t>>(plan);
}

}  // namespace cyclodice::split
