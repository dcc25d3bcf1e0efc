#include "solve/fair_form.hpp"

#include <map>
#include <tuple>

#include "algebra/integers.hpp"
#include "roll/faces.hpp"

namespace cyclodice::solve {
namespace {

Integer step_of(const LinearTerm& term) {
  return is<Die>(term.roll) ? even_spacing(as<Die>(term.roll)->runs) * abs(term.factor)
                            : Integer(0);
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
  for (const LinearTerm& term : form.terms) dice_with_step[step_of(term)] += term.count;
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
    } else if (step_of(term) == fair.step) {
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
