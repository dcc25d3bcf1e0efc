// A Context with its defaults filled in. FLINT and GMP abort when memory runs out, so every large
// step gives its estimate to require() before it starts.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "cyclodice/context.hpp"
#include "support/int64.hpp"

namespace cyclodice::support {

/// Made once for each public call and passed down by reference. Thread-safe.
class Budget {
 public:
  explicit Budget(Context context);

  std::uint64_t max_memory() const { return max_memory_; }

  /// How many threads to use when each needs `bytes_each` of its own; at least 1.
  unsigned threads(const Amount& bytes_each = 0) const;

  bool allows(const Amount& bytes) const { return bytes <= max_memory_; }

  /// Throws LimitError, "`what` needs about ... ; `advice`", unless allows(bytes).
  void require(const Amount& bytes, std::string_view what, std::string_view advice = {}) const;

  /// Throws Interrupted if the user asked for a stop.
  void check_interrupt() const;

  /// Passes progress on to the user, then checks for an interrupt.
  void report(const Progress& progress) const;

  const Context& context() const { return context_; }

 private:
  Context context_;
  std::uint64_t max_memory_;
  mutable std::mutex reporting_;
};

/// A size for a message, such as "1.5 GiB".
std::string describe_bytes(const Amount& bytes);

}  // namespace cyclodice::support
