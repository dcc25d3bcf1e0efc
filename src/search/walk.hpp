// A depth-first search that can pause at any node. A path of integers is all that it takes to go
// on, on any thread or machine: work units, checkpoints and lazy listing all rest on that.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace cyclodice::search {

using Path = std::vector<std::int32_t>;
using PathView = std::span<const std::int32_t>;

/// About a millisecond of search.
inline constexpr std::int64_t kSliceEffort = 20'000;

struct Walk {
  /// The next node to visit. A new walk starts at the root of its subtree.
  Path position = {};

  /// The length of the path to the root of the subtree.
  std::size_t fixed = 0;

  /// Start after the position's own subtree.
  bool skip = false;

  /// Leaves are reported, and nodes at this depth in place of what lies below them.
  std::size_t depth = SIZE_MAX;

  /// Roughly in nodes. The walk pauses when it is spent, having moved on by at least one node.
  std::int64_t effort = INT64_MAX;

  std::uint64_t count = 0;

  /// Optional. Receives each reported path, and may take from `effort`.
  std::function<void(PathView)> visitor = {};
};

class Walker {
 public:
  virtual ~Walker() = default;

  /// Returns true once the subtree is finished.
  virtual bool advance(Walk& walk) = 0;
};

}  // namespace cyclodice::search
