// The mathematics behind the results.
#include <random>

#include "report/cycle.hpp"
#include "report/number_text.hpp"
#include "report/pages.hpp"

namespace cyclodice::report {

TEST_CASE("a square root rounds correctly beside a half, and when it is tiny") {
  const auto root = [](const Rational& square, unsigned digits) {
    return to_decimal(root_for_rounding(square, digits), digits);
  };
  const Rational hair = ratio(1, Integer("1" + std::string(80, '0')));
  CHECK(root(ratio(25, 16), 1) == "1.3");
  CHECK(root(ratio(25, 16) + hair, 1) == "1.3");
  CHECK(root(ratio(25, 16) - hair, 1) == "1.2");
  CHECK(root(2 * hair, 7) == "1.4142136e-40");
  CHECK(root(hair / 2, 3) == "7.071e-41");
  CHECK(root((ratio(25, 16) - hair) * hair, 1) == "1.2e-40");
}

TEST_CASE("a cycle is found exactly when the transitive closure has one") {
  std::mt19937 random(1970);
  int cyclic = 0;
  constexpr int kTrials = 300;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::size_t rolls = 2 + random() % 18;
    Beats beats(rolls, std::vector<bool>(rolls));
    for (std::size_t a = 0; a < rolls; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (random() % rolls < 3) (random() % 2 == 0 ? beats[a][b] : beats[b][a]) = true;
      }
    }
    Beats reaches = beats;
    bool expected = false;
    for (std::size_t via = 0; via < rolls; ++via) {
      for (std::size_t a = 0; a < rolls; ++a) {
        for (std::size_t b = 0; b < rolls; ++b) {
          if (reaches[a][via] && reaches[via][b]) reaches[a][b] = true;
        }
        expected = expected || reaches[a][a];
      }
    }
    const std::vector<std::size_t> cycle = find_cycle(beats);
    CHECK(cycle.empty() != expected);
    for (std::size_t at = 0; at < cycle.size(); ++at) {
      CHECK(beats[cycle[at]][cycle[(at + 1) % cycle.size()]]);
    }
    cyclic += expected ? 1 : 0;
  }
  CHECK((cyclic > 0 && cyclic < kTrials));
}

}  // namespace cyclodice::report
