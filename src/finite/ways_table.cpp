#include "finite/ways_table.hpp"

#include <numeric>
#include <utility>

namespace cyclodice::finite {
namespace {

// A row without ways costs one word, and a listed row one word more than a dense one. The factor
// leans to dense, which the fast methods need.
constexpr std::uint64_t kMostRowsForAnOutcome = 4;

// Divides out the common factor, and returns the sum.
Integer reduce_ways(Polynomial& ways) {
  fmpz* const row = ways.get()->coeffs;
  algebra::FlintInteger common;
  fmpz_set(common.get(), row + ways.degree());
  for (std::int64_t i = 0; i < ways.length() && fmpz_is_one(common.get()) == 0; ++i) {
    fmpz_gcd(common.get(), common.get(), row + i);
  }
  if (fmpz_is_one(common.get()) == 0) {
    _fmpz_vec_scalar_divexact_fmpz(row, row, ways.length(), common.get());
  }
  algebra::FlintInteger total;
  _fmpz_vec_sum(total.get(), row, ways.length());
  return total.value();
}

}  // namespace

WaysTable::WaysTable(std::int64_t least, std::uint64_t stride, Storage rows)
    : least_(least), stride_(stride), rows_(std::make_shared<const Storage>(std::move(rows))) {}

WaysTable::WaysTable(std::int64_t value) : WaysTable(value, 0, Storage{1, Polynomial(1), {}, 1}) {}

template <typename Position>
WaysTable WaysTable::arranged(std::int64_t origin, std::uint64_t stride, Polynomial ways,
                              Position position) {
  fmpz* const given = ways.get()->coeffs;
  std::uint64_t first = 0;
  std::uint64_t gap = 0;
  std::size_t outcomes = 0;
  for (std::int64_t i = 0; i < ways.length(); ++i) {
    if (fmpz_is_zero(given + i) != 0) continue;
    if (outcomes++ == 0) first = position(i);
    if (gap != 1) gap = std::gcd(gap, position(i) - first);
  }
  const auto step = [&](std::int64_t i) { return gap == 0 ? 0 : (position(i) - first) / gap; };
  const std::uint64_t degree = step(ways.degree());
  const bool is_dense = degree < kMostRowsForAnOutcome * outcomes;
  Storage rows{is_dense ? degree + 1 : outcomes, {}, {}, 0};
  if (is_dense && rows.count == outcomes && std::cmp_equal(outcomes, ways.length())) {
    rows.ways = std::move(ways);
  } else {
    algebra::PolynomialBuilder moved(rows.count);
    if (!is_dense) rows.steps.reserve(outcomes);
    for (std::int64_t i = 0; i < ways.length(); ++i) {
      if (fmpz_is_zero(given + i) != 0) continue;
      fmpz_swap(moved[is_dense ? step(i) : rows.steps.size()], given + i);
      if (!is_dense) rows.steps.push_back(step(i));
    }
    rows.ways = moved.finish();
  }
  rows.total = reduce_ways(rows.ways);
  return {advanced(origin, stride * first), stride * gap, std::move(rows)};
}

WaysTable WaysTable::dense(std::int64_t origin, std::uint64_t stride, Polynomial ways) {
  return arranged(origin, stride, std::move(ways), [](std::uint64_t i) { return i; });
}

WaysTable WaysTable::listed(std::vector<std::int64_t> values, Polynomial ways) {
  return arranged(0, 1, std::move(ways), [&](std::size_t i) { return distance(0, values[i]); });
}

WaysTable WaysTable::mirrored(std::int64_t least, std::uint64_t stride, std::size_t rows,
                              Polynomial half, Integer total) {
  // Rows without ways at the middle were trimmed from the polynomial.
  const auto stored = static_cast<std::int64_t>((rows + 1) / 2);
  fmpz_poly_fit_length(half.get(), stored);
  _fmpz_poly_set_length(half.get(), stored);
  return {least, stride, Storage{rows, std::move(half), {}, std::move(total)}};
}

bool WaysTable::is_uniform() const {
  if (!is_dense() || total() != rows()) return false;
  for (std::size_t row = 0; row < rows(); ++row) {
    if (!is_possible(row)) return false;
  }
  return true;
}

bool WaysTable::is_symmetric() const {
  if (std::cmp_less(rows_->ways.length(), rows())) return true;
  for (std::size_t low = 0, high = rows() - 1; low <= high && high > 0; ++low, --high) {
    if (fmpz_equal(raw_ways(low), raw_ways(high)) == 0) return false;
    if (!is_dense() && rows_->steps[low] != degree() - rows_->steps[high]) return false;
  }
  return true;
}

WaysTable WaysTable::placed(std::int64_t least, std::uint64_t stride) const {
  WaysTable result = *this;
  result.least_ = least;
  result.stride_ = is_certain() ? 0 : stride;
  return result;
}

std::uint64_t WaysTable::bytes() const {
  constexpr std::uint64_t kOverheadOfALongNumber = 48;
  std::uint64_t bytes = 8 * (rows_->steps.size() + rows_->ways.length());
  if (total() <= COEFF_MAX) return bytes;
  for (std::int64_t row = 0; row < rows_->ways.length(); ++row) {
    const fmpz* ways = raw_ways(row);
    if (COEFF_IS_MPZ(*ways)) bytes += 8 * fmpz_size(ways) + kOverheadOfALongNumber;
  }
  return bytes;
}

bool operator==(const WaysTable& a, const WaysTable& b) {
  if (a.least() != b.least() || a.greatest() != b.greatest() || a.total() != b.total()) {
    return false;
  }
  if (a.rows_ == b.rows_) return true;
  for (std::size_t i = 0, j = 0; i < a.rows(); ++i, ++j) {
    while (!a.is_possible(i)) ++i;
    while (!b.is_possible(j)) ++j;
    if (a.value(i) != b.value(j) || fmpz_equal(a.raw_ways(i), b.raw_ways(j)) == 0) return false;
  }
  return true;
}

}  // namespace cyclodice::finite
