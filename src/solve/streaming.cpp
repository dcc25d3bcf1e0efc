#include "solve/streaming.hpp"

#include <algorithm>
#include <utility>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/sums/sum_cursor.hpp"
#include "support/pace.hpp"

namespace cyclodice::solve {
namespace {

// The ways of the rows up to the first for which is_done(ways before it) holds.
template <class IsDone>
Integer add_rows(finite::SumCursor& cursor, const Budget& budget, const IsDone& is_done) {
  support::Pace pace(budget, "adding up outcomes", distance(cursor.least(), cursor.greatest()));
  const std::uint64_t words = algebra::words_of(algebra::bits_of(cursor.total()));
  Integer ways = 0;
  while (cursor.next() && !is_done(ways)) {
    ways += cursor.ways();
    pace.at(distance(cursor.least(), cursor.value()), 8 * words);
  }
  return ways;
}

}  // namespace

bool is_worth_streaming(const Roll& roll, const LinearForm& form) {
  constexpr int kManyDice = 64;
  constexpr int kSpanOfASmallTable = 5000;
  return is_bounded(roll) && !range(roll).spans_at_most(kSpanOfASmallTable) &&
         std::any_of(form.terms.begin(), form.terms.end(),
                     [](const LinearTerm& term) { return term.count >= kManyDice; });
}

Rational streamed_at_most(LinearForm form, const Integer& value, Solvers& solvers) {
  Integer limit = value - std::exchange(form.constant, 0);
  // Start from the nearer end.
  const Range ends = range(to_roll(form.terms));
  const bool is_turned = 2 * limit > *ends.least + *ends.greatest;
  if (is_turned) {
    for (LinearTerm& term : form.terms) term.factor = -term.factor;
    limit = -limit - 1;
  }
  finite::SumCursor cursor(solvers.tables.dice_of(form), solvers.budget);
  const Integer ways =
      add_rows(cursor, solvers.budget, [&](const Integer&) { return cursor.value() > limit; });
  return ratio(is_turned ? cursor.total() - ways : ways, cursor.total());
}

Integer streamed_quantile(LinearForm form, const Rational& p, Solvers& solvers) {
  const Integer constant = std::exchange(form.constant, 0);
  finite::SumCursor cursor(solvers.tables.dice_of(form), solvers.budget);
  const Integer needed = algebra::ceil_ratio(cursor.total() * p.get_num(), p.get_den());
  add_rows(cursor, solvers.budget,
           [&](const Integer& ways) { return ways + cursor.ways() >= needed; });
  return constant + cursor.value();
}

}  // namespace cyclodice::solve
