#include "search/counting.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "cyclodice/pool.hpp"
#include "search/checkpoint.hpp"
#include "support/parallel.hpp"

namespace cyclodice::search {
namespace {

using Clock = std::chrono::steady_clock;

class Counting {
 public:
  Counting(const CountRequest& request, const Context& context, Helpers* helpers)
      : request_(request), budget_(context), helpers_(helpers) {}

  void run(const CountSink& sink) {
    Question question = ask(request_.target(0), request_.options, budget_);
    // The first target's text holds the options, and the name of a range says the rest.
    checkpoint_.question = request_.name + question.text;
    if (saving()) open_checkpoint();
    for (index_ = 0; index_ < checkpoint_.counts.size(); ++index_) {
      sink(index_, checkpoint_.counts[index_]);
    }
    try {
      for (; index_ < request_.targets; ++index_) {
        const Integer count = count_target(index_ == 0 ? &question : nullptr);
        checkpoint_.running.reset();
        if (saving()) checkpoint_.counts.push_back(count);
        if (Clock::now() >= next_save_) save();
        sink(index_, count);
        budget_.check_interrupt();
      }
    } catch (const FileError&) {
      throw;
    } catch (...) {
      save();
      throw;
    }
    save();
  }

 private:
  bool saving() const { return !request_.checkpoint.empty(); }

  [[noreturn]] void refuse_checkpoint() const {
    throw InputError("the file " + request_.checkpoint +
                     " doesn't match the work units of its question; it was left as it is");
  }

  void open_checkpoint() {
    checkpoint_ = load_checkpoint(request_.checkpoint, checkpoint_.question);
    if (checkpoint_.counts.size() + (checkpoint_.running ? 1 : 0) > request_.targets) {
      refuse_checkpoint();
    }
    // Find out now, not after hours, if the file can't be written.
    trusted_ = !checkpoint_.running;
    if (checkpoint_.counts.size() < request_.targets) save();
    trusted_ = trusted_ && checkpoint_.counts.size() < request_.targets;
  }

  void save() {
    if (saving() && trusted_) save_checkpoint(request_.checkpoint, checkpoint_);
    // Early saves come sooner, so that even a job that is killed again and again gets on.
    next_save_ = Clock::now() + save_interval_;
    save_interval_ = std::clamp<Clock::duration>(2 * save_interval_, std::chrono::milliseconds(25),
                                                 std::chrono::seconds(1));
  }

  Account resume(const Search& search) {
    if (!saving()) return {};
    const Checkpoint::Running fresh = {search.units(), search.fingerprint()};
    if (!checkpoint_.running) checkpoint_.running = fresh;
    const auto& running = *checkpoint_.running;
    if (running.units != fresh.units || running.fingerprint != fresh.fingerprint)
      refuse_checkpoint();
    for (const Task& task : running.account.unfinished) {
      const PathView root = search.root(task.unit);
      const bool inside = task.position.size() >= root.size() &&
                          std::equal(root.begin(), root.end(), task.position.begin());
      if (!task.position.empty() && !inside) refuse_checkpoint();
    }
    trusted_ = true;
    return running.account;
  }

  Integer count_target(Question* asked) {
    const RelabelOptions& options = request_.options;
    const Roll target = request_.target(index_);
    const Search search(asked != nullptr ? std::move(*asked) : ask(target, options, budget_),
                        options.shard, budget_);
    Ledger ledger(resume(search), search,
                  threads_for(search) + (helpers_ != nullptr ? helpers_->size() : 0),
                  options.limit);
    try {
      work_through(search, ledger);
    } catch (...) {
      if (saving()) checkpoint_.running->account = ledger.account();
      throw;
    }
    const Integer count = ledger.account().found + dice_only_given(target, options, budget_).size();
    return options.limit ? std::min<Integer>(count, *options.limit) : count;
  }

  unsigned threads_for(const Search& search) const {
    return helpers_ != nullptr ? 1 : search.threads();
  }

  void work_through(const Search& search, Ledger& ledger) {
    std::unique_ptr<Shortcut> shortcut = search.make_shortcut();
    const auto try_shortcut = [&] {
      if (!shortcut || shortcut->advance()) return;
      if (shortcut->count()) ledger.settle(*shortcut->count());
      shortcut.reset();
    };

    // Beyond this many helpers, their waiting would cost more than this process adds.
    const bool only_serves = helpers_ != nullptr && helpers_->size() >= 16;
    const auto work = [&](unsigned thread, Worker& worker, std::optional<Task>& task) {
      if (helpers_ != nullptr) helpers_->serve(index_, ledger);
      if (!only_serves && (!task || task->done())) task = ledger.take();
      if (task) {
        const Integer found = worker.count(*task);
        ledger.update(*task, found);
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
      if (thread == 0) try_shortcut();
      tend(ledger);
    };

    // Most counts are over before threads would have started.
    try_shortcut();
    Worker first_worker(search);
    std::optional<Task> first_task;
    const auto start_threads = Clock::now() + std::chrono::milliseconds(1);
    while (!ledger.finished() && Clock::now() < start_threads) work(0, first_worker, first_task);
    if (ledger.finished()) return;

    // Whichever thread starts first goes on with that task, so none waits for one that can't start.
    std::atomic<unsigned> started = 0;
    std::atomic<bool> failed = false;
    support::run_workers(threads_for(search), [&](unsigned) {
      const unsigned thread = started++;
      Worker own_worker(search);
      std::optional<Task> own_task;
      try {
        while (!failed && !ledger.finished()) {
          work(thread, thread == 0 ? first_worker : own_worker,
               thread == 0 ? first_task : own_task);
        }
      } catch (...) {
        failed = true;
        throw;
      }
    });
  }

  // Whichever thread comes by reports and saves; the others don't wait for it.
  void tend(const Ledger& ledger) {
    budget_.check_interrupt();
    const std::unique_lock lock(tending_, std::try_to_lock);
    const auto now = Clock::now();
    if (!lock || now < next_report_) return;
    next_report_ = now + std::chrono::milliseconds(50);
    const Account account = ledger.account();
    if (saving() && now >= next_save_) {
      checkpoint_.running->account = account;
      save();
    }
    const double share =
        (static_cast<double>(index_) + ledger.share_done()) / static_cast<double>(request_.targets);
    budget_.report({"searching", share, account.found});
  }

  const CountRequest& request_;
  const support::Budget budget_;
  Helpers* helpers_;
  std::uint64_t index_ = 0;
  Checkpoint checkpoint_;
  bool trusted_ = false;  ///< The file has passed every check, and there is more to record.
  std::mutex tending_;
  Clock::duration save_interval_ = {};
  Clock::time_point next_save_;
  Clock::time_point next_report_;
};

}  // namespace

CountRequest request_count(const Roll& target, const RelabelOptions& options,
                           const std::string& checkpoint) {
  return {.target = [target](std::uint64_t) { return target; },
          .options = options,
          .checkpoint = checkpoint};
}

CountRequest request_count(const SidesRange& range, const RelabelOptions& options,
                           const std::string& checkpoint) {
  if (range.first < 1 || range.dice < 1)
    throw InputError("a target needs at least 1 die of 1 side");
  if (range.first > range.last) {
    throw InputError("the range " + std::to_string(range.first) + ".." +
                     std::to_string(range.last) + " is empty; write the smaller number first");
  }
  return {.targets = range.last - range.first + 1,
          .target = [range](std::uint64_t index) -> Roll {
            return dice(range.dice, range.first + index);
          },
          .name = "up to " + std::to_string(range.last) + " sides from ",
          .options = options,
          .checkpoint = checkpoint};
}

void run_count(const CountRequest& request, const CountSink& sink, const Context& context,
               Helpers* helpers) {
  Counting(request, context, helpers).run(sink);
}

}  // namespace cyclodice::search
