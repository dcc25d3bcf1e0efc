// The lazy list of solutions: the leaves of the search, shifted in every way.
#include <functional>

#include "cyclodice/relabel.hpp"
#include "relabel/dice_search.hpp"
#include "relabel/lists/labeller.hpp"
#include "relabel/shifts.hpp"
#include "search/result_stream.hpp"

namespace cyclodice {

class Relabellings::State {
 public:
  State(const Roll& target, const RelabelOptions& options, const Context& context)
      : budget_(context),
        search_(relabel::make_search(relabel::ask(target, options, budget_), budget_)),
        workload_(search_, options.shard, budget_),
        solutions_(workload_, std::bind_front(&State::draft, this), options.limit, budget_) {
    if (workload_.units() == 0) return;
    labeller_.emplace(search_->question(), budget_);
    for (const tree::Runs& runs : search_->dice_only_given()) {
      solutions_.add(labeller_->single(relabel::list_faces(runs)));
    }
  }

  std::optional<Solution> next() { return solutions_.next(); }

 private:
  using Draft = search::Draft<Solution>;

  std::optional<Draft> draft(search::LeafStream& leaves) {
    if (shown_ < to_show_.size()) return draft_distinct_die();
    if (!shifts_) {
      const std::optional<search::Path> leaf = leaves.take_ready();
      if (!leaf) return std::nullopt;
      const relabel::Question& question = search_->question();
      groups_ = std::make_shared<const std::vector<relabel::EqualDice>>(search_->groups(*leaf));
      bytes_ = labeller_->bytes(*groups_);
      shifts_.emplace(shift_groups(question, *groups_), question.total_shift);
    }
    return draft_solution();
  }

  // For distinct dice, each shape is verified as part of one solution, and then shown with each of
  // its shifts.
  Draft draft_solution() {
    labeller_->require(bytes_);
    const bool distinct = search_->question().options.distinct_dice;
    auto finish = [this, distinct, groups = groups_, shifts = shifts_->current()] {
      std::optional<Solution> solution = labeller_->solution(*groups, shifts);
      if (distinct) solution.reset();
      return solution;
    };
    if (distinct) to_show_ = distinct_shifts(search_->question(), *groups_);
    if (distinct || !shifts_->next()) shifts_.reset();
    shown_ = 0;
    return {bytes_, std::move(finish)};
  }

  Draft draft_distinct_die() {
    split::Interval& shifts = to_show_[shown_];
    auto finish = [this, groups = groups_, group = shown_, shift = shifts.low] {
      return labeller_->single(labeller_->faces((*groups)[group], shift));
    };
    if (shifts.low == shifts.high) {
      ++shown_;
    } else {
      ++shifts.low;
    }
    return {bytes_, std::move(finish)};
  }

  const support::Budget budget_;
  std::shared_ptr<const relabel::DiceSearch> search_;
  search::Workload workload_;
  search::ResultStream<Solution> solutions_;
  std::optional<relabel::Labeller> labeller_;

  // The current leaf, and what is left to draft of it.
  std::shared_ptr<const std::vector<relabel::EqualDice>> groups_;
  Integer bytes_;
  std::optional<relabel::Shifts> shifts_;
  std::vector<split::Interval> to_show_;  ///< For distinct dice, by group.
  std::size_t shown_ = 0;
};

Relabellings::Relabellings(const Roll& target, const RelabelOptions& options,
                           const Context& context)
    : state_(std::make_unique<State>(target, options, context)) {}
Relabellings::Relabellings(Relabellings&&) noexcept = default;
Relabellings& Relabellings::operator=(Relabellings&&) noexcept = default;
Relabellings::~Relabellings() = default;

std::optional<Solution> Relabellings::next() { return state_->next(); }

}  // namespace cyclodice
