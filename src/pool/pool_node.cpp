#include "pool/pool_node.hpp"

#include <algorithm>

#include "solve/solvers.hpp"

namespace cyclodice::tree {

void require_cases(const Integer& cases) {
  constexpr long kMostCases = 100'000;
  if (cases <= kMostCases) return;
  throw LimitError(
      "this pool falls in over 100,000 ways that must be told apart; use fewer dice, or keep and "
      "drop after rerolling and exploding");
}

PoolPointer make_pool(PoolNode node) {
  constexpr unsigned kMostDepth = 2048;
  constexpr unsigned kNodesInACase = 16;
  for (const PoolPointer& part : node.parts) {
    node.size += part->size;
    node.depth = std::max(node.depth, part->depth + 1);
  }
  if (node.depth > kMostDepth) throw LimitError("this pool is nested more than 1,000 deep");
  require_cases(node.size / kNodesInACase);
  return std::make_shared<const PoolNode>(std::move(node));
}

PoolPointer single(const PoolDie& die) {
  return make_pool({.form = PoolNode::Form::single, .die = die});
}

PoolPointer copies(const Roll& count, const PoolPointer& pool) {
  if (count.constant() == 1) return pool;
  return make_pool({.form = PoolNode::Form::copies, .parts = {pool}, .count = count});
}

PoolPointer together(std::vector<PoolPointer> pools) {
  if (pools.size() == 1) return pools[0];
  return make_pool({.form = PoolNode::Form::together, .parts = std::move(pools)});
}

PoolPointer one_of(const std::vector<PoolCase>& cases) {
  PoolNode made{.form = PoolNode::Form::one_of};
  for (const PoolCase& next : cases) {
    if (next.chance == 0) continue;
    made.parts.push_back(next.pool);
    made.chances.push_back(next.chance);
  }
  return made.parts.size() == 1 ? made.parts[0] : make_pool(std::move(made));
}

PoolPointer by_sides(const PoolNode& pool, Evaluator& evaluator) {
  std::vector<PoolCase> cases;
  for (const Possibility& sides :
       evaluator.outcomes(pool.sides, "a modifier on dice that have a number of sides")) {
    const Roll fair = uniform(1, sides.value);
    cases.push_back({copies(pool.count, single({fair, fair})), sides.chance});
  }
  return one_of(cases);
}

}  // namespace cyclodice::tree
