// A search that has nothing to do with dice: N queens. A path is the column of each row's queen.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "search/search.hpp"

namespace cyclodice::testing {

class QueensWalker final : public search::Walker {
 public:
  explicit QueensWalker(std::int32_t size) : size_(size) {}

  bool advance(search::Walk& walk) override {
    search::Path& path = walk.position;
    if (std::exchange(walk.skip, false) && !leave_subtree(walk)) return true;
    do {
      walk.effort -= 100;  // Short slices, so that small boards pause often.
      const bool safe = last_is_safe(path);
      if (safe && path.size() < std::min<std::size_t>(size_, walk.depth)) {
        path.push_back(0);
        continue;
      }
      if (safe) ++walk.count;
      if (safe && walk.visitor) walk.visitor(path);
      if (!leave_subtree(walk)) return true;
    } while (walk.effort > 0);
    return false;
  }

 private:
  static bool last_is_safe(const search::Path& path) {
    for (std::size_t up = 1; up < path.size(); ++up) {
      const std::size_t apart = std::abs(path.back() - path[path.size() - 1 - up]);
      if (apart == 0 || apart == up) return false;
    }
    return true;
  }

  bool leave_subtree(search::Walk& walk) const {
    for (search::Path& path = walk.position; path.size() > walk.fixed; path.pop_back()) {
      if (++path.back() < size_) return true;
    }
    return false;
  }

  std::int32_t size_;
};

class Queens : public search::Search {
 public:
  explicit Queens(std::int32_t size) : size_(size) {}

  search::Cut cut() const override { return {.wanted = 100, .most_depth = 3}; }
  std::unique_ptr<search::Walker> make_walker() const override {
    return std::make_unique<QueensWalker>(size_);
  }

 private:
  std::int32_t size_;
};

}  // namespace cyclodice::testing
