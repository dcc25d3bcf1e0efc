#include "report/svg/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace cyclodice::cli {
namespace {

// The least of 1, 2 or 5 times a power of ten that is at least `step`.
long double round_step(long double step) {
  const long double power = std::pow(10.0L, std::floor(std::log10(step)));
  for (const long double factor : {1.0L, 2.0L, 5.0L}) {
    if (factor * power >= step * 0.999L) return factor * power;
  }
  return 10 * power;
}

std::string tick_label(long double value, int significant_digits) {
  std::array<char, 48> text{};
  // Adding 0 turns -0 into 0.
  std::snprintf(text.data(), text.size(), "%.*Lg", significant_digits, value + 0.0L);
  return text.data();
}

}  // namespace

Axis whole_number_axis(long double least, long double greatest, int characters) {
  constexpr int kWholeDigits = 20;
  constexpr int kMostTicks = 21;
  const long double margin = std::max(0.7L, (greatest - least) / 80);
  Axis axis{least - margin, greatest + margin, {}};
  const auto label_width = static_cast<int>(
      std::max(tick_label(least, kWholeDigits).size(), tick_label(greatest, kWholeDigits).size()));
  const int ticks = std::clamp(characters / (label_width + 2), 2, kMostTicks);
  const long double step = std::round(round_step(std::max(1.0L, (greatest - least + 1) / ticks)));
  const long double first = std::ceil(std::ceil(axis.low) / step) * step;
  for (int tick = 0; first + tick * step <= axis.high; ++tick) {
    axis.ticks.push_back({first + tick * step, tick_label(first + tick * step, kWholeDigits)});
  }
  return axis;
}

Axis height_axis(long double least, long double greatest, const std::string& unit) {
  constexpr int kSteps = 7;
  constexpr long double kRoundingSlack = 1e-9L;
  least = std::min(least, 0.0L);
  greatest = std::max(greatest, 0.0L);
  if (least == greatest) greatest = 1;
  const long double step = round_step((greatest - least) / kSteps);
  const auto first = static_cast<int>(std::floor(least / step + kRoundingSlack));
  const auto last = static_cast<int>(std::ceil(greatest / step - kRoundingSlack));
  Axis axis{first * step, last * step, {}};
  for (int tick = first; tick <= last; ++tick) {
    axis.ticks.push_back({tick * step, tick_label(tick * step, 7) + unit});
  }
  return axis;
}

}  // namespace cyclodice::cli
