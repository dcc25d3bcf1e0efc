// A fair die from any list of built-in integers.
#pragma once

#include <vector>

#include "cyclodice/roll.hpp"
#include "support/int64.hpp"

namespace cyclodice {

Roll die_showing(const auto& values) {
  std::vector<Integer> converted;
  converted.reserve(values.size());
  for (const auto value : values) converted.push_back(to_integer(value));
  return faces(converted);
}

}  // namespace cyclodice
