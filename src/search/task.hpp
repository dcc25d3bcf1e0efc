// A run of consecutive work units, and the worker that goes through it a slice at a time.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "relabel/dice_search.hpp"
#include "relabel/shifts.hpp"

namespace cyclodice::search {

/// Units are numbered within their shard.
struct Task {
  std::uint64_t unit = 0;
  std::uint64_t end = 0;

  /// As in a Walk of `unit`; the position is empty at its start.
  Path position = {};
  std::size_t fixed = 0;
  bool skip = false;

  std::uint64_t ticket = 0;  ///< Its number in a Ledger.

  bool done() const { return unit == end; }
  bool operator==(const Task&) const = default;
};

/// Takes the later part off a task that has begun, if it has one.
std::optional<Task> split_off(Task& task, std::size_t choice_length);

/// A question with its job, and the part of it that one shard takes.
class Search {
 public:
  Search(Question question, const Shard& shard, const support::Budget& budget);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  const Question& question() const { return question_; }
  const support::Budget& budget() const { return budget_; }

  /// 0 for a question with an obstacle, which has no job.
  std::uint64_t units() const { return units_; }
  PathView root(std::uint64_t unit) const;
  const Job& job() const { return *job_; }

  std::size_t choice_length() const { return job_ ? job_->choice_length() : 0; }
  std::uint64_t fingerprint() const { return job_ ? job_->units().fingerprint() : 0; }
  unsigned threads() const { return job_ ? budget_.threads(job_->bytes_per_walker()) : 1; }

  /// Null if there is none, or the count is of a shard or of distinct dice.
  std::unique_ptr<Shortcut> make_shortcut() const;

 private:
  Question question_;
  Shard shard_;
  const support::Budget& budget_;
  std::unique_ptr<Job> job_;
  std::uint64_t units_ = 0;
};

/// For one thread.
class Worker {
 public:
  explicit Worker(const Search& search) : search_(search) {}

  /// Each moves the task on by one slice.
  Integer count(Task& task);
  void list(Task& task, std::vector<Path>& leaves);

 private:
  void advance(Task& task, Walk& walk);
  Integer weight(PathView leaf);

  const Search& search_;
  std::unique_ptr<Walker> walker_;
  std::map<std::vector<ShiftGroup>, Integer> shift_counts_;
};

/// For distinct dice: those of the given dice that solutions contain, but only once over, so that
/// the search among the remaining dice doesn't meet them.
std::vector<tree::FairDice> dice_only_given(const Roll& target, const RelabelOptions& options,
                                            const support::Budget& budget);

}  // namespace cyclodice::search
