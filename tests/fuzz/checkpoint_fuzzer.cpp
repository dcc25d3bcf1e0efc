// Any bytes are a checkpoint or an InputError, and a checkpoint is read back as it was written.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "search/checkpoint.hpp"
#include "support/stable_hash.hpp"

using namespace cyclodice;

namespace {

void check_text(const std::string& text) {
  search::Checkpoint checkpoint;
  try {
    checkpoint = search::parse_checkpoint(text);
  } catch (const InputError&) {
    return;
  }
  if (search::parse_checkpoint(search::format_checkpoint(checkpoint)) != checkpoint) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string body(data, data + size);
  check_text(body);
  // Without a right checksum, nothing after the first line would ever be read.
  check_text(body + "check " + std::to_string(support::stable_hash(body)) + "\n");
  return 0;
}
