// What a depth-first search implements. In return this folder counts and lists its results, on
// threads and in shards, with progress, interrupts and checkpoints: see counting.hpp and
// result_stream.hpp.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "cyclodice/numbers.hpp"
#include "search/walk.hpp"

namespace cyclodice::search {

/// Where to cut the tree into work units. Checkpoints and shards depend on it.
struct Cut {
  std::size_t wanted;             ///< Go down until there are this many nodes,
  std::size_t most_depth;         ///< or the paths are this long,
  std::size_t choice_length = 1;  ///< by the entries of a path for one choice at a time.
  bool divisible = true;          ///< Whether several walkers may share the children of a node.
};

/// How many results a leaf stands for. Each thread has its own.
using Weigher = std::function<Integer(PathView leaf)>;

/// A way to the whole count that races the walk. Each call works for about a slice. It returns
/// false once it has set the count, or gives up.
using Shortcut = std::function<bool(std::optional<Integer>& count)>;

/// Thread-safe. It outlives what it makes.
class Search {
 public:
  virtual ~Search() = default;

  virtual Cut cut() const = 0;
  virtual std::unique_ptr<Walker> make_walker() const = 0;
  virtual Integer bytes_per_walker() const { return 0; }

  /// Empty if each leaf is one result.
  virtual Weigher make_weigher() const { return nullptr; }
  virtual Shortcut make_shortcut() const { return nullptr; }

  /// The results that no leaf stands for. They belong to the first shard.
  virtual Integer count_outside_tree() const { return 0; }
};

}  // namespace cyclodice::search
