#include "report/svg/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "algebra/integers.hpp"

namespace cyclodice::report {

// A step may fall short of what is wanted by one part in this many.
constexpr int kSlackOfAStep = 1000;

ValueAxis::ValueAxis(ValueRange values, int characters) : least_(values.first) {
  constexpr int kLeastMargin = 56;
  constexpr int kMostTicks = 21;
  const Integer span = values.span();
  const Integer margin = std::max(span, Integer(kLeastMargin));
  margin_ = margin.get_d();
  length_ = Integer(kParts * span + 2 * margin).get_d();

  const int count = std::clamp(characters / static_cast<int>(values.width() + 2), 2, kMostTicks);
  const Integer step = round_step((span + 1) * (kSlackOfAStep - 1), count * kSlackOfAStep);
  const Integer least = to_integer(values.first);
  const Integer last = least + span + margin / kParts;
  for (Integer at = algebra::ceil_ratio(least - margin / kParts, step) * step; at <= last;
       at += step) {
    ticks.push_back({share_at(Integer(at - least).get_d()), at.get_str()});
  }
}

HeightAxis::HeightAxis(double least, double greatest, bool in_percent) {
  constexpr int kMostSteps = 7;
  constexpr double kRoundingSlack = 1e-9;
  least = std::min(least, 0.0);
  greatest = std::max(greatest, 0.0);
  if (least == greatest) greatest = 1;
  const double wanted = (greatest - least) / kMostSteps;
  const double exponent = std::floor(std::log10(wanted));
  const double leading = wanted / std::pow(10, exponent) * (kSlackOfAStep - 1);
  step_top_ =
      round_step(std::ceil(leading), kSlackOfAStep).get_d() * std::pow(10, std::max(exponent, 0.0));
  step_bottom_ = std::pow(10, std::max(-exponent, 0.0));

  const double step = step_top_ / step_bottom_;
  first_step_ = static_cast<int>(std::floor(least / step + kRoundingSlack));
  steps_ = static_cast<int>(std::ceil(greatest / step - kRoundingSlack)) - first_step_;
  for (int tick = 0; tick <= steps_; ++tick) {
    const double height = (first_step_ + tick) * step;
    std::array<char, 32> label{};
    std::snprintf(label.data(), label.size(), in_percent ? "%.7g%%" : "%.7g",
                  in_percent ? 100 * height : height);
    ticks.push_back({static_cast<double>(tick) / steps_, label.data()});
  }
}

double HeightAxis::share(Approximation height) const {
  const double step = step_top_ * height.bottom;
  return (height.top * step_bottom_ - first_step_ * step) / (steps_ * step);
}

}  // namespace cyclodice::report
