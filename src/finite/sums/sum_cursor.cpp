#include "finite/sums/sum_cursor.hpp"

#include "algebra/sizes.hpp"

namespace cyclodice::finite {

SumCursor::SumCursor(const std::vector<Dice>& terms, const Budget& budget) : plan_(terms) {
  if (plan_.dice.empty() || plan_.is_sparse() || !is_best_streamed(plan_, budget)) {
    table_ = sum(terms, budget);
    rows_ = table_.rows();
    total_ = table_.total();
    return;
  }
  const std::vector<algebra::SparsePower> factors = plan_.factors();
  rows_ = to_uint64(plan_.rows);
  // Whoever prints a row needs a few more numbers of this size.
  const Integer numbers = algebra::Recurrence::numbers_held(factors, rows_) + 32;
  support::require_memory(plan_.bytes_of_dice + algebra::bytes_of(numbers, plan_.bits), budget);
  support::require_bits(plan_.bits);
  recurrence_.emplace(factors, rows_);
  total_ = plan_.total();
}

bool SumCursor::next() {
  while (next_row_ < rows_) {
    const std::uint64_t row = next_row_++;
    const fmpz* const found = recurrence_ ? recurrence_->next() : table_.raw_ways(row);
    if (fmpz_is_zero(found) != 0) continue;
    fmpz_get_mpz(ways_.get_mpz_t(), found);
    value_ = recurrence_ ? advanced(least(), plan_.step * row) : table_.value(row);
    return true;
  }
  return false;
}

}  // namespace cyclodice::finite
