#include "solve/fair_form.hpp"

#include <map>
#include <tuple>

#include "algebra/integers.hpp"

namespace cyclodice::solve {
namespace {

// The distance between the outcomes of a term's die if they are even and equally likely, else 0.
Integer even_spacing(const LinearTerm& term) {
  if (!is<Die>(term.roll)) return 0;
  const Runs& runs = as<Die>(term.roll)->runs;
  if (runs.size() == 1) return abs(term.factor);
  const Integer gap = runs[1].first - runs[0].first;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].first != runs[0].first + gap * i || runs[i].last != runs[i].first ||
        runs[i].multiplicity != runs[0].multiplicity) {
      return 0;
    }
  }
  return gap * abs(term.factor);
}

}  // namespace

Rational FairForm::at_most(const Integer& value, const Budget& budget) const {
  return finite::probability_at_most(dice, algebra::floor_ratio(value - offset, step), budget);
}

Rational FairForm::equal_to(const Integer& value, const Budget& budget) const {
  const Integer above = value - offset;
  return above % step != 0 ? 0 : finite::probability_equal(dice, above / step, budget);
}

FairForm fair_form(const LinearForm& form) {
  std::map<Integer, Integer> dice_with_step;
  for (const LinearTerm& term : form.terms) dice_with_step[even_spacing(term)] += term.count;
  FairForm fair{form.constant, 1, {}, {}};
  Integer most = 0;
  for (const auto& [step, count] : dice_with_step) {
    if (step != 0 && count > most) std::tie(fair.step, most) = std::tie(step, count);
  }

  std::map<Integer, Integer> dice_with_sides;
  for (const LinearTerm& term : form.terms) {
    const Range one = range(term.roll) * term.factor;
    if (one.is_single()) {
      fair.offset += term.count * *one.least;
    } else if (even_spacing(term) == fair.step) {
      fair.offset += term.count * *one.least;
      dice_with_sides[(*one.greatest - *one.least) / fair.step + 1] += term.count;
    } else {
      fair.rest.push_back(term);
    }
  }
  for (const auto& [sides, count] : dice_with_sides) fair.dice.push_back({count, sides});
  return fair;
}

}  // namespace cyclodice::solve
