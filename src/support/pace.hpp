// Progress and interrupts for loops whose steps may take nanoseconds or seconds.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/budget.hpp"

namespace cyclodice::support {

/// Reports about once a millisecond. Each thread needs its own.
class Pace {
 public:
  /// With no activity, it only checks for an interrupt.
  explicit Pace(const Budget& budget, std::string_view activity = {}, std::uint64_t steps = 1)
      : budget_(budget), activity_(activity), steps_(steps) {}

  /// Notes that `step` steps are done, the last at the cost of about `words` word operations.
  void at(std::uint64_t step, std::uint64_t words) {
    words_ += words + kWordsOfACall;
    if (words_ < kWordsBetweenReports) return;
    words_ = 0;
    if (activity_.empty()) {
      budget_.check_interrupt();
    } else {
      budget_.report({activity_, static_cast<double>(step) / static_cast<double>(steps_)});
    }
  }

 private:
  static constexpr std::uint64_t kWordsOfACall = 32;
  static constexpr std::uint64_t kWordsBetweenReports = 1U << 19U;

  const Budget& budget_;
  std::string_view activity_;
  std::uint64_t steps_;
  std::uint64_t words_ = 0;
};

}  // namespace cyclodice::support
