// Exact ranges, quantiles and modes.
#include <algorithm>

#include "algebra/integers.hpp"
#include "finite/readings.hpp"
#include "solve/fair_form.hpp"
#include "solve/solvers.hpp"
#include "solve/streaming.hpp"

namespace cyclodice::solve {
namespace {

// The least of low..high from which on `holds` is true, as it is for `high`.
template <class Predicate>
Integer bisect(Integer low, Integer high, const Predicate& holds) {
  while (low < high) {
    const Integer half = algebra::floor_ratio(low + high, 2);
    if (holds(half)) {
      high = half;
    } else {
      low = half + 1;
    }
  }
  return low;
}

// Gallops in from an end of a roll's bounds to the first value that has a chance.
Integer first_possible(const Roll& roll, const Integer& end, int direction, Solvers& solvers) {
  const auto reaches = [&](const Integer& distance) {
    const Integer value = end + direction * distance;
    return solvers.probability.within(roll, direction > 0 ? Range{{}, value} : Range{value, {}}) >
           0;
  };
  Integer low = 0;
  Integer high = 0;
  for (; !reaches(high); high = 2 * high + 1) low = high + 1;
  return end + direction * bisect(low, high, reaches);
}

// Whether `roll` is only a shift and a positive multiple of another, which keep its order.
bool keeps_order(const Roll& roll, const LinearForm& form) {
  return form.is_one_roll() && form.terms[0].factor > 0 && &node(form.terms[0].roll) != &node(roll);
}

}  // namespace

const Range& OrderSolver::exact_range(const Roll& roll) {
  if (node(roll).is_tight) return range(roll);
  return ranges_.recall({roll, {}}, solvers_.budget, [&] { return find_range(roll); });
}

Range OrderSolver::find_range(const Roll& roll) {
  if (node(roll).is_linear) {
    const LinearForm form = flatten(roll, false);
    Range total{form.constant, form.constant};
    for (const LinearTerm& term : form.terms) {
      total = total + exact_range(term.roll) * Integer(term.factor * term.count);
    }
    return total;
  }
  // Asking here keeps the frames of bounds() out of the recursion.
  for (const Roll& operand : operands(node(roll).kind)) exact_range(operand);
  auto [ends, is_tight] = bounds(node(roll).kind, std::bind_front(&OrderSolver::exact_range, this));
  if (is_tight) return ends;
  // What is left has gaps near a finite end, while an open end is as endless as an operand's.
  if (ends.least) ends.least = first_possible(roll, *ends.least, 1, solvers_);
  if (ends.greatest) ends.greatest = first_possible(roll, *ends.greatest, -1, solvers_);
  return ends;
}

MiddleRows OrderSolver::middle(const Roll& roll,
                               const std::function<bool(const MiddleRows&)>& suffices) {
  const Range& own = range(roll);
  for (Integer reach = 16;; reach += reach / 2) {
    const Range window = closed(own, reach);
    MiddleRows found{solvers_.tables.clamped(roll, window), 0, 0};
    if (!own.least) found.ways_below = finite::ways_equal(found.table, *window.least);
    if (!own.greatest) found.ways_above = finite::ways_equal(found.table, *window.greatest);
    if (suffices(found)) return found;
  }
}

Integer OrderSolver::quantile(const Roll& roll, const Rational& p) {
  if (p == 1) {
    if (const std::optional<Integer>& greatest = exact_range(roll).greatest) return *greatest;
    throw InputError("this roll has no greatest value; ask for a quantile below 1");
  }
  const LinearForm form = flatten(roll);
  if (const FairForm fair = fair_form(form); fair.rest.empty()) {
    return fair.offset + fair.step * finite::quantile(fair.dice, p, solvers_.budget);
  }
  if (keeps_order(roll, form))
    return form.constant + form.terms[0].factor * quantile(form.terms[0].roll, p);
  if (is_worth_streaming(roll, form)) return streamed_quantile(form, p, solvers_);
  // Past this span, bisecting with single probabilities is tried before a table.
  constexpr int kLongestTable = 4'000'000;
  if (is_bounded(roll) && !range(roll).spans_at_most(kLongestTable)) {
    return bisect(*range(roll).least, *range(roll).greatest, [&](const Integer& value) {
      return solvers_.probability.at_most(roll, value) >= p;
    });
  }
  const MiddleRows found = middle(roll, [&](const MiddleRows& rows) {
    const Integer& total = rows.table.total();
    return rows.ways_below < p * total && total - rows.ways_above >= p * total;
  });
  return for_gmp(finite::quantile(found.table, p));
}

Integer OrderSolver::mode(const Roll& roll) {
  if (const auto* die = as<Die>(roll)) {
    return std::ranges::max_element(die->runs, {}, &FaceRun::multiplicity)->first;
  }
  const LinearForm form = flatten(roll);
  const FairForm fair = fair_form(form);
  if (fair.rest.empty()) return fair.offset + fair.step * finite::mode(fair.dice);
  if (keeps_order(roll, form))
    return form.constant + form.terms[0].factor * mode(form.terms[0].roll);
  // No value beyond an end can be likelier than all of them together.
  const MiddleRows found = middle(roll, [](const MiddleRows& rows) {
    const Integer most = finite::ways_equal(rows.table, for_gmp(finite::mode(rows.table)));
    return rows.ways_below < most && rows.ways_above < most;
  });
  return for_gmp(finite::mode(found.table));
}

}  // namespace cyclodice::solve
