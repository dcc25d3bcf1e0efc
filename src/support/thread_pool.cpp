#include "support/thread_pool.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace cyclodice::support {

void run_on_thread_pool(unsigned workers, void (*job)(void*, unsigned), void* argument) {
  // oneTBB prints a warning if an arena asks for more threads than it has.
  const std::size_t available =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  tbb::task_arena arena(static_cast<int>(std::min<std::size_t>(workers, available)));
  arena.execute([&] {
    tbb::parallel_for(
        0U, workers, [&](unsigned worker) { job(argument, worker); }, tbb::simple_partitioner());
  });
}

}  // namespace cyclodice::support
