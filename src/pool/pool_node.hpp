// The expression behind a Pool: which dice there are, and what was done to them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cyclodice/pool.hpp"

namespace cyclodice::tree {

struct PoolDie {
  Roll value;
  Roll fresh;  ///< What it rolls if it is rolled again; `value` may already be narrowed down.
};

/// One keep or drop.
struct Selection {
  bool keeps = true;
  bool highest = true;
  Integer count;
};

struct PoolNode;
using PoolPointer = std::shared_ptr<const PoolNode>;

struct PoolNode {
  enum class Form : std::uint8_t {
    single,        ///< `die`.
    copies,        ///< `count` independent copies of the one part.
    rolled_sides,  ///< `count` fair dice, with `sides` rolled once for them all.
    together,      ///< All the parts.
    one_of,        ///< Part i with `chances[i]`.
    selected,      ///< What `selections`, in order, leave of the one part.
  };

  Form form = Form::together;
  std::vector<PoolPointer> parts = {};
  PoolDie die = {};
  Roll count = {};
  Roll sides = {};
  std::vector<Rational> chances = {};
  std::vector<Selection> selections = {};
  std::uint64_t size = 1;  ///< The nodes that a walk visits.
  unsigned depth = 0;

  static Pool handle(PoolPointer node) { return Pool(std::move(node)); }
};

/// Throws LimitError for a pool that is nested too deeply or has too many cases.
PoolPointer make_pool(PoolNode node);

PoolPointer single(const PoolDie& die);
PoolPointer copies(const Roll& count, const PoolPointer& pool);
PoolPointer together(std::vector<PoolPointer> pools);

struct PoolCase {
  PoolPointer pool;
  Rational chance;
};
/// The chances add up to 1; a case whose chance is 0 is left out.
PoolPointer one_of(const std::vector<PoolCase>& cases);

/// Throws LimitError if a pool would be taken apart into too many cases.
void require_cases(const Integer& cases);

class Evaluator;

/// A pool with rolled sides, as one case for each number of sides.
PoolPointer by_sides(const PoolNode& pool, Evaluator& evaluator);

}  // namespace cyclodice::tree
