// docs/b111588.txt, the table of pairs for OEIS A111588.
#include <doctest/doctest.h>

#include <fstream>
#include <random>

#include "algebra/irreducible_factors.hpp"
#include "listing.hpp"

using namespace cyclodice;

TEST_CASE("the b-file has a line for each N up to 5040, and a sample of them is right") {
  std::ifstream file(CYCLODICE_SOURCE_DIR "/docs/b111588.txt");
  std::vector<Integer> counts;
  for (std::string line; std::getline(file, line);) {
    counts.emplace_back(line.substr(line.find(' ') + 1));
    REQUIRE(line == std::to_string(counts.size()) + " " + counts.back().get_str());
  }
  REQUIRE(counts.size() == 5040);

  std::mt19937 random(111588);
  for (int checked = 0; checked < 100;) {
    const std::uint64_t sides = 1 + random() % counts.size();
    if (algebra::divisors(sides).size() > 24) continue;  // Those take seconds.
    CAPTURE(sides);
    CHECK(count_relabellings(dice(2, sides), {}, {.threads = 1}) == counts[sides - 1]);
    ++checked;
  }
}
