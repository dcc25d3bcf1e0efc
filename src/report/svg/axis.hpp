// An axis with round ticks.
#pragma once

#include <string>
#include <vector>

namespace cyclodice::cli {

struct Tick {
  long double value;
  std::string label;
};

struct Axis {
  long double low;
  long double high;
  std::vector<Tick> ticks;

  /// From 0 at `low` to 1 at `high`.
  double share(long double value) const {
    return static_cast<double>((value - low) / (high - low));
  }
};

/// For whole numbers, with a margin at each end and labels that fit in `characters` side by side.
Axis whole_number_axis(long double least, long double greatest, int characters);

/// Includes 0, and starts and ends on a tick.
Axis height_axis(long double least, long double greatest, const std::string& unit);

}  // namespace cyclodice::cli
