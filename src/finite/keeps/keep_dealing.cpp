// The method for pools that takes any ranks of any dice.
#include <algorithm>
#include <map>
#include <numeric>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "finite/keeps/keep.hpp"
#include "support/limits.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {
namespace {

class Dealer {
 public:
  Dealer(const KeepPlan& plan, const Budget& budget) : plan_(plan), budget_(budget) {
    Counts counts;
    for (const KeepPlan::LikeDice& group : plan.groups) {
      counts.push_back(group.count);
      undealt_.push_back(group.total);
    }
    states_[counts] = algebra::monomial(0, 1);
  }

  // Lets any number of the dice left in a group show this face.
  void deal(std::size_t group, const algebra::Term& face) {
    const Integer ways = face.ways.value();
    undealt_[group] -= ways;
    // A state leads only to lesser ones, so in ascending order none is dealt to twice.
    for (auto state = states_.begin(); state != states_.end();) {
      branch(state->first, state->second, group, face.power, ways);
      const bool is_stuck = undealt_[group] == 0 && state->first[group] > 0;
      if (is_stuck) terms_ -= state->second.size();
      state = is_stuck ? states_.erase(state) : std::next(state);
    }
  }

  Terms finish() { return std::move(result_); }

 private:
  using Counts = std::vector<std::uint64_t>;  // The dice of each group that have no face yet.

  void branch(Counts counts, const Terms& sums, std::size_t group, std::uint64_t face,
              const Integer& ways) {
    const std::uint64_t left = counts[group];
    const std::uint64_t needed =
        std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) - plan_.below;
    const auto kept_of = [&](std::uint64_t dealt) {
      return std::min(needed, plan_.keep) - std::min(needed - dealt, plan_.keep);
    };
    const Integer& lower = undealt_[group];
    // Once the last kept die has its face, the others need only be no higher.
    Integer finished = needed <= left
                           ? algebra::raised(lower + ways, left) - algebra::raised(lower, left)
                           : Integer(0);
    Integer choices = 1;
    for (std::uint64_t dealt = 1; dealt <= left && dealt < needed; ++dealt) {
      choices = choices * ways * (left - dealt + 1) / dealt;
      if (needed <= left) finished -= choices * algebra::raised(lower, left - dealt);
      if (lower == 0 && dealt < left) continue;
      counts[group] = left - dealt;
      Terms& next = states_[counts];
      terms_ -= next.size();
      add_multiple(next, sums, kept_of(dealt) * face, FlintInteger(choices));
      terms_ += next.size();
      watch_memory();
    }
    for (std::size_t other = 0; other < counts.size() && finished != 0; ++other) {
      if (other != group) finished *= algebra::raised(undealt_[other], counts[other]);
    }
    add_multiple(result_, sums, kept_of(needed) * face, FlintInteger(finished));
  }

  // How many states there will be is hard to bound closely, so they are counted as they come.
  void watch_memory() {
    budget_.check_interrupt();
    if (terms_ <= checked_terms_) return;
    checked_terms_ = terms_ + terms_ / 8 + 64;
    support::require_memory(algebra::bytes_of(checked_terms_, plan_.bits) + 24 * checked_terms_ +
                                states_.size() * (160 + 8 * undealt_.size()),
                            budget_, "this pool");
  }

  const KeepPlan& plan_;
  const Budget& budget_;
  std::vector<Integer> undealt_;  // The ways of the faces that each group has yet to deal.
  std::map<Counts, Terms> states_;
  std::uint64_t terms_ = 1;
  std::uint64_t checked_terms_ = 0;
  Terms result_;
};

}  // namespace

Terms keep_by_dealing(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(2, budget);
  Dealer dealer(plan, budget);
  std::vector<std::size_t> undealt;
  undealt.reserve(plan.groups.size());
  for (const KeepPlan::LikeDice& group : plan.groups) undealt.push_back(group.faces.size());
  support::Pace pace(budget, "ranking dice", plan.faces.size());
  for (std::size_t i = plan.faces.size(); i-- > 0;) {
    for (std::size_t group = 0; group < undealt.size(); ++group) {
      const Terms& faces = plan.groups[group].faces;
      if (undealt[group] > 0 && faces[undealt[group] - 1].power == plan.faces[i]) {
        dealer.deal(group, faces[--undealt[group]]);
      }
    }
    pace.at(plan.faces.size() - i, plan.faces.size() * plan.keep * plan.keep * plan.bits);
  }
  return dealer.finish();
}

}  // namespace cyclodice::finite
