// Walks a whole tree.
#pragma once

#include "search/search.hpp"

namespace cyclodice::testing {

inline std::vector<search::Path> leaves_of(search::Walker& walker,
                                           std::int64_t effort = INT64_MAX) {
  std::vector<search::Path> leaves;
  search::Walk walk = {
      .visitor = [&](search::PathView leaf) { leaves.emplace_back(leaf.begin(), leaf.end()); }};
  do {
    walk.effort = effort;
  } while (!walker.advance(walk));
  return leaves;
}

}  // namespace cyclodice::testing
