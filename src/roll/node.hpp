// The expression behind a Roll. Nodes are immutable and shared, so an expression is a graph in
// which one node may be reached along very many paths: whatever walks it must remember what it has
// done.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "cyclodice/branching.hpp"
#include "roll/plain_sum.hpp"
#include "roll/range.hpp"

namespace cyclodice::tree {

/// Below, a and b are the node's parts, which are rolled independently.
enum class Kind : std::uint8_t {
  constant,      ///< `number`.
  faces,         ///< One of `runs`.
  geometric,     ///< How often an event of `chances[0]` happens before it first fails.
  sum,           ///< a + b.
  scaled,        ///< `number` * a.
  repeat,        ///< The total of a rolls of b.
  rolled_sides,  ///< The total of a fair dice, all with the same b sides.
  choice,        ///< Part i with `chances[i]`.
  within,        ///< 1 if a is in `interval`, else 0.
  restricted,    ///< a, given that it is in `interval`, which is open at one end.
  product,       ///< a * b.
  quotient,      ///< floor(a / b); a constant b is positive.
  power,         ///< a to the `number`; a is not negative if that is even.
  absolute,      ///< |a|.
  kept,          ///< Of `counts[i]` rolls of each part i: past the `skip` highest, the next `keep`.
  stand_in,      ///< a, as the argument of a let() whose body is tried on many outcomes at once.
};

/// For each stand-in whose let() is still being built, how often a roll looks at it: 1, or 2 for
/// more than once. A stand-in is computed as an independent roll, which is only right for 1.
using Uses = std::map<const Node*, int>;

struct Definition {
  Kind kind = Kind::constant;
  Integer number = {};
  Range interval = {};
  std::vector<FaceRun> runs = {};
  bool is_fair = false;  ///< Whether `runs` count the faces of a die, and aren't just weights.
  std::vector<Rational> chances = {};
  std::vector<Integer> counts = {};
  Integer skip = {};
  Integer keep = {};

  bool operator==(const Definition&) const = default;
};

struct Bounds {
  Range range;
  bool is_tight = true;  ///< Whether the ends are attained, and open ends are really endless.
};

struct Node : Definition, Bounds {
  std::vector<Roll> parts;
  Uses uses;
  /// Whether the roll is bounded, or gets its open ends from sums, chains and choices alone. Then
  /// its generating function is rational and cheap to find.
  bool has_simple_tails = true;
  std::uint32_t depth = 0;   ///< How far a walk recurses, given that it flattens linear nodes.
  std::uint64_t height = 0;  ///< Greater than that of every part.
  /// How many dice it is written with if every shared part is spelled out, along its longest
  /// branch.
  double dice_written = 0;
  std::size_t hash = 0;

  Node() = default;
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  /// Whether it is a sum, a negation or a constant count of rolls; see linear_form.hpp.
  bool is_linear() const;

  // The way into and out of the public handles.
  static const Node& of(const Roll& roll) { return *roll.node_; }
  static Roll handle(std::shared_ptr<const Node> node) { return Roll(std::move(node)); }
  static Conditional conditional(Roll roll, Rational chance) {
    return {std::move(roll), std::move(chance)};
  }
  static Entry entry(const Conditional& value) { return {value.roll_, value.chance_}; }
};

inline const Node& node(const Roll& roll) { return Node::of(roll); }
inline const Range& range(const Roll& roll) { return node(roll).range; }

/// The bounds of a node whose parts lie in the ranges `parts`; tight if those are.
Bounds bounds(const Definition& definition, const std::vector<Range>& parts);

/// A new node, or a constant if its bounds leave one value. Throws LimitError if it is nested too
/// deeply or its values are absurdly long.
Roll make(Definition definition, std::vector<Roll> parts = {});

/// The same distribution as `roll`, counted as having these uses and opaque to simplification.
Roll with_uses(const Roll& roll, Uses uses);

/// The uses of two rolls that are both rolled.
Uses both(Uses a, const Uses& b);

/// Thrown to the let() that owns `stand_in` by a builder that needs to know how it fell.
struct OutcomeNeeded {
  const Node* stand_in;
};

/// Throws OutcomeNeeded if `roll` looks at a stand-in.
void require_settled(const Roll& roll);

/// Throws LimitError if parts are used again and again until any probability is absurdly long.
void require_few_dice(const Roll& roll);

/// For hash tables of rolls. Rolls that are alike have the same distribution; large ones that were
/// built separately may not be recognised.
struct Alike {
  std::size_t operator()(const Roll& roll) const { return node(roll).hash; }
  bool operator()(const Roll& a, const Roll& b) const;
};

/// Mixes `value` into a hash.
std::size_t hashed(std::size_t seed, const Integer& value);

}  // namespace cyclodice::tree
