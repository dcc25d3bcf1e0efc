// The state from which a count resumes. docs/long-runs.md describes its format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cyclodice/errors.hpp"
#include "search/ledger.hpp"

namespace cyclodice::search {

struct Checkpoint {
  std::string question;
  std::vector<Integer> counts = {};  ///< Of the searches that are finished, in order.

  /// The count of the next search, if it has begun.
  struct Running {
    std::uint64_t units = 0;
    std::uint64_t fingerprint = 0;
    Account account = {};

    bool operator==(const Running&) const = default;
  };
  std::optional<Running> running = {};

  bool operator==(const Checkpoint&) const = default;
};

std::string format_checkpoint(const Checkpoint& checkpoint);

/// Throws InputError unless the text is whole and consistent.
Checkpoint parse_checkpoint(std::string_view stored);

}  // namespace cyclodice::search
