// Times each work unit of `relabel N --count`, and works out from that how well many cores would
// share them. Use: relabel_units N [CORES]...
#include <algorithm>
#include <bit>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <queue>
#include <string>

#include "cyclodice/pool.hpp"
#include "relabel/dice_search.hpp"
#include "search/ledger.hpp"
#include "support/parallel.hpp"

namespace {

using namespace cyclodice;

// The thread's own time, so that other load on the machine doesn't count.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// Hands out the real ledger's tasks, each to the worker that is free first. Tasks that outlast the
// last hand-out either run to their end, or are split: then they share their rest evenly, after one
// report for each doubling of the workers on them.
double simulated_seconds(const search::Workload& workload, const std::vector<double>& units,
                         std::uint64_t workers, bool splitting) {
  constexpr double kSecondsPerOrder = 300e-6;  // The sleeps of rank 0 and of a waiting worker.
  constexpr double kSecondsPerReport = 0.1;
  search::Ledger ledger({}, workload, workers, std::nullopt);
  std::priority_queue<double, std::vector<double>, std::greater<>> free_at(
      {}, std::vector<double>(workers));
  double last = 0;
  double busy = 0;
  while (const auto task = ledger.take()) {
    const double seconds =
        std::accumulate(units.data() + task->unit, units.data() + task->end, kSecondsPerOrder);
    const double end = free_at.top() + seconds;
    free_at.pop();
    free_at.push(end);
    last = std::max(last, end);
    busy += seconds;
  }
  const double shared = busy / static_cast<double>(workers) +
                        kSecondsPerReport * static_cast<double>(std::bit_width(workers));
  return splitting ? std::min(last, shared) : last;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw InputError("usage: relabel_units N [CORES]...");
  const support::Budget budget({});
  const double start = thread_seconds();
  const Roll target = dice(2, std::stoul(argv[1]));
  const search::Workload workload(relabel::make_search(relabel::ask(target, {}, budget), budget),
                                  {}, budget);
  const double setup = thread_seconds() - start;

  std::vector<double> seconds(workload.units());
  std::vector<search::Worker> workers;
  for (unsigned n = workload.threads(); n > 0; --n) workers.emplace_back(workload);
  std::vector<Integer> found(workers.size());
  support::parallel_for(seconds.size(), workers.size(), [&](std::size_t unit, unsigned worker) {
    const double before = thread_seconds();
    for (search::Task task = {unit, unit + 1}; !task.done();)
      found[worker] += workers[worker].count(task);
    seconds[unit] = thread_seconds() - before;
  });

  const double total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  std::printf("%s solutions; %zu units, %.1f s in all, the longest %.3f s; set-up %.2f s\n",
              std::accumulate(found.begin(), found.end(), Integer(0)).get_str().c_str(),
              seconds.size(), total, *std::max_element(seconds.begin(), seconds.end()), setup);
  for (int i = 2; i < argc; ++i) {
    const std::uint64_t cores = std::stoul(argv[i]);
    // Rank 0 only hands out work, and sets up before the others do.
    for (const bool splitting : {false, true}) {
      const double estimate =
          2 * setup +
          simulated_seconds(workload, seconds, std::max<std::uint64_t>(cores, 2) - 1, splitting);
      std::printf("%s cores, %s: an estimated %.2f s, efficiency %.0f%%\n", argv[i],
                  splitting ? "split units" : "whole units", estimate,
                  100 * (setup + total) / (estimate * static_cast<double>(cores)));
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
