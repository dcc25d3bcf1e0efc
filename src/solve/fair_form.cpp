#include "solve/fair_form.hpp"

#include <algorithm>

namespace cyclodice::tree {
namespace {

// The distance between the outcomes of a term's die if they are even and equally likely, else 0.
Integer even_spacing(const Term& term) {
  if (node(term.roll).kind != Kind::faces) return 0;
  const std::vector<FaceRun>& runs = node(term.roll).runs;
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

FairForm fair_form(const LinearForm& form) {
  std::map<Integer, Integer> dice_with_step;
  for (const Term& term : form.terms) {
    const Integer step = even_spacing(term);
    if (step != 0) dice_with_step[step] += term.count;
  }
  FairForm fair{form.constant, 1, {}, {}};
  const auto commonest =
      std::max_element(dice_with_step.begin(), dice_with_step.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  if (commonest != dice_with_step.end()) fair.step = commonest->first;

  std::map<Integer, Integer> dice_with_sides;
  for (const Term& term : form.terms) {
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

}  // namespace cyclodice::tree
