// Long work of every kind reports its progress, and stops when asked.
#include "finite/chains/chain.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/oracle.hpp"
#include "finite/sums/fair_sum.hpp"
#include "finite/sums/sum.hpp"
#include "finite/transform.hpp"

namespace cyclodice::finite::testing {

TEST_CASE("long work stops at its first report of progress") {
  const std::vector<std::function<void(const Budget&)>> jobs{
      [](const Budget& budget) {
        sum({{fair_die(6), 5000}}, budget);
      },
      [](const Budget& budget) {
        sum({{die_with({0, 1, 1LL << 40}), 500}}, budget);
      },
      [](const Budget& budget) {
        chain({fair_die(10), fair_die(20), fair_die(30)}, budget);
      },
      [](const Budget& budget) {
        probability_at_most({{20'000, 6}}, 49'000, budget);
      },
      [](const Budget& budget) {
        kept_sum({{fair_die(6), 1000}}, {0, 500}, budget);
      },
      [](const Budget& budget) {
        kept_mean({{fair_die(100), 1000}}, {0, 500}, budget);
      },
      [](const Budget& budget) { product(fair_die(500), fair_die(500), budget); },
  };
  for (const auto& job : jobs) {
    double share = -1;
    const Budget budget(Context{.threads = 1,
                                .interrupted = [&] { return share >= 0; },
                                .progress = [&](const Progress& now) { share = now.share_done; }});
    CHECK_THROWS_AS(job(budget), Interrupted);
    CHECK((share >= 0 && share < 0.5));
  }
}

}  // namespace cyclodice::finite::testing
