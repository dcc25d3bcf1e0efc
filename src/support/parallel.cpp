#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "support/thread_pool.hpp"

namespace cyclodice::support {
namespace {

// Workers take the job and leave it under a mutex. oneTBB orders those steps too, but in a way
// that ThreadSanitizer can't see.
class SharedJob {
 public:
  void run(unsigned workers, const std::function<void(unsigned)>& work) {
    {
      const std::lock_guard lock(mutex_);
      work_ = &work;
    }
    run_on_thread_pool(workers, &SharedJob::enter, this);
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static void enter(void* self, unsigned worker) {
    auto& job = *static_cast<SharedJob*>(self);
    std::unique_lock lock(mutex_);
    const auto& work = *job.work_;
    lock.unlock();
    try {
      work(worker);
      lock.lock();
    } catch (...) {
      lock.lock();
      if (!job.failure_) job.failure_ = std::current_exception();
    }
  }

  // One for all jobs: a mutex on the stack would itself be made before anything orders it.
  static inline std::mutex mutex_;
  const std::function<void(unsigned)>* work_ = nullptr;
  std::exception_ptr failure_;
};

}  // namespace

void run_workers(unsigned workers, const std::function<void(unsigned)>& work) {
  if (workers > 1) {
    SharedJob().run(workers, work);
  } else if (workers == 1) {
    work(0);
  }
}

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t, unsigned)>& body) {
  std::atomic<std::size_t> next = 0;
  run_workers(static_cast<unsigned>(std::min<std::size_t>(threads, count)), [&](unsigned worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) body(index, worker);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

}  // namespace cyclodice::support
