// FNV-1a, for fingerprints and checksums that stay the same on every machine and in every release.
#pragma once

#include <cstdint>

namespace cyclodice::support {

template <class Words>
std::uint64_t stable_hash(const Words& words, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const auto word : words) hash = (hash ^ static_cast<std::uint32_t>(word)) * 0x100000001b3;
  return hash;
}

}  // namespace cyclodice::support
