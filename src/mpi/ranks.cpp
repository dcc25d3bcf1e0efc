#include "mpi/ranks.hpp"

#include <chrono>

#include "mpi/messages.hpp"

namespace cyclodice::mpi {

void Coordinator::serve(std::uint64_t index, search::Ledger& ledger) {
  while (auto message = poll()) {
    if (message->kind == Kind::farewell) {
      --present_;
      if (message->failure == Interrupted().what()) throw Interrupted();
      throw LimitError("rank " + std::to_string(message->sender) + " gave up: " + message->failure);
    }
    // A report on an earlier target comes from work that turned out not to be needed.
    const bool current = message->target == index && message->task.end != 0;
    if (current) ledger.update(message->task, message->found);
    if (current && !message->task.done() && !ledger.finished()) {
      send(message->sender, {Kind::order, index, message->task});
    } else {
      idle_.push_back(message->sender);
    }
  }
  for (; !idle_.empty(); idle_.pop_back()) {
    const auto task = ledger.take();
    if (!task) break;
    send(idle_.back(), {Kind::order, index, *task});
  }
}

void Coordinator::dismiss() {
  for (const int rank : idle_) send(rank, {Kind::stop});
  while (present_ > 0) {
    const Message message = wait_for_message();
    if (message.kind == Kind::farewell) {
      --present_;
    } else {
      send(message.sender, {Kind::stop});
    }
  }
}

void work_for_coordinator(const search::CountRequest& request, const Context& context) {
  using Clock = std::chrono::steady_clock;
  const support::Budget budget(context);
  std::optional<search::Search> search;
  std::optional<search::Worker> worker;
  for (Message report = {Kind::report};;) {
    send(0, report);
    const Message order = wait_for_message();
    if (order.kind == Kind::stop) return;
    if (!search || order.target != report.target) {
      worker.reset();
      search.emplace(search::ask(request.target(order.target), request.options, budget),
                     request.options.shard, budget);
      worker.emplace(*search);
    }
    // Each report refreshes the checkpoint, and lets rank 0 share a long task with idle ranks.
    const auto deadline = Clock::now() + std::chrono::milliseconds(100);
    report = {Kind::report, order.target, order.task};
    while (!report.task.done() && Clock::now() < deadline) {
      budget.check_interrupt();
      report.found += worker->count(report.task);
    }
  }
}

}  // namespace cyclodice::mpi
