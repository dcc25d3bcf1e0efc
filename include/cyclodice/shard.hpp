// A part of a search, for one job of many.
#pragma once

#include <cstdint>

namespace cyclodice {

/// Part `index` of `count`, from 1. The parts are disjoint, and their counts add up.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

}  // namespace cyclodice
