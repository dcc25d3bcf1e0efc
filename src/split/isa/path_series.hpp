// The coefficients of A and B along the current path, computed as late and as little as possible.
//
// To read up to x^n, only the factors with steps below n / 2 are multiplied out, into layers that
// later branches share. Most branches die before their own factors are old enough for that.
#pragma once

#include "split/isa/lanes.hpp"

namespace cyclodice::split {

template <class Set, class Lane>
class PathSeries {
  using Pass = Lanes<Set, Lane>;
  using Signed = std::make_signed_t<Lane>;

 public:
  using Reading = typename Pass::Reading;

  /// A layer, and the first of the factors that it lacks.
  struct Window {
    Layer layer;
    const PathFactor* pending;
  };

  explicit PathSeries(const SplitPlan& plan)
      : plan_(plan), layers_(plan), factors_(plan.levels.size() + 2) {
    // Each level reads at most two windows, and the end of a path one for each factor.
    const std::uint64_t reads = plan.length / Pass::kWidth + 3 * plan.levels.size() + 2;
    summable_ = std::max<std::uint64_t>(Pass::kSign / std::bit_ceil(reads), 1);
  }

  /// Of the constant terms.
  static Reading first_reading() {
    return {typename Pass::Vector{} + 1, typename Pass::Vector{} + 1};
  }
  static bool nonnegative(const Reading& reading) { return Pass::below(reading.bits, Pass::kSign); }

  void charge_to(std::int64_t& effort) { effort_ = &effort; }

  void start_from(const std::int32_t* powers) {
    layers_.start_from(powers);
    layered_ = bottom();
  }

  /// The top of a path with no factors. Its step is 0, which ends every search down the path.
  PathFactor* bottom() { return factors_.data(); }

  /// Replaces what lies above `top`, and returns the new top.
  PathFactor* push(PathFactor* top, std::int64_t step, std::int32_t power) {
    top[1] = {step, power};
    layered_ = std::min(layered_, top);
    return top + ((power != 0) & (step != 0));
  }

  Window open(PathFactor* top, std::int64_t end) {
    while (2 * top->step >= end) --top;
    return {multiply_out(top, end), top + 1};
  }

  [[gnu::always_inline]] static Reading read(const Window& window, const PathFactor* top,
                                             std::int64_t from, std::int64_t to,
                                             const Reading& before) {
    return Pass::read(window.layer, window.pending, top + 1 - window.pending, from, to, before);
  }

  /// Whether [from, to) has no negative coefficient; no step on the path exceeds `from`.
  [[gnu::noinline]] bool accepts(PathFactor* top, std::int64_t from, std::int64_t to,
                                 Reading& reading) {
    reading = read(open(top, to), top, from, to, reading);
    *effort_ -= (to - from) / 512;
    return nonnegative(reading);
  }

  /// Keeps the powers of 1 - x^step that leave the coefficients of x^step nonnegative.
  template <bool kPlain>
  void narrow(const Window& window, PathFactor* top, std::int64_t step, std::int32_t& low,
              std::int32_t& high) {
    const Lane* a = Pass::lanes(window.layer.a);
    const Lane* b = Pass::lanes(window.layer.b);
    std::uint32_t in_a = a[step];
    std::uint32_t in_b = b[step];
    for (const PathFactor* factor = window.pending; factor <= top; ++factor) {
      in_a -= static_cast<std::uint32_t>(factor->power) * a[step - factor->step];
      in_b += static_cast<std::uint32_t>(factor->power) * b[step - factor->step];
    }
    const std::int64_t most = kPlain || a[0] == 1 ? static_cast<Signed>(in_a) : high;
    std::int64_t least = kPlain || b[0] == 1 ? -std::int64_t{static_cast<Signed>(in_b)} : low;
    if (!kPlain && !plan_.tests_cofactor) {
      // Nothing in B limits A, but its value at 1 does.
      const Lane* whole = Pass::lanes(multiply_out(top, step).a);
      const auto spare =
          static_cast<std::int64_t>(plan_.request.most_value - Pass::sum(whole, step));
      if (spare < 0 || a[0] == 1) least = std::min<std::int64_t>(most - spare, high + 1);
    }
    high = static_cast<std::int32_t>(std::min<std::int64_t>(high, most));
    low = static_cast<std::int32_t>(std::clamp<std::int64_t>(least, low, INT32_MAX));
  }

  /// For a whole path whose windows have all passed. A and B are palindromes, so half of the
  /// longer one decides.
  bool proves_split(PathFactor* top, std::uint64_t degree, Reading reading) {
    const std::uint64_t other = plan_.target_degree - degree;
    const auto half = static_cast<std::int64_t>(std::max(degree, other) / 2 + 1);
    while (top->step >= half) --top;
    if (half > plan_.tested_to) {
      const Window window = open(top, half);
      std::int64_t to = half;
      for (const PathFactor* last = top; to > plan_.tested_to; --last) {
        const std::int64_t from = std::max(last < window.pending ? 0 : last->step, plan_.tested_to);
        reading = read(window, last, from, to, reading);
        to = from;
      }
      if (!nonnegative(reading)) return false;
      *effort_ -= half / 512;
    }
    // The lanes are the true coefficients if their sums are no greater than the true values at 1.
    // That holds at once if the sums are too small to have wrapped.
    if (Pass::below(reading.bits, summable_) &&
        Pass::below(reading.sums, Pass::kSign / Pass::kWidth))
      return true;
    const Layer& layer = multiply_out(top, half);
    return palindrome_sum(Pass::lanes(layer.a), degree) <=
           plan_.target_value / palindrome_sum(Pass::lanes(layer.b), other);
  }

 private:
  // The layer with every factor up to `last`, known as far as `needed`.
  const Layer& multiply_out(PathFactor* last, std::int64_t needed) {
    while (layered_ < last) {
      std::int32_t height = layered_->height;
      PathFactor& factor = *++layered_;
      const std::int64_t step = factor.power > 0 ? factor.step : -factor.step;
      for (std::int32_t left = std::abs(factor.power); left > 0; --left)
        layers_.set(++height, step);
      factor.height = height;
    }
    Layer* const top = layers_.data() + last->height;
    if (top->known < needed) extend(top, Pass::round_up(needed));
    return *top;
  }

  void extend(Layer* top, std::int64_t length) {
    Layer* layer = top;
    while (layer[-1].known < length) --layer;
    *effort_ -= (top - layer + 1) * (length / 512);
    for (; layer <= top; ++layer) Pass::extend(*layer, layer[-1], length);
  }

  static std::uint64_t palindrome_sum(const Lane* series, std::uint64_t degree) {
    const auto half = static_cast<std::int64_t>((degree + 1) / 2);
    return 2 * Pass::sum(series, half) + (degree % 2 == 0 ? series[half] : 0);
  }

  const SplitPlan& plan_;
  Layers layers_;
  std::vector<PathFactor> factors_;
  PathFactor* layered_ = factors_.data();  ///< The last factor whose layers are set.
  std::int64_t* effort_ = nullptr;
  std::uint32_t summable_;  ///< Coefficients below this can't wrap a lane's sum.
};

}  // namespace cyclodice::split
