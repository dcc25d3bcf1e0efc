#include "finite/sums/sum_cursor.hpp"

#include <optional>

#include "algebra/sizes.hpp"
#include "finite/sums/sum.hpp"
#include "finite/sums/sum_methods.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {

struct SumCursor::State {
  explicit State(const std::vector<Dice>& terms) : plan(terms) {}

  SumPlan plan;
  std::optional<algebra::Recurrence> recurrence;
  WaysTable table;  // Without a recurrence.
  Integer total;
  std::uint64_t rows = 0;
  std::uint64_t next_row = 0;
  std::int64_t value = 0;
  Integer ways;
};

SumCursor::SumCursor(const std::vector<Dice>& terms, const Budget& budget)
    : state_(std::make_unique<State>(terms)) {
  State& state = *state_;
  const SumPlan& plan = state.plan;
  if (!plan.dice.empty() && !plan.is_sparse() && is_best_streamed(plan, budget)) {
    const std::vector<algebra::SparsePower> factors = plan.factors();
    state.rows = to_uint64(plan.rows);
    // Whoever prints a row needs a few more numbers of this size.
    const Integer numbers = algebra::Recurrence::numbers_held(factors, state.rows) + 32;
    support::require_memory(plan.bytes_of_dice + algebra::bytes_of(numbers, plan.bits), budget);
    support::require_bits(plan.bits);
    state.recurrence.emplace(factors, state.rows);
    state.total = plan.total();
    return;
  }
  state.table = sum(terms, budget);
  state.rows = state.table.rows();
  state.total = state.table.total();
}

SumCursor::SumCursor(SumCursor&&) noexcept = default;
SumCursor& SumCursor::operator=(SumCursor&&) noexcept = default;
SumCursor::~SumCursor() = default;

const Integer& SumCursor::total() const { return state_->total; }
std::int64_t SumCursor::least() const { return state_->plan.least; }
std::int64_t SumCursor::greatest() const { return state_->plan.greatest; }
std::int64_t SumCursor::value() const { return state_->value; }
const Integer& SumCursor::ways() const { return state_->ways; }

bool SumCursor::next() {
  State& state = *state_;
  while (state.next_row < state.rows) {
    const std::uint64_t row = state.next_row++;
    const fmpz* const found =
        state.recurrence ? state.recurrence->next() : state.table.raw_ways(row);
    if (fmpz_is_zero(found) != 0) continue;
    fmpz_get_mpz(state.ways.get_mpz_t(), found);
    const std::uint64_t streamed = static_cast<std::uint64_t>(least()) + state.plan.step * row;
    state.value = state.recurrence ? static_cast<std::int64_t>(streamed) : state.table.value(row);
    return true;
  }
  return false;
}

}  // namespace cyclodice::finite
