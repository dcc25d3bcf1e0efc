// What can be done to a pool: keeps and drops, and rerolls and explosions, which replace each die
// by what it becomes.
#pragma once

#include <optional>

#include "pool/pool_node.hpp"

namespace cyclodice::tree {

PoolPointer selected(const PoolPointer& pool, const Selection& selection);

enum class DieModifier : std::uint8_t { reroll_once, reroll, explode, compound };

/// With no test, a die passes on its highest face.
PoolPointer modified(const PoolPointer& pool, DieModifier modifier, const std::optional<Test>& test,
                     const Context& context);

/// Throws InputError unless some die of the pool has a face that passes `test`.
void require_passing_face(const PoolNode& pool, const Test& test, const Context& context);

}  // namespace cyclodice::tree
