// Any number of dice but two: first the dice that can occur, then the sets of them.
#include "relabel/dice_search.hpp"
#include "relabel/sets/knapsack.hpp"
#include "relabel/sets/set_walker.hpp"

namespace cyclodice::relabel {
namespace {

class SetSearch final : public DiceSearch {
 public:
  using DiceSearch::DiceSearch;

  // Walkers that shared a candidate would each find a witness for it.
  search::Cut cut() const override {
    return {.wanted = 512,
            .most_depth = distinct_ ? 2U : 32U,
            .choice_length = 2,
            .divisible = !distinct_};
  }

  std::unique_ptr<search::Walker> make_walker() const override {
    return make_set_walker(candidates_, question_.dice, distinct_);
  }

  std::vector<EqualDice> groups(search::PathView leaf) const override {
    std::vector<EqualDice> groups;
    for (std::size_t i = 0; i < leaf.size(); i += 2) {
      groups.push_back(candidates_.group(leaf[i], leaf[i + 1]));
    }
    return groups;
  }

  // With fewer dice there are about as many remainders as solutions.
  search::Shortcut make_shortcut() const override {
    if (question_.dice < 5 || distinct_) return nullptr;
    return make_knapsack(question_, candidates_, budget_);
  }

 private:
  bool distinct_ = question_.options.distinct_dice;
  Candidates candidates_{question_, budget_};
};

}  // namespace

std::shared_ptr<DiceSearch> make_set_search(Question question, const support::Budget& budget) {
  return std::make_shared<SetSearch>(std::move(question), budget);
}

}  // namespace cyclodice::relabel
