// A search tree cut into subtrees, in the order of the search. The cut depends on the tree alone,
// so threads, shards, ranks and checkpoints all agree on it.
#pragma once

#include <cstdint>
#include <vector>

#include "search/walk.hpp"
#include "support/budget.hpp"

namespace cyclodice::search {

struct Cut {
  std::size_t wanted;      ///< Go down until there are this many nodes,
  std::size_t most_depth;  ///< or to this depth,
  std::size_t stride = 1;  ///< by this much at a time.
};

class Units {
 public:
  Units() = default;
  Units(Walker& walker, const Cut& cut, const support::Budget& budget);

  std::size_t size() const { return starts_.size() - 1; }

  /// The path to the root of a unit.
  PathView operator[](std::size_t unit) const {
    return {paths_.data() + starts_[unit], paths_.data() + starts_[unit + 1]};
  }

  /// Differs, in all likelihood, between any two different cuts.
  std::uint64_t fingerprint() const;

 private:
  void add(PathView path);

  Path paths_;
  std::vector<std::uint32_t> starts_ = {0};
};

/// Runs the walk to its end, in slices between which it can be interrupted.
void finish_walk(Walker& walker, Walk& walk, const support::Budget& budget);

/// About a millisecond of search.
inline constexpr std::int64_t kSliceEffort = 20'000;

}  // namespace cyclodice::search
