#include "roll/linear_form.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "roll/builders.hpp"
#include "roll/faces.hpp"

namespace cyclodice::tree {
namespace {

// Visits the nodes from the highest down, so each has all its counts before it hands them on.
class Flattener {
 public:
  explicit Flattener(bool open_multiples) : open_multiples_(open_multiples) {}

  std::optional<LinearForm> run(const Roll& root) {
    constexpr std::size_t kMostSplits = 200'000;
    if (node(root).kind == Kind::scaled) {
      open(node(root), 1, 1);
    } else {
      add(root, 1, 1);
    }
    std::size_t splits = 0;
    while (!waiting_.empty()) {
      const auto next = waiting_.extract(waiting_.begin());
      splits += next.mapped().size() - 1;
      if (open_multiples_ && splits > kMostSplits) return std::nullopt;
      for (const auto& [factor, count] : next.mapped()) open(*next.key().second, factor, count);
    }
    return std::move(form_);
  }

 private:
  using Place = std::pair<std::uint64_t, const Node*>;

  void add(const Roll& roll, const Integer& factor, const Integer& count) {
    const Node& part = node(roll);
    if (part.kind == Kind::constant) {
      form_.constant += part.number * factor * count;
    } else if (part.is_linear() || (open_multiples_ && part.kind == Kind::scaled)) {
      waiting_[{part.height, &part}][factor] += count;
    } else {
      const auto [found, is_new] = positions_[roll].try_emplace(factor, form_.terms.size());
      if (is_new) form_.terms.push_back({roll, factor, 0});
      form_.terms[found->second].count += count;
    }
  }

  void open(const Node& linear, const Integer& factor, const Integer& count) {
    if (linear.kind == Kind::scaled) {
      add(linear.parts[0], factor * linear.number, count);
    } else if (linear.kind == Kind::repeat) {
      add(linear.parts[1], factor, count * node(linear.parts[0]).number);
    } else {
      for (const Roll& part : linear.parts) add(part, factor, count);
    }
  }

  bool open_multiples_;
  LinearForm form_;
  std::map<Place, std::map<Integer, Integer>, std::greater<>> waiting_;
  std::unordered_map<Roll, std::map<Integer, std::size_t>, Alike, Alike> positions_;
};

}  // namespace

LinearForm flatten(const Roll& roll, bool open_multiples) {
  if (auto form = Flattener(open_multiples).run(roll)) return std::move(*form);
  return *Flattener(false).run(roll);
}

Roll to_roll(const std::vector<Term>& terms) {
  Roll total;
  for (const Term& term : terms)
    total = total + scaled(repeated(term.count, term.roll), term.factor);
  return total;
}

std::optional<PlainSum> as_plain_sum(const Roll& roll) {
  const LinearForm form = flatten(roll);
  std::unordered_map<Roll, Integer, Alike, Alike> counts;
  for (const Term& term : form.terms) {
    if (!node(term.roll).is_fair) return std::nullopt;
    Runs runs = scale_faces(node(term.roll).runs, term.factor);
    counts[make({.kind = Kind::faces, .runs = std::move(runs), .is_fair = true})] += term.count;
  }
  PlainSum sum{form.constant, {}};
  for (const auto& [fair_die, count] : counts) sum.dice.push_back({node(fair_die).runs, count});
  const auto earlier = [](const FaceRun& a, const FaceRun& b) {
    return std::tie(a.first, a.last, a.multiplicity) < std::tie(b.first, b.last, b.multiplicity);
  };
  std::sort(sum.dice.begin(), sum.dice.end(), [&](const FairDice& a, const FairDice& b) {
    return std::lexicographical_compare(a.faces.begin(), a.faces.end(), b.faces.begin(),
                                        b.faces.end(), earlier);
  });
  return sum;
}

}  // namespace cyclodice::tree
