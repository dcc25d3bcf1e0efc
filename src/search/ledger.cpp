#include "search/ledger.hpp"

#include <algorithm>

namespace cyclodice::search {

Ledger::Ledger(Account start, const Workload& workload, std::uint64_t workers,
               std::optional<std::uint64_t> enough)
    : workload_(workload),
      workers_(workers),
      enough_(enough),
      found_(std::move(start.found)),
      next_unit_(start.next_unit) {
  for (Task& task : start.unfinished) offer(std::move(task));
  if (enough_ && found_ >= *enough_) close();
}

void Ledger::offer(Task task) {
  task.ticket = ++tickets_;
  open_[task.ticket] = task;
  unclaimed_.push_back(std::move(task));
}

std::optional<Task> Ledger::take() {
  constexpr std::uint64_t kMostUnitsInATask = 32;
  const std::lock_guard lock(mutex_);
  if (unclaimed_.empty()) {
    if (next_unit_ == units_) return std::nullopt;
    const std::uint64_t first = next_unit_;
    next_unit_ +=
        std::clamp<std::uint64_t>((units_ - first) / (128 * workers_), 1, kMostUnitsInATask);
    offer({first, next_unit_});
  }
  Task task = std::move(unclaimed_.front());
  unclaimed_.pop_front();
  return task;
}

void Ledger::update(Task& task, const Integer& found) {
  const std::lock_guard lock(mutex_);
  const auto entry = open_.find(task.ticket);
  if (entry == open_.end()) return;  // The count has ended without it.
  found_ += found;
  if (task.done()) {
    open_.erase(entry);
  } else {
    while (next_unit_ == units_ && open_.size() < workers_) {
      std::optional<Task> part = split_off(task, workload_.search().cut());
      if (!part) break;
      offer(std::move(*part));
    }
    entry->second = task;
  }
  if (enough_ && found_ >= *enough_) close();
}

void Ledger::close_with(const Integer& total) {
  const std::lock_guard lock(mutex_);
  found_ = total;
  close();
}

void Ledger::close() {
  next_unit_ = units_;
  open_.clear();
  unclaimed_.clear();
}

bool Ledger::finished() const {
  const std::lock_guard lock(mutex_);
  return next_unit_ == units_ && open_.empty();
}

Account Ledger::account() const {
  const std::lock_guard lock(mutex_);
  Account account = {found_, next_unit_};
  for (const auto& entry : open_) account.unfinished.emplace_back(entry.second).ticket = 0;
  return account;
}

double Ledger::share_done() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t done = next_unit_;
  for (const auto& [ticket, task] : open_) done -= std::min(done, task.end - task.unit);
  return units_ == 0 ? 1 : static_cast<double>(done) / static_cast<double>(units_);
}

}  // namespace cyclodice::search
