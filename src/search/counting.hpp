// Counts the solutions for one target or a range of them, on threads or with other processes.
#pragma once

#include <functional>
#include <string>

#include "search/ledger.hpp"

namespace cyclodice::search {

/// Targets that are counted one after another, with one checkpoint.
struct CountRequest {
  std::uint64_t targets = 1;
  std::function<Roll(std::uint64_t index)> target;
  std::string name = {};  ///< Of a range.
  RelabelOptions options;
  std::string checkpoint;
};

CountRequest request_count(const Roll& target, const RelabelOptions& options,
                           const std::string& checkpoint);
CountRequest request_count(const SidesRange& range, const RelabelOptions& options,
                           const std::string& checkpoint);

/// Workers in other processes.
class Helpers {
 public:
  virtual ~Helpers() = default;

  virtual std::uint64_t size() const = 0;

  /// Records their reports and hands them tasks for this target, without waiting for any.
  virtual void serve(std::uint64_t index, Ledger& ledger) = 0;
};

using CountSink = std::function<void(std::uint64_t index, const Integer& count)>;

/// With helpers, this process works on one thread, and serves them between its slices.
void run_count(const CountRequest& request, const CountSink& sink, const Context& context,
               Helpers* helpers = nullptr);

}  // namespace cyclodice::search
