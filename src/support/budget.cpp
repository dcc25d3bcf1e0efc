#include "support/budget.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cyclodice/errors.hpp"
#include "support/machine.hpp"

namespace cyclodice {

std::string_view version() { return CYCLODICE_VERSION; }

std::uint64_t default_max_memory() { return support::usable_memory() / 2; }

namespace support {

Budget::Budget(Context context)
    : context_(std::move(context)),
      max_memory_(context_.max_memory != 0 ? context_.max_memory : default_max_memory()) {}

unsigned Budget::threads(const Amount& bytes_each) const {
  constexpr unsigned kStackAndHeapOfAThread = 8U << 20U;
  constexpr unsigned kMostThreads = 1024;
  const unsigned wanted =
      std::min(context_.threads != 0 ? context_.threads : usable_cores(), kMostThreads);
  const Integer affordable = to_integer(max_memory_) / (bytes_each + kStackAndHeapOfAThread);
  return affordable >= wanted ? wanted : std::max(1U, static_cast<unsigned>(to_uint64(affordable)));
}

void Budget::require(const Amount& bytes, std::string_view what, std::string_view advice) const {
  if (allows(bytes)) return;
  std::string message = std::string(what) + " needs about " + describe_bytes(bytes) +
                        " of memory, and the limit is " + describe_bytes(max_memory_);
  if (!advice.empty()) message.append("; ").append(advice);
  throw LimitError(message);
}

void Budget::check_interrupt() const {
  if (context_.interrupted && context_.interrupted()) throw Interrupted();
}

void Budget::report(const Progress& progress) const {
  if (context_.progress) {
    const std::lock_guard lock(reporting_);
    context_.progress(progress);
  }
  check_interrupt();
}

std::string describe_bytes(const Amount& bytes) {
  if (bytes < 1024) return bytes.get_str() + " bytes";
  Integer unit = 1;
  for (const char* name : std::array{" KiB", " MiB", " GiB", " TiB", " PiB", " EiB"}) {
    unit *= 1024;
    if (bytes < unit * 1024) return to_decimal(ratio(bytes, unit), 1) + name;
  }
  return "2^" + std::to_string(mpz_sizeinbase(bytes.get_mpz_t(), 2)) + " bytes";
}

}  // namespace support
}  // namespace cyclodice
