// The account of one count: which units are done, where each worker stands, and what all that has
// found. A task and its finds move in one step, so any snapshot counts nothing twice.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "search/task.hpp"

namespace cyclodice::search {

struct Account {
  Integer found = 0;
  std::uint64_t next_unit = 0;        ///< The units from here on are untouched.
  std::vector<Task> unfinished = {};  ///< All the work that remains before `next_unit`.

  bool operator==(const Account&) const = default;
};

/// Thread-safe.
class Ledger {
 public:
  /// It finishes early once `enough` results are found.
  Ledger(Account start, const Workload& workload, std::uint64_t workers,
         std::optional<std::uint64_t> enough);

  /// Nothing if all that remains is in other hands. Tasks shrink towards the end, so that the
  /// workers finish together.
  std::optional<Task> take();

  /// Records that a task which was taken has moved on to here. If other workers have nothing to do,
  /// it also gives up parts of the task to them.
  void update(Task& task, const Integer& found);

  /// Ends the count with its total, known by other means.
  void close_with(const Integer& total);

  bool finished() const;
  Account account() const;
  double share_done() const;

 private:
  void close();
  void offer(Task task);

  mutable std::mutex mutex_;
  const Workload& workload_;
  std::uint64_t units_ = workload_.units();
  std::uint64_t workers_;
  std::uint64_t tickets_ = 0;
  std::optional<std::uint64_t> enough_;
  Integer found_;
  std::uint64_t next_unit_;
  std::map<std::uint64_t, Task> open_;  ///< By ticket.
  std::deque<Task> unclaimed_;
};

}  // namespace cyclodice::search
