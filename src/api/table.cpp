#include "cyclodice/table.hpp"

#include "algebra/integers.hpp"
#include "finite/sums/sum_cursor.hpp"
#include "solve/solvers.hpp"
#include "support/limits.hpp"

namespace cyclodice {

// A sum streams from a cursor. Anything else is held as rows, of which some at the ends may be left
// out.
struct Table::State {
  Context context;
  std::vector<finite::Dice> terms;
  std::optional<finite::SumCursor> cursor;

  finite::WaysTable rows;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t next = 0;
  Integer divisor = 1;

  Integer total;
  Integer omitted;
  Integer omitted_below;

  void start_cursor() { cursor.emplace(terms, support::Budget(context)); }

  void hold(const finite::WaysTable& table) {
    rows = table;
    end = table.rows();
    total = table.total();
  }

  void hold_middle(tree::Evaluator& evaluator, const Roll& roll, const tree::Range& ends,
                   unsigned digits) {
    support::require_length(Integer(digits) * 4, "the probabilities of this table");
    // Two open ends share what may be left out.
    const Integer scale = algebra::raised(10, digits) * (ends.least || ends.greatest ? 1 : 2);
    const auto suffices = [&](const tree::Evaluator::Middle& found) {
      const Integer& all = found.table.total();
      return (ends.least ? found.ways_below == 0 : found.ways_below * scale < all) &&
             (ends.greatest ? found.ways_above == 0 : found.ways_above * scale < all);
    };
    hold(evaluator.middle(roll, suffices).table);

    // Each loop stops at a row that has ways, since the rest is not negligible.
    while (!ends.least && (omitted_below + rows.ways(begin)) * scale < total) {
      omitted_below += rows.ways(begin++);
    }
    while (!ends.greatest && (omitted + rows.ways(end - 1)) * scale < total) {
      omitted += rows.ways(--end);
    }
    divisor = gcd(omitted, omitted_below);
    for (std::size_t row = begin; row < end && divisor != 1; ++row) {
      divisor = gcd(divisor, rows.ways(row));
    }
    omitted = (omitted + omitted_below) / divisor;
    omitted_below /= divisor;
    total /= divisor;
    next = begin;
  }
};

Table::Table(const Roll& roll, unsigned digits, const Context& context)
    : state_(std::make_unique<State>()) {
  tree::Evaluator evaluator(context);
  const tree::Node& root = tree::node(roll);
  const tree::Range ends = root.range.is_bounded() ? root.range : evaluator.exact_range(roll);
  if (!ends.is_bounded()) {
    state_->hold_middle(evaluator, roll, ends, digits);
  } else if (root.is_linear() && root.range.is_bounded()) {
    state_->context = context;
    state_->terms = evaluator.dice_of(tree::flatten(roll));
    state_->start_cursor();
    state_->total = state_->cursor->total();
  } else {
    state_->hold(evaluator.clamped(roll, ends));
  }
}

Table::Table(Table&&) noexcept = default;
Table& Table::operator=(Table&&) noexcept = default;
Table::~Table() = default;

const Integer& Table::total() const { return state_->total; }
const Integer& Table::omitted() const { return state_->omitted; }
const Integer& Table::omitted_below() const { return state_->omitted_below; }

std::int64_t Table::first() const {
  return state_->cursor ? state_->cursor->least() : state_->rows.value(state_->begin);
}

std::int64_t Table::last() const {
  return state_->cursor ? state_->cursor->greatest() : state_->rows.value(state_->end - 1);
}

bool Table::next(Outcome& row) {
  State& state = *state_;
  if (state.cursor) {
    if (!state.cursor->next()) return false;
    row.value = state.cursor->value();
    row.ways = state.cursor->ways();
    return true;
  }
  while (state.next < state.end && !state.rows.is_possible(state.next)) ++state.next;
  if (state.next == state.end) return false;
  row.value = state.rows.value(state.next);
  fmpz_get_mpz(row.ways.get_mpz_t(), state.rows.raw_ways(state.next++));
  if (state.divisor != 1) row.ways /= state.divisor;
  return true;
}

void Table::rewind() {
  if (state_->cursor) state_->start_cursor();
  state_->next = state_->begin;
}

}  // namespace cyclodice
