// The rolls that are read from a pool: its total, a count, a die by rank.
#pragma once

#include <optional>

#include "pool/pool_node.hpp"

namespace cyclodice::tree {

/// Adds up the dice of a pool, or with a test counts those that pass.
Roll score(const PoolNode& pool, const std::optional<Test>& test, const Context& context);

/// As Pool::nth(), for a rank that is at least 1.
Roll die_at_rank(const PoolPointer& pool, const Roll& rank, Solvers& solvers);

}  // namespace cyclodice::tree
