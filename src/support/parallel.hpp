// Parallel loops. With one thread they run in place and start nothing.
#pragma once

#include <cstddef>
#include <functional>

namespace cyclodice::support {

/// Calls work(w) for each w below `workers`, and rethrows the first exception once all have ended.
/// The calls may run one after another, so none may wait for another to start.
void run_workers(unsigned workers, const std::function<void(unsigned worker)>& work);

/// Calls body(index, worker) for each index below `count`, handed out in increasing order to
/// workers numbered below `threads`. After an exception no further index starts.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t index, unsigned worker)>& body);

}  // namespace cyclodice::support
