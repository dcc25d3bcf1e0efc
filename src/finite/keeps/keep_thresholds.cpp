// Methods for pools that count how many dice reach each face. They take any mixture of dice.
#include <algorithm>

#include "algebra/integers.hpp"
#include "algebra/products.hpp"
#include "algebra/ratio_sum.hpp"
#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "finite/keeps/keep.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {
namespace {

// One group of dice, cut at a threshold that moves down the faces.
struct CutGroup {
  explicit CutGroup(const KeepPlan::LikeDice& whole)
      : group(&whole), first_high(whole.faces.size()), low(whole.total) {}

  void lower_to(std::uint64_t face) {
    if (first_high == 0 || group->faces[first_high - 1].power != face) return;
    const Integer ways = group->faces[--first_high].ways.value();
    high += ways;
    low -= ways;
  }

  const KeepPlan::LikeDice* group;
  std::size_t first_high;
  Integer high = 0;  // The ways of one die to reach the threshold,
  Integer low;       // and to fall short of it.
};

// Over all rolls, adds up the kept dice that fall short of the threshold.
Integer count_kept_short(const KeepPlan& plan, const std::vector<CutGroup>& cuts,
                         const Budget& budget) {
  const std::uint64_t enough = plan.above + plan.keep;
  const auto short_of = [&](std::uint64_t high) { return std::min(plan.keep, enough - high); };
  if (cuts.size() == 1) {
    const CutGroup& cut = cuts.front();
    const std::uint64_t count = cut.group->count;
    if (enough == 1) return algebra::raised(cut.low, count);
    auto series = algebra::binomial_terms(count, cut.high, cut.low, enough, plan.bits);
    series.weight = short_of;
    series.consecutive_factors = {1};
    return series.evaluate(budget);
  }
  const auto length = static_cast<std::int64_t>(enough);
  Polynomial by_high(1);
  for (const CutGroup& cut : cuts) {
    Polynomial die(cut.low);
    die.set_coefficient(1, cut.high);
    by_high = multiply(by_high, power(die, cut.group->count, budget, length), budget, length);
  }
  Integer ways = 0;
  for (std::int64_t high = 0; high < by_high.length(); ++high) {
    ways += by_high.coefficient(high) * short_of(high);
  }
  return ways;
}

// Entry a has the ways for exactly a dice to reach the threshold, by the sum of those dice.
std::vector<Terms> sums_by_high_count(const std::vector<CutGroup>& cuts, std::uint64_t counts,
                                      const Budget& budget) {
  std::vector<Terms> sums(counts);
  sums[0] = algebra::monomial(0, 1);
  for (const CutGroup& cut : cuts) {
    const KeepPlan::LikeDice& group = *cut.group;
    const Terms high(group.faces.begin() + static_cast<std::ptrdiff_t>(cut.first_high),
                     group.faces.end());
    // From the greatest count down, so that no entry is added to before it has been used.
    for (std::uint64_t known = counts; known-- > 0;) {
      Terms grown = std::move(sums[known]);
      sums[known].clear();
      for (std::uint64_t more = 0; !grown.empty(); ++more) {
        add_multiple(sums[known + more], grown, 0,
                     FlintInteger(algebra::binomial(group.count, more) *
                                  algebra::raised(cut.low, group.count - more)));
        if (more == group.count || known + more + 1 == counts) break;
        grown = multiply(grown, high, budget);
      }
    }
  }
  return sums;
}

}  // namespace

void count_kept_at_least(const KeepPlan& plan, const Budget& budget,
                         const std::function<void(std::size_t, const Integer&)>& visit) {
  std::vector<CutGroup> cuts(plan.groups.begin(), plan.groups.end());
  const Integer all = plan.total * plan.keep;
  support::Pace pace(budget, "ranking dice", plan.faces.size());
  for (std::size_t i = plan.faces.size() - 1; i > 0; --i) {
    for (CutGroup& cut : cuts) cut.lower_to(plan.faces[i]);
    visit(i, all - count_kept_short(plan, cuts, budget));
    pace.at(plan.faces.size() - i, 100 * cuts.size() * algebra::words_of(plan.bits));
  }
}

Terms keep_one(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(1, budget);
  Terms result;
  Integer higher = 0;
  const auto record = [&](std::size_t i, const Integer& at_least) {
    if (at_least != higher) result.push_back({plan.faces[i], FlintInteger(at_least - higher)});
    higher = at_least;
  };
  count_kept_at_least(plan, budget, record);
  record(0, plan.total);
  std::reverse(result.begin(), result.end());
  return result;
}

// Take the rolls in which a < keep dice reach a threshold, and fill up the kept dice with a face.
// With the face just under the threshold, that counts each roll rightly at its lowest kept face,
// and wrongly at each higher one. Filling up with the face just over it takes those away again.
Terms keep_highest_mixed(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(for_gmp(plan.keep / 2 + 3), budget);
  std::vector<CutGroup> cuts(plan.groups.begin(), plan.groups.end());
  Terms result = algebra::monomial(plan.keep * plan.faces.back(), plan.total);
  for (std::size_t i = plan.faces.size() - 1; i > 0; --i) {
    for (CutGroup& cut : cuts) cut.lower_to(plan.faces[i]);
    const std::vector<Terms> sums = sums_by_high_count(cuts, plan.keep, budget);
    for (std::uint64_t high = 0; high < plan.keep; ++high) {
      add_multiple(result, sums[high], (plan.keep - high) * plan.faces[i - 1], FlintInteger(1));
      add_multiple(result, sums[high], (plan.keep - high) * plan.faces[i], FlintInteger(-1));
    }
    budget.report(
        {"ranking dice", 1 - static_cast<double>(i) / static_cast<double>(plan.faces.size())});
  }
  return result;
}

}  // namespace cyclodice::finite
