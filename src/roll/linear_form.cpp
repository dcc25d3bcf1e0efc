#include "roll/linear_form.hpp"

#include <map>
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
    if (is<Multiple>(root)) {
      open(node(root).kind, 1, 1);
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
  using Place = std::pair<std::uint64_t, const RollKind*>;

  void add(const Roll& roll, const Integer& factor, const Integer& count) {
    if (const auto* constant = as<Constant>(roll)) {
      form_.constant += constant->value * factor * count;
    } else if (node(roll).is_linear || (open_multiples_ && is<Multiple>(roll))) {
      waiting_[{node(roll).height, &node(roll).kind}][factor] += count;
    } else {
      const auto [found, is_new] = positions_[roll].try_emplace(factor, form_.terms.size());
      if (is_new) form_.terms.push_back({roll, factor, 0});
      form_.terms[found->second].count += count;
    }
  }

  void open(const RollKind& linear, const Integer& factor, const Integer& count) {
    if (const auto* multiple = std::get_if<Multiple>(&linear)) {
      add(multiple->roll, factor * multiple->factor, count);
    } else if (const auto* repeat = std::get_if<Repeat>(&linear)) {
      add(repeat->each, factor, count * *range(repeat->count).least);
    } else {
      add(std::get<Sum>(linear).left, factor, count);
      add(std::get<Sum>(linear).right, factor, count);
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

Roll to_roll(const std::vector<LinearTerm>& terms) {
  Roll total;
  for (const LinearTerm& term : terms) {
    total = added(total, scaled(repeated(term.count, term.roll), term.factor));
  }
  return total;
}

std::optional<PlainSum> as_plain_sum(const Roll& roll) {
  const LinearForm form = flatten(roll);
  std::map<Runs, Integer> counts;
  for (const LinearTerm& term : form.terms) {
    const Die* die = as<Die>(term.roll);
    if (die == nullptr || !die->is_fair) return std::nullopt;
    counts[scale_faces(die->runs, term.factor)] += term.count;
  }
  PlainSum sum{form.constant, {}};
  for (const auto& [runs, count] : counts) sum.dice.push_back({runs, count});
  return sum;
}

}  // namespace cyclodice::tree
