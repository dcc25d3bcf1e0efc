// Any number of dice but two: first the dice that can occur, then the sets of them.
#include "relabel/dice_search.hpp"
#include "relabel/sets/knapsack.hpp"
#include "relabel/sets/set_walker.hpp"

namespace cyclodice::search {
namespace {

class SetJob final : public Job {
 public:
  SetJob(const Question& question, const support::Budget& budget)
      : question_(question), budget_(budget), candidates_(question, budget) {
    const Cut cut = {.wanted = 512, .most_depth = question.distinct_dice ? 2U : 32U, .stride = 2};
    units_ = Units(*make_walker(), cut, budget);
  }

  const Units& units() const override { return units_; }

  std::unique_ptr<Walker> make_walker() const override {
    return make_set_walker(candidates_, question_.dice, question_.distinct_dice);
  }

  Integer bytes_per_walker() const override { return 0; }

  std::vector<Group> groups(PathView leaf) const override {
    std::vector<Group> groups;
    for (std::size_t i = 0; i < leaf.size(); i += 2) {
      groups.push_back(candidates_.group(leaf[i], leaf[i + 1]));
    }
    return groups;
  }

  std::size_t shown(const std::vector<Group>& groups) const override {
    return groups.empty() ? 0 : 1;
  }

  std::size_t choice_length() const override { return question_.distinct_dice ? 0 : 2; }

  // With fewer dice there are about as many remainders as solutions.
  std::unique_ptr<Shortcut> make_shortcut() const override {
    return question_.dice >= 5 ? make_knapsack(question_, candidates_, budget_) : nullptr;
  }

 private:
  const Question& question_;
  const support::Budget& budget_;
  Candidates candidates_;
  Units units_;
};

}  // namespace

std::unique_ptr<Job> make_set_job(const Question& question, const support::Budget& budget) {
  return std::make_unique<SetJob>(question, budget);
}

}  // namespace cyclodice::search
