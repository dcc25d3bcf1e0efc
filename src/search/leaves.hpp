// The leaves of a search in order, in constant memory. Threads work ahead on the next few units,
// but only while the reader waits, so nothing runs in the background or piles up.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "search/task.hpp"

namespace cyclodice::search {

class LeafStream {
 public:
  explicit LeafStream(const Search& search);

  /// The next leaf, if it has been found already.
  std::optional<Path> take_ready();

  /// Searches for a moment. Returns false if nothing is left to search.
  bool search_more();

  double share_done() const;

 private:
  struct Slot {
    Task task;
    std::vector<Path> leaves = {};
    std::size_t taken = 0;
  };

  const Search& search_;
  std::vector<Worker> workers_;
  std::deque<Slot> window_;
  std::size_t window_size_ = 1;
  std::uint64_t next_unit_ = 0;
};

}  // namespace cyclodice::search
