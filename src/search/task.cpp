#include "search/task.hpp"

#include <algorithm>
#include <utility>

namespace cyclodice::search {
namespace {

bool has_solution(Question question, const support::Budget& budget) {
  question.distinct_dice = false;
  const Search search(std::move(question), {}, budget);
  Worker worker(search);
  std::vector<Path> leaves;
  for (Task task = {0, search.units()}; !task.done() && leaves.empty();) {
    budget.check_interrupt();
    worker.list(task, leaves);
  }
  return !leaves.empty();
}

}  // namespace

std::optional<Task> split_off(Task& task, std::size_t choice_length) {
  if (task.end - task.unit > 1) {
    const std::uint64_t middle = task.unit + (task.end - task.unit) / 2;
    return Task{middle, std::exchange(task.end, middle)};
  }
  const std::size_t deeper = task.fixed + choice_length;
  if (choice_length == 0 || task.skip || task.position.size() < deeper) return std::nullopt;
  // The task keeps the child that it is in; the later children make the new one.
  const Path child(task.position.data(), task.position.data() + deeper);
  return Task{task.unit, task.end, child, std::exchange(task.fixed, deeper), true};
}

Search::Search(Question question, const Shard& shard, const support::Budget& budget)
    : question_(std::move(question)), shard_(shard), budget_(budget) {
  if (!question_.obstacle.empty()) return;
  job_ = make_job(question_, budget);
  const std::uint64_t all = job_->units().size();
  if (shard.index <= all) units_ = (all - shard.index) / shard.count + 1;
}

// Neighbouring units are alike in size, so dealing them out in turn evens the shards.
PathView Search::root(std::uint64_t unit) const {
  return job_->units()[shard_.index - 1 + unit * shard_.count];
}

std::unique_ptr<Shortcut> Search::make_shortcut() const {
  return job_ && shard_.count == 1 && !question_.distinct_dice ? job_->make_shortcut() : nullptr;
}

void Worker::advance(Task& task, Walk& walk) {
  if (!walker_) walker_ = search_.job().make_walker();
  walk.effort = kSliceEffort;
  for (; !task.done() && walk.effort > 0; walk.effort -= 8) {
    const PathView root = search_.root(task.unit);
    walk.position = task.position;
    if (task.position.empty()) walk.position.assign(root.begin(), root.end());
    walk.fixed = std::max(task.fixed, root.size());
    walk.skip = task.skip;
    const bool finished = walker_->advance(walk);
    task.position = finished ? Path() : walk.position;
    task.fixed = finished ? 0 : walk.fixed;
    task.skip = false;
    if (!finished) return;
    ++task.unit;
  }
}

Integer Worker::count(Task& task) {
  const Question& question = search_.question();
  Walk walk;
  if (question.total_shift == 0 && !question.distinct_dice) {
    advance(task, walk);
    return walk.count;
  }
  Integer found = 0;
  walk.visitor = [&](PathView leaf) {
    found += weight(leaf);
    walk.effort -= 16;
  };
  advance(task, walk);
  return found;
}

void Worker::list(Task& task, std::vector<Path>& leaves) {
  Walk walk;
  walk.visitor = [&](PathView leaf) {
    leaves.emplace_back(leaf.begin(), leaf.end());
    walk.effort -= kSliceEffort / 128;
  };
  advance(task, walk);
}

Integer Worker::weight(PathView leaf) {
  constexpr std::size_t kMostRemembered = 1 << 14;
  const Question& question = search_.question();
  const std::vector<Group> groups = search_.job().groups(leaf);
  if (question.distinct_dice) {
    Integer dice = 0;
    for (std::size_t g = 0; g < search_.job().shown(groups); ++g) {
      const Interval shifts = shifts_of_one_die(question, groups[g].shape);
      dice += Integer(shifts.high - shifts.low) + 1;
    }
    return dice;
  }
  std::vector<ShiftGroup> pattern = shift_groups(question, groups);
  std::sort(pattern.begin(), pattern.end());
  if (const auto known = shift_counts_.find(pattern); known != shift_counts_.end()) {
    return known->second;
  }
  if (shift_counts_.size() == kMostRemembered) shift_counts_.clear();
  const Integer ways = count_shifts(pattern, question.total_shift, search_.budget());
  return shift_counts_[pattern] = ways;
}

std::vector<tree::FairDice> dice_only_given(const Roll& target, const RelabelOptions& options,
                                            const support::Budget& budget) {
  if (!options.distinct_dice || options.with.empty()) return {};
  const Question question = ask(target, options, budget);
  if (!has_solution(question, budget)) return {};
  std::vector<tree::FairDice> dice;
  for (const auto& given : question.given_dice) {
    const auto same = [&](const auto& other) { return other.faces == given.faces; };
    if (std::any_of(dice.begin(), dice.end(), same)) continue;
    if (!has_solution(ask(target, options, budget, given.faces), budget)) dice.push_back(given);
  }
  return dice;
}

}  // namespace cyclodice::search
