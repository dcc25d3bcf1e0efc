// The passes over power series, for one instruction set and one width of coefficient. Arithmetic
// wraps. Each series has a vector of zeros before its start, so no pass needs a masked edge.
#pragma once

#include "split/isa/prelude.hpp"

namespace cyclodice::split {

/// `Set` gives kBytes, the size of a vector if it is more than a lane, and any_bit(vector).
template <class Set, class Lane>
struct Lanes {
  static constexpr std::int64_t kBytes = std::max<std::int64_t>(Set::kBytes, sizeof(Lane));
  static constexpr std::int64_t kWidth = kBytes / sizeof(Lane);
  static constexpr Lane kSign = Lane{1} << (8 * sizeof(Lane) - 1);
  // GCC ignores the attribute on an alias declaration.
  typedef Lane Vector __attribute__((vector_size(kBytes)));  // NOLINT(modernize-use-using)

  static Lane* lanes(std::byte* bytes) { return reinterpret_cast<Lane*>(bytes); }

  static Vector load(const Lane* from) {
    Vector vector;
    __builtin_memcpy(&vector, from, kBytes);
    return vector;
  }
  static void store(Lane* to, Vector vector) { __builtin_memcpy(to, &vector, kBytes); }

  static std::int64_t round_up(std::int64_t length) { return (length + kWidth - 1) & -kWidth; }

  /// Extends `layer` to `length`, a multiple of kWidth, from the layer below it.
  static void extend(Layer& layer, const Layer& below, std::int64_t length) {
    const bool grows_b = layer.step > 0;
    const std::int64_t step = grows_b ? layer.step : -layer.step;
    const Lane* multiplicand = lanes(grows_b ? below.a : below.b);
    const Lane* dividend = lanes(grows_b ? below.b : below.a);
    Lane* product = lanes(grows_b ? layer.a : layer.b);
    Lane* quotient = lanes(grows_b ? layer.b : layer.a);
    std::int64_t i = layer.known;
    layer.known = length;
    if (step < kWidth) {
      divide_short(quotient, dividend, step, i, length);
      for (; i < length; i += kWidth) {
        store(product + i, load(multiplicand + i) - load(multiplicand + i - step));
      }
      return;
    }
    for (const std::int64_t same = std::min(step & -kWidth, length); i < same; i += kWidth) {
      store(product + i, load(multiplicand + i));
      store(quotient + i, load(dividend + i));
    }
    for (; i < length; i += kWidth) {
      store(product + i, load(multiplicand + i) - load(multiplicand + i - step));
      store(quotient + i, load(dividend + i) + load(quotient + i - step));
    }
  }

  /// What the windows of a path have shown, lane by lane, of A's and B's coefficients.
  struct Reading {
    Vector bits;  ///< Their union.
    Vector sums;  ///< Of the union of each pair, which is at least the greater of the two.
  };

  /// Reads the coefficients in [from, to) of `layer` times `count` factors, where any two steps add
  /// up to `to` or more, and none exceeds `from`. Then each factor just adds a shifted copy, and
  /// nothing has to be stored. Coefficients before `from` may be read again.
  [[gnu::always_inline]] static Reading read(const Layer& layer, const PathFactor* factors,
                                             std::int64_t count, std::int64_t from, std::int64_t to,
                                             Reading reading) {
    // With a constant count, the compiler keeps the factors in registers.
    if (count == 1) return read_with(layer, factors, 1, from, to, reading);
    if (count == 0) return read_with(layer, factors, 0, from, to, reading);
    if (count == 2) return read_with(layer, factors, 2, from, to, reading);
    if (count == 3) return read_with(layer, factors, 3, from, to, reading);
    return read_with(layer, factors, count, from, to, reading);
  }

  /// Whether every lane is below `limit`, a power of two.
  static bool below(Vector vector, std::uint32_t limit) {
    return !Set::any_bit(vector & static_cast<Lane>(-limit));
  }

  static std::uint64_t sum(const Lane* series, std::int64_t length) {
    std::uint64_t total = 0;
    for (std::int64_t i = 0; i < length; ++i) total += series[i];
    return total;
  }

 private:
  [[gnu::always_inline]] static Reading read_with(const Layer& layer, const PathFactor* factors,
                                                  std::int64_t count, std::int64_t from,
                                                  std::int64_t to, Reading reading) {
    const Lane* a = lanes(layer.a);
    const Lane* b = lanes(layer.b);
    std::int64_t i = to;
    do {
      i -= kWidth;
      Vector in_a = load(a + i);
      Vector in_b = load(b + i);
#pragma GCC unroll 3
      for (std::int64_t n = 0; n < count; ++n) {
        const auto power = static_cast<Lane>(factors[n].power);
        in_a -= power * load(a + i - factors[n].step);
        in_b += power * load(b + i - factors[n].step);
      }
      reading.bits |= in_a | in_b;
      reading.sums += in_a | in_b;
    } while (i > from);
    return reading;
  }

  // Moving a vector of the quotient on by `step` adds a vector of the dividend to it. It stays in
  // a register, where reading back overlapping stores would stall.
  static void divide_short(Lane* quotient, const Lane* dividend, std::int64_t step,
                           std::int64_t from, std::int64_t to) {
    Vector running = load(quotient + from - kWidth);
    for (std::int64_t i = from - kWidth; i + kWidth < to;) {
      i += step;
      running += load(dividend + i);
      store(quotient + i, running);
    }
  }
};

}  // namespace cyclodice::split
