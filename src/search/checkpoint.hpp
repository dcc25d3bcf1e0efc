// The file from which a count resumes. docs/long-runs.md describes its format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/ledger.hpp"

namespace cyclodice::search {

struct Checkpoint {
  std::string question;
  std::vector<Integer> counts = {};  ///< Of the targets that are finished, in order.

  /// The count of the next target, if it has begun.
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

/// A new checkpoint if the file is absent or empty. Throws InputError if it is damaged or answers
/// another question, and FileError if it can't be read.
Checkpoint load_checkpoint(const std::string& file, const std::string& question);

/// Replaces the file in one step, or throws FileError and leaves it as it was.
void save_checkpoint(const std::string& file, const Checkpoint& checkpoint);

}  // namespace cyclodice::search
