#include "pool/fixed_counts.hpp"

#include <algorithm>

#include "solve/solvers.hpp"

namespace cyclodice::tree {
namespace {

using Form = PoolNode::Form;

// Groups whose counts are independent of each other.
struct Layout {
  Rational chance = 1;
  std::vector<Group> groups = {};
};
using Layouts = std::vector<Layout>;

// Puts `more` beside each of `all`.
void place_beside(Layouts& all, const Layouts& more) {
  require_cases(Integer(all.size()) * more.size());
  const auto extend = [](Layout& layout, const Layout& by) {
    layout.chance *= by.chance;
    layout.groups.insert(layout.groups.end(), by.groups.begin(), by.groups.end());
  };
  for (std::size_t i = all.size(); i-- > 0;) {
    for (std::size_t j = 1; j < more.size(); ++j) extend(all.emplace_back(all[i]), more[j]);
    extend(all[i], more[0]);
  }
}

void append_weighted(Layouts& all, Layouts more, const Rational& chance) {
  require_cases(all.size() + more.size());
  for (Layout& layout : more) all.push_back({layout.chance * chance, std::move(layout.groups)});
}

Layouts fixed_copies(Layouts one, const Integer& count) {
  if (one.size() == 1) {
    for (Group& group : one[0].groups) group.count = repeated(count, group.count);
    return one;
  }
  Layouts all(1);
  for (Integer made = 0; made < count; ++made) place_beside(all, one);
  return all;
}

Layouts layouts(const PoolNode& pool, Evaluator& evaluator) {
  Layouts all;
  switch (pool.form) {
    case Form::single: require_settled(pool.die.value); return {{1, {{pool.die, 1}}}};
    case Form::rolled_sides: return layouts(*by_sides(pool, evaluator), evaluator);
    case Form::selected: return layouts(*settled(pool, evaluator), evaluator);
    case Form::together:
      all.resize(1);
      for (const PoolPointer& part : pool.parts) place_beside(all, layouts(*part, evaluator));
      return all;
    case Form::one_of:
      for (std::size_t i = 0; i < pool.parts.size(); ++i) {
        append_weighted(all, layouts(*pool.parts[i], evaluator), pool.chances[i]);
      }
      return all;
    case Form::copies: break;
  }
  require_settled(pool.count);
  Layouts one = layouts(*pool.parts[0], evaluator);
  if (one.size() == 1 && one[0].groups.size() == 1) {
    one[0].groups[0].count = repeated(pool.count, one[0].groups[0].count);
    return one;
  }
  for (const Possibility& count :
       evaluator.outcomes(pool.count, "keeping from exploding dice that have a count")) {
    append_weighted(all, fixed_copies(one, count.value), count.chance);
  }
  return all;
}

// Gives every group a constant count, in a way that leaves the selections' result unchanged.
class Dealer {
 public:
  Dealer(const std::vector<Selection>& selections, Evaluator& evaluator)
      : selections_(selections), evaluator_(evaluator) {
    for (const Selection& selection : selections) {
      (selection.highest ? from_top_ : from_bottom_) += selection.count;
      if (selection.keeps && !keeps_highest_) keeps_highest_ = selection.highest;
    }
  }

  std::vector<Hand> deal(const Layout& layout) {
    const auto extend = [](Hand& hand, const Hand& by) {
      hand.chance *= by.chance;
      hand.ranked.insert(hand.ranked.end(), by.ranked.begin(), by.ranked.end());
      hand.extra.insert(hand.extra.end(), by.extra.begin(), by.extra.end());
    };
    std::vector<Hand> dealt{{.chance = layout.chance}};
    for (const Group& group : layout.groups) {
      const std::vector<Hand> cases = cases_of(group, layout);
      require_cases(Integer(dealt.size()) * cases.size());
      for (std::size_t i = dealt.size(); i-- > 0;) {
        evaluator_.budget().check_interrupt();
        for (std::size_t j = 1; j < cases.size(); ++j) {
          extend(dealt.emplace_back(dealt[i]), cases[j]);
        }
        extend(dealt[i], cases[0]);
      }
    }
    for (Hand& hand : dealt) select(hand);
    return dealt;
  }

 private:
  std::vector<Hand> cases_of(const Group& group, const Layout& layout) {
    std::vector<Hand> cases;
    if (range(group.count).is_bounded()) {
      for (const Possibility& count : evaluator_.outcomes(group.count, "a count of dice")) {
        cases.push_back({count.chance, {{group.die, count.value}}});
      }
      return cases;
    }
    // Dice further than this from the end that is kept can't matter.
    const Integer reach = from_top_ + from_bottom_;
    if (keeps_highest_) return leading_dice(group, reach, *keeps_highest_, evaluator_);
    if (is_never_dropped(group, layout)) return {{.extra = {group}}};
    if (!group.die.value.constant()) {
      refuse_unbounded("dropping from dice that show several faces and have a count");
    }
    // Of equal dice, those beyond what can be dropped are all kept.
    cases = leading_dice(group, reach, true, evaluator_);
    for (Hand& hand : cases) {
      if (hand.ranked.empty() || hand.ranked[0].count.constant() != reach) continue;
      hand.extra = {{group.die, evaluator_.part(group.count, {reach, {}}).roll - reach}};
    }
    return cases;
  }

  // Whether other dice are sure to take all the drops.
  bool is_never_dropped(const Group& group, const Layout& layout) const {
    Integer above = 0;
    Integer below = 0;
    for (const Group& other : layout.groups) {
      if (!range(other.count).is_bounded()) continue;
      const Integer& count = *range(other.count).least;
      if (range(other.die.value).is_above(range(group.die.value))) {
        above += count;
      } else if (range(group.die.value).is_above(range(other.die.value))) {
        below += count;
      }
    }
    return (from_top_ == 0 || above >= from_top_) && (from_bottom_ == 0 || below >= from_bottom_);
  }

  void select(Hand& hand) const {
    for (const Group& group : hand.ranked) hand.keep += *group.count.constant();
    for (const Selection& selection : selections_) {
      const Integer chosen = std::min(selection.count, hand.keep);
      const Integer removed = selection.keeps ? hand.keep - chosen : chosen;
      if (selection.keeps != selection.highest) hand.skip += removed;
      hand.keep -= removed;
    }
  }

  const std::vector<Selection>& selections_;
  Evaluator& evaluator_;
  Integer from_top_ = 0;
  Integer from_bottom_ = 0;
  std::optional<bool> keeps_highest_;  // For the first keep, if there is one.
};

}  // namespace

std::vector<Copies> Hand::copies() const {
  std::vector<Copies> dice;
  dice.reserve(ranked.size());
  for (const Group& group : ranked) dice.push_back({group.die.value, *group.count.constant()});
  return dice;
}

std::vector<Hand> hands(const PoolNode& pool, Evaluator& evaluator) {
  Dealer dealer(pool.selections, evaluator);
  std::vector<Hand> all;
  for (const Layout& layout : layouts(*pool.parts[0], evaluator)) {
    for (Hand& hand : dealer.deal(layout)) all.push_back(std::move(hand));
    require_cases(all.size());
  }
  return all;
}

}  // namespace cyclodice::tree
