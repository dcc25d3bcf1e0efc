// Questions whose answer is an outcome: the least and greatest values, quantiles and the mode.
#include <algorithm>

#include "algebra/integers.hpp"
#include "finite/readings.hpp"
#include "roll/faces.hpp"
#include "solve/solvers.hpp"
#include "solve/fair_form.hpp"
#include "solve/streaming.hpp"

namespace cyclodice::tree {
namespace {

// Past this span, bisecting with single probabilities is tried before a table.
constexpr long kLongestTableForAQuantile = 4'000'000;

// A sum that is only a shift and a positive multiple of one roll, which keep its order.
const Term* lone_term(const LinearForm& form) {
  const bool is_lone = form.terms.size() == 1 && form.terms[0].count == 1;
  return is_lone && form.terms[0].factor > 0 ? form.terms.data() : nullptr;
}

}  // namespace

Range Evaluator::exact_range(const Roll& roll) {
  if (node(roll).is_tight) return range(roll);
  return recall(ranges_, {roll}, [&] { return compute_range(roll); });
}

Range Evaluator::compute_range(const Roll& roll) {
  const Node& root = node(roll);
  if (root.is_linear()) {
    const LinearForm form = flatten(roll, false);
    Range total{form.constant, form.constant};
    for (const Term& term : form.terms) {
      total = total + exact_range(term.roll) * Integer(term.factor * term.count);
    }
    return total;
  }
  std::vector<Range> parts;
  parts.reserve(root.parts.size());
  for (const Roll& part : root.parts) parts.push_back(exact_range(part));
  auto [ends, is_tight] = bounds(root, parts);
  if (is_tight) return ends;

  // What is left has gaps near a finite end, while an open end is as endless as that of a part.
  // Gallop in from each finite end to the first value that has a chance.
  const auto first_possible = [&](const Integer& end, int direction) {
    const auto reaches = [&](const Integer& distance) {
      const Integer value = end + direction * distance;
      return chance_in(roll, direction > 0 ? Range{{}, value} : Range{value, {}}) > 0;
    };
    Integer low = 0;
    Integer high = 0;
    for (; !reaches(high); high = 2 * high + 1) low = high + 1;
    while (low < high) {
      const Integer half = (low + high) / 2;
      if (reaches(half)) {
        high = half;
      } else {
        low = half + 1;
      }
    }
    return Integer(end + direction * low);
  };
  if (ends.least) ends.least = first_possible(*ends.least, 1);
  if (ends.greatest) ends.greatest = first_possible(*ends.greatest, -1);
  return ends;
}

Evaluator::Middle Evaluator::middle(const Roll& roll,
                                    const std::function<bool(const Middle&)>& suffices) {
  const Range& own = range(roll);
  const Integer centre = own.least ? *own.least : own.greatest.value_or(0);
  for (Integer reach = 16;; reach += reach / 2) {
    const Range window{own.least.value_or(centre - reach), own.greatest.value_or(centre + reach)};
    Middle found{clamped(roll, window), 0, 0};
    if (!own.least) found.ways_below = finite::ways_equal(found.table, *window.least);
    if (!own.greatest) found.ways_above = finite::ways_equal(found.table, *window.greatest);
    if (suffices(found)) return found;
  }
}

Integer Evaluator::quantile(const Roll& roll, const Rational& p) {
  if (p == 1) {
    const std::optional<Integer> greatest = exact_range(roll).greatest;
    if (!greatest) throw InputError("this roll has no greatest value; ask for a quantile below 1");
    return *greatest;
  }
  if (const auto value = roll.constant()) return *value;
  const LinearForm form = flatten(roll);
  const FairForm fair = fair_form(form);
  if (fair.rest.empty()) return fair.offset + fair.step * finite::quantile(fair.dice, p, budget_);
  if (const Term* term = lone_term(form); term != nullptr && &node(term->roll) != &node(roll)) {
    return form.constant + term->factor * quantile(term->roll, p);
  }
  if (is_worth_streaming(roll, form)) return streamed_quantile(form, p, *this);
  const Range& own = range(roll);
  if (own.is_bounded() && !own.spans_at_most(kLongestTableForAQuantile)) {
    Integer low = *own.least;
    Integer high = *own.greatest;
    while (low < high) {
      const Integer half = algebra::floor_ratio(low + high, 2);
      if (at_most(roll, half) >= p) {
        high = half;
      } else {
        low = half + 1;
      }
    }
    return low;
  }
  const Middle found = middle(roll, [&](const Middle& rows) {
    const Integer& total = rows.table.total();
    return rows.ways_below < p * total && total - rows.ways_above >= p * total;
  });
  return finite::quantile(found.table, p);
}

Integer Evaluator::mode(const Roll& roll) {
  if (const auto value = roll.constant()) return *value;
  const std::vector<FaceRun>& runs = node(roll).runs;
  if (!runs.empty()) {
    return std::max_element(
               runs.begin(), runs.end(),
               [](const FaceRun& a, const FaceRun& b) { return a.multiplicity < b.multiplicity; })
        ->first;
  }
  const LinearForm form = flatten(roll);
  const FairForm fair = fair_form(form);
  if (fair.rest.empty()) return fair.offset + fair.step * finite::mode(fair.dice);
  if (const Term* term = lone_term(form); term != nullptr && &node(term->roll) != &node(roll)) {
    return form.constant + term->factor * mode(term->roll);
  }
  // No value beyond an end can be likelier than all of them together.
  const Middle found = middle(roll, [](const Middle& rows) {
    const Integer most = finite::ways_equal(rows.table, finite::mode(rows.table));
    return rows.ways_below < most && rows.ways_above < most;
  });
  return finite::mode(found.table);
}

}  // namespace cyclodice::tree
