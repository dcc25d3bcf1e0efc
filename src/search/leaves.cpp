#include "search/leaves.hpp"

#include <algorithm>

#include "support/parallel.hpp"

namespace cyclodice::search {

LeafStream::LeafStream(const Search& search) : search_(search) {
  for (unsigned n = search.threads(); n > 0; --n) workers_.emplace_back(search);
}

std::optional<Path> LeafStream::take_ready() {
  for (; !window_.empty(); window_.pop_front()) {
    Slot& head = window_.front();
    if (head.taken < head.leaves.size()) return std::move(head.leaves[head.taken++]);
    head.leaves.clear();
    head.taken = 0;
    if (!head.task.done()) break;
  }
  return std::nullopt;
}

bool LeafStream::search_more() {
  constexpr std::size_t kMostWaiting = 256;
  for (; window_.size() < window_size_ && next_unit_ < search_.units(); ++next_unit_) {
    window_.push_back({{next_unit_, next_unit_ + 1}});
  }
  if (window_.empty()) return false;
  std::vector<Slot*> open;
  for (Slot& slot : window_) {
    if (!slot.task.done() && slot.leaves.size() < kMostWaiting) open.push_back(&slot);
  }
  const bool worth_threads = search_.units() >= 64;
  support::parallel_for(open.size(), worth_threads ? static_cast<unsigned>(workers_.size()) : 1,
                        [&](std::size_t i, unsigned worker) {
                          // A slice that throws must leave no trace, or its leaves would come
                          // again.
                          Slot slice = {open[i]->task};
                          workers_[worker].list(slice.task, slice.leaves);
                          open[i]->task = std::move(slice.task);
                          std::move(slice.leaves.begin(), slice.leaves.end(),
                                    std::back_inserter(open[i]->leaves));
                        });
  // The window opens gradually, so that the first solutions come at once.
  window_size_ = std::min(window_size_ + 1, 16 * workers_.size());
  return true;
}

double LeafStream::share_done() const {
  const std::uint64_t done = window_.empty() ? next_unit_ : window_.front().task.unit;
  return static_cast<double>(done) /
         static_cast<double>(std::max<std::uint64_t>(search_.units(), 1));
}

}  // namespace cyclodice::search
