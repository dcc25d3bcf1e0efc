#include "search/task.hpp"

#include <algorithm>
#include <utility>

namespace cyclodice::search {

std::optional<Task> split_off(Task& task, const Cut& cut) {
  if (task.end - task.unit > 1) {
    const std::uint64_t middle = task.unit + (task.end - task.unit) / 2;
    return Task{middle, std::exchange(task.end, middle)};
  }
  const std::size_t deeper = task.fixed + cut.choice_length;
  if (!cut.divisible || task.skip || task.position.size() < deeper) return std::nullopt;
  // The task keeps the child that it is in; the later children make the new one.
  const Path child(task.position.data(), task.position.data() + deeper);
  return Task{task.unit, task.end, child, std::exchange(task.fixed, deeper), true};
}

void Worker::advance(Task& task, Walk& walk) {
  if (!walker_) walker_ = workload_.search().make_walker();
  walk.effort = kSliceEffort;
  for (; !task.done() && walk.effort > 0; walk.effort -= 8) {
    const PathView root = workload_.root(task.unit);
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
  if (!weigher_) weigher_ = workload_.search().make_weigher();
  Integer weight = 0;
  Walk walk;
  if (*weigher_) {
    walk.visitor = [&](PathView leaf) {
      weight += (*weigher_)(leaf);
      walk.effort -= 16;
    };
  }
  advance(task, walk);
  return *weigher_ ? weight : for_gmp(walk.count);
}

}  // namespace cyclodice::search
