// What is done with a pool: rerolls and explosions, which replace each die by what it becomes, and
// the rolls that are read from it.
#pragma once

#include <optional>

#include "pool/pool_node.hpp"

namespace cyclodice::tree {

enum class DieModifier : std::uint8_t { reroll_once, reroll, explode, compound };

/// With no test, a die passes on its highest face.
PoolPointer modified(const PoolPointer& pool, DieModifier modifier, const std::optional<Test>& test,
                     const Context& context);

/// Throws InputError unless some die of the pool has a face that passes `test`.
void require_passing_face(const PoolNode& pool, const Test& test, const Context& context);

/// Adds up the dice of a pool, or with a test counts those that pass.
Roll score(const PoolNode& pool, const std::optional<Test>& test, const Context& context);

/// As Pool::nth(), for a rank that is at least 1.
Roll die_at_rank(const PoolPointer& pool, const Roll& rank, Solvers& solvers);

}  // namespace cyclodice::tree
