// What follows from a kind's fields alone, and so is written once for all the kinds.
#pragma once

#include <cstddef>
#include <vector>

#include "roll/kinds.hpp"

namespace cyclodice::tree {

std::vector<Roll> operands(const RollKind& kind);

std::size_t hash_of(const RollKind& kind);
/// Mixes `range` into a hash.
std::size_t hashed(std::size_t seed, const Range& range);

/// For hash tables of rolls. Rolls that are alike have the same distribution; large ones that were
/// built separately may not be recognised.
struct Alike {
  std::size_t operator()(const Roll& roll) const;
  bool operator()(const Roll& a, const Roll& b) const;
};

}  // namespace cyclodice::tree
