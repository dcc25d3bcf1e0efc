#include "support/parallel.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "cyclodice/errors.hpp"

using namespace cyclodice;

TEST_CASE("a parallel loop visits each index once") {
  std::vector<int> visits(10000);
  support::parallel_for(visits.size(), 3, [&](std::size_t index, unsigned) { ++visits[index]; });
  CHECK(visits == std::vector<int>(visits.size(), 1));
}

TEST_CASE("a worker's exception reaches the caller") {
  const auto fail_late = [](std::size_t index, unsigned) {
    if (index == 500) throw InputError("late");
  };
  CHECK_THROWS_AS(support::parallel_for(1000, 2, fail_late), InputError);
}
