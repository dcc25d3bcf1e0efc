#include "roll/node.hpp"

#include <algorithm>
#include <string>

#include "support/limits.hpp"

namespace cyclodice {

Roll::Roll(const Integer& value) {
  auto made = std::make_shared<tree::Node>();
  made->number = value;
  made->range = {value, value};
  made->hash = tree::hashed(0, value);
  node_ = std::move(made);
}

std::optional<Integer> Roll::constant() const {
  return node_->range.is_single() ? node_->range.least : std::nullopt;
}

namespace tree {
namespace {

// One level of the notation, such as max(1 + 2*x, 3), makes up to four levels of nodes.
constexpr std::uint32_t kMostDepth = 4096;

std::size_t stirred(std::size_t seed, std::size_t value) {
  seed = (seed ^ value) * 0x9e3779b97f4a7c15U;
  return seed ^ (seed >> 29U);
}

std::size_t hash_of(const Node& made) {
  std::size_t hash = hashed(hashed(static_cast<std::size_t>(made.kind), made.number), made.keep);
  hash = hashed(hashed(hash, made.interval.least.value_or(0)), made.interval.greatest.value_or(0));
  for (const FaceRun& run : made.runs) {
    hash = hashed(hashed(hashed(hash, run.first), run.last), run.multiplicity);
  }
  for (const Rational& chance : made.chances) hash = hashed(hash, chance.get_num());
  for (const Integer& count : made.counts) hash = hashed(hash, count);
  for (const Roll& part : made.parts) hash = stirred(hash, node(part).hash);
  return hashed(hash, made.skip);
}

Uses uses_of(const Node& made) {
  if (made.kind == Kind::stand_in) return {{&made, 1}};
  Uses uses;
  for (std::size_t i = 0; i < made.parts.size(); ++i) {
    const bool is_repeated =
        (made.kind == Kind::repeat && i == 1) || (made.kind == Kind::kept && made.counts[i] > 1);
    for (const auto& [stand_in, times] : node(made.parts[i]).uses) {
      int& total = uses[stand_in];
      total = made.kind == Kind::choice ? std::max(total, times) : total + times;
      if (is_repeated || total > 2) total = 2;
    }
  }
  return uses;
}

double dice_written_in(const Node& made) {
  double dice = made.parts.empty() ? 1 : 0;
  for (std::size_t i = 0; i < made.parts.size(); ++i) {
    const double part = node(made.parts[i]).dice_written;
    const bool is_shared = made.kind == Kind::kept && made.counts[i] > 1;
    dice = made.kind == Kind::choice ? std::max(dice, part) : dice + (is_shared ? 2 : 1) * part;
  }
  return std::min(dice, 1e30);
}

bool keeps_tails_simple(Kind kind) {
  return kind == Kind::geometric || kind == Kind::sum || kind == Kind::scaled ||
         kind == Kind::repeat || kind == Kind::choice || kind == Kind::restricted ||
         kind == Kind::stand_in;
}

std::shared_ptr<Node> assemble(Definition definition, std::vector<Roll> parts) {
  auto made = std::make_shared<Node>();
  static_cast<Definition&>(*made) = std::move(definition);
  made->parts = std::move(parts);
  std::vector<Range> ranges;
  ranges.reserve(made->parts.size());
  for (const Roll& part : made->parts) ranges.push_back(range(part));
  static_cast<Bounds&>(*made) = bounds(*made, ranges);

  bool is_simple = keeps_tails_simple(made->kind);
  for (const Roll& roll : made->parts) {
    const Node& part = node(roll);
    made->is_tight = made->is_tight && part.is_tight;
    is_simple = is_simple && part.has_simple_tails;
    made->height = std::max(made->height, part.height + 1);
    made->depth =
        std::max(made->depth, part.depth + (made->is_linear() && part.is_linear() ? 0 : 1));
  }
  if (made->depth > kMostDepth) {
    throw LimitError("this roll is nested more than 1,000 deep; build it from fewer layers");
  }
  made->has_simple_tails = is_simple || made->range.is_bounded();
  made->uses = uses_of(*made);
  made->dice_written = dice_written_in(*made);
  made->hash = hash_of(*made);
  // No two stand-ins are alike, so thousands of them for one die must not share a hash.
  if (made->kind == Kind::stand_in) {
    made->hash = stirred(made->hash, std::hash<const Node*>()(made.get()));
  }
  return made;
}

// Gives up, saying no, once `fuel` nodes have been compared.
bool match(const Node& a, const Node& b, int& fuel) {
  if (&a == &b) return true;
  if (a.hash != b.hash || --fuel < 0 || a.uses != b.uses) return false;
  if (static_cast<const Definition&>(a) != static_cast<const Definition&>(b)) return false;
  return std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(),
                    [&](const Roll& x, const Roll& y) { return match(node(x), node(y), fuel); });
}

}  // namespace

// A sum built one term at a time is as deep as it is long, so the outermost destructor takes over
// the parts of all the nodes that die with it.
Node::~Node() {
  thread_local std::vector<std::vector<Roll>>* dying = nullptr;
  if (parts.empty()) return;
  if (dying != nullptr) {
    dying->push_back(std::move(parts));
    return;
  }
  std::vector<std::vector<Roll>> pending;
  dying = &pending;
  parts.clear();
  while (!pending.empty()) {
    const std::vector<Roll> last = std::move(pending.back());
    pending.pop_back();
  }
  dying = nullptr;
}

bool Node::is_linear() const {
  return kind == Kind::sum || (kind == Kind::scaled && number == -1) ||
         (kind == Kind::repeat && node(parts[0]).kind == Kind::constant);
}

Roll make(Definition definition, std::vector<Roll> parts) {
  std::shared_ptr<Node> made = assemble(std::move(definition), std::move(parts));
  // Dice with one face stay what they are, because a relabelling counts them.
  const bool may_hold_dice = made->is_fair || made->is_linear();
  if (made->range.is_single() && !may_hold_dice) return *made->range.least;
  return Node::handle(std::move(made));
}

Roll with_uses(const Roll& roll, Uses uses) {
  if (const auto value = roll.constant()) return *value;
  std::shared_ptr<Node> made = assemble({.kind = Kind::choice, .chances = {1}}, {roll});
  made->uses = std::move(uses);
  return Node::handle(std::move(made));
}

Uses both(Uses a, const Uses& b) {
  for (const auto& [stand_in, times] : b) a[stand_in] = std::min(2, a[stand_in] + times);
  return a;
}

void require_settled(const Roll& roll) {
  const Uses& uses = node(roll).uses;
  if (!uses.empty()) throw OutcomeNeeded{uses.begin()->first};
}

void require_few_dice(const Roll& roll) {
  // A sum has its own methods, and its own estimates.
  if (node(roll).dice_written <= support::kLongestNumber || node(roll).is_linear()) return;
  support::require_length(Integer(node(roll).dice_written), "an exact probability here");
}

bool Alike::operator()(const Roll& a, const Roll& b) const {
  int fuel = 64;
  return match(node(a), node(b), fuel);
}

std::size_t hashed(std::size_t seed, const Integer& value) {
  const std::size_t low = mpz_get_ui(value.get_mpz_t());
  return stirred(stirred(seed, low), mpz_size(value.get_mpz_t()) * 2 + (value < 0 ? 1 : 0));
}

}  // namespace tree
}  // namespace cyclodice
