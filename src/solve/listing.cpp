#include "solve/listing.hpp"

#include "algebra/integers.hpp"
#include "support/limits.hpp"

namespace cyclodice::solve {

Listing::Listing(const Roll& roll, unsigned digits, const Context& context) : context_(context) {
  Solvers solvers(context);
  const Range& ends = is_bounded(roll) ? range(roll) : solvers.order.exact_range(roll);
  if (!ends.is_bounded()) {
    hold_middle(roll, ends, digits, solvers);
  } else if (node(roll).is_linear && is_bounded(roll)) {
    terms_ = solvers.tables.dice_of(flatten(roll));
    total = cursor_.emplace(terms_, solvers.budget).total();
  } else {
    hold(solvers.tables.clamped(roll, ends));
  }
}

void Listing::hold(const finite::WaysTable& table) {
  rows_ = table;
  end_ = table.rows();
  total = table.total();
}

void Listing::hold_middle(const Roll& roll, const Range& ends, unsigned digits, Solvers& solvers) {
  support::require_length(Integer(digits) * 4, "the probabilities of this table");
  // Two open ends share what may be left out.
  const Integer scale = algebra::raised(10, digits) * (ends.least || ends.greatest ? 1 : 2);
  const auto suffices = [&](const MiddleRows& found) {
    const Integer& all = found.table.total();
    return (ends.least ? found.ways_below == 0 : found.ways_below * scale < all) &&
           (ends.greatest ? found.ways_above == 0 : found.ways_above * scale < all);
  };
  hold(solvers.order.middle(roll, suffices).table);

  // Each loop stops at a row that has ways, since the rest is not negligible.
  while (!ends.least && (omitted_below + rows_.ways(begin_)) * scale < total) {
    omitted_below += rows_.ways(begin_++);
  }
  while (!ends.greatest && (omitted + rows_.ways(end_ - 1)) * scale < total) {
    omitted += rows_.ways(--end_);
  }
  divisor_ = gcd(omitted, omitted_below);
  for (std::size_t row = begin_; row < end_ && divisor_ != 1; ++row) {
    divisor_ = gcd(divisor_, rows_.ways(row));
  }
  omitted = (omitted + omitted_below) / divisor_;
  omitted_below /= divisor_;
  total /= divisor_;
  next_ = begin_;
}

void Listing::rewind() {
  if (cursor_) cursor_.emplace(terms_, Budget(context_));
  next_ = begin_;
}

}  // namespace cyclodice::solve
