// Two dice: each split of the target is a solution.
#include <algorithm>
#include <map>

#include "relabel/dice_search.hpp"
#include "split/split_search.hpp"

namespace cyclodice::search {
namespace {

// Where no factor has a negative coefficient, as for a prime power of sides, every sharing of the
// factors is a split, and only the numbers of faces and the degrees restrict them.
class SharingCount final : public Shortcut {
 public:
  SharingCount(const SplitPlan& plan, bool any_faces) : plan_(plan), any_faces_(any_faces) {}

  bool advance() override {
    const Exponents& exponents = plan_.basis().exponents();
    const std::optional<Integer> ordered = any_faces_ ? all_but_trivial() : with_right_faces();
    if (!ordered) return false;
    // Equal dice on both sides always have the right faces, as the target's ways divide theirs.
    const bool halves =
        std::all_of(exponents.begin(), exponents.end(), [](int e) { return e % 2 == 0; });
    count_ = plan_.request().one_per_swap ? Integer((*ordered + (halves ? 1 : 0)) / 2) : *ordered;
    return false;
  }

 private:
  Integer all_but_trivial() const {
    Integer sharings = 1;
    for (const std::int32_t exponent : plan_.basis().exponents()) sharings *= exponent + 1;
    return sharings - 2;
  }

  std::optional<Integer> with_right_faces() const {
    constexpr std::size_t kMostValues = 1 << 16;
    const Basis& basis = plan_.basis();
    const Integer faces = plan_.request().most_faces;
    std::map<Integer, Integer> sharings = {{1, 1}};  // By A(1).
    for (std::size_t i = 0; i < basis.size(); ++i) {
      std::map<Integer, Integer> next;
      for (const auto& [start, count] : sharings) {
        Integer value = start;
        for (int n = 0; n <= basis.exponents()[i] && faces % value == 0; ++n) {
          next[value] += count;
          value *= basis.factor_value(i);
        }
      }
      if (next.size() > kMostValues) return std::nullopt;
      sharings = std::move(next);
    }
    Integer total = 0;
    for (const auto& [value, count] : sharings) {
      bool fits = true;
      for (const auto& [prime, range] : plan_.request().valuations) {
        fits = fits && valuation(value, prime) >= range.low;
      }
      if (fits) total += count;
    }
    return total;
  }

  const SplitPlan& plan_;
  bool any_faces_;
};

SplitRequest request_for_pair(const Question& question) {
  SplitRequest request = request_for(question, question.classes.front());
  request.one_per_swap = question.classes.size() == 1;
  return request;
}

class PairJob final : public Job {
 public:
  PairJob(const Question& question, const support::Budget& budget)
      : question_(question),
        plan_(question.basis, request_for_pair(question), budget),
        units_(*search::make_walker(plan_), cut_for(plan_), budget) {}

  const Units& units() const override { return units_; }
  std::unique_ptr<Walker> make_walker() const override { return search::make_walker(plan_); }
  Integer bytes_per_walker() const override { return plan_.bytes_per_walker(); }

  std::vector<Group> groups(PathView leaf) const override {
    const Exponents a = question_.basis.to_exponents(leaf.data());
    const Exponents b = question_.basis.cofactor(a);
    const auto& classes = question_.classes;
    if (classes.size() == 1 && a == b) return {{a, classes.front().faces, 2}};
    return {{a, classes.front().faces, 1}, {b, classes.back().faces, 1}};
  }

  // A die of a pair determines its partner.
  std::size_t shown(const std::vector<Group>& groups) const override { return groups.size(); }

  std::size_t choice_length() const override { return 1; }

  std::unique_ptr<Shortcut> make_shortcut() const override {
    const bool bounded = question_.height / question_.stride < plan_.target_degree();
    if (!question_.basis.all_nonnegative() || question_.total_shift != 0 || bounded) return nullptr;
    return std::make_unique<SharingCount>(plan_, question_.classes.front().faces == 0);
  }

 private:
  const Question& question_;
  SplitPlan plan_;
  Units units_;
};

}  // namespace

std::unique_ptr<Job> make_pair_job(const Question& question, const support::Budget& budget) {
  return std::make_unique<PairJob>(question, budget);
}

}  // namespace cyclodice::search
