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
  for (std::int64_t i = 0; i < ways.length(); ++i) fmpz_add(total.get(), total.get(), row + i);
  return total.value();
}

// Where the outcomes lie, given position(i) for each entry of `ways`.
struct Layout {
  std::uint64_t first = 0;
  std::uint64_t gap = 0;
  std::uint64_t degree = 0;
  std::size_t outcomes = 0;

  template <typename Position>
  Layout(const Polynomial& ways, Position position) {
    for (std::int64_t i = 0; i < ways.length(); ++i) {
      if (fmpz_is_zero(ways.get()->coeffs + i) != 0) continue;
      if (outcomes++ == 0) first = position(i);
      if (gap != 1) gap = std::gcd(gap, position(i) - first);
    }
    if (gap != 0) degree = (position(ways.degree()) - first) / gap;
  }

  // Moves the ways into their rows, and lists the rows' steps unless they are dense.
  template <typename Position>
  Polynomial arrange(Polynomial ways, Position position, std::vector<std::uint64_t>& steps) const {
    const bool dense = degree < kMostRowsForAnOutcome * outcomes;
    const auto count = static_cast<std::int64_t>(dense ? degree + 1 : outcomes);
    if (dense && std::cmp_equal(count, outcomes) && count == ways.length()) return ways;
    Polynomial rows;
    fmpz_poly_fit_length(rows.get(), count);
    _fmpz_poly_set_length(rows.get(), count);
    if (!dense) steps.reserve(outcomes);
    for (std::int64_t i = 0; i < ways.length(); ++i) {
      if (fmpz_is_zero(ways.get()->coeffs + i) != 0) continue;
      const std::uint64_t step = gap == 0 ? 0 : (position(i) - first) / gap;
      fmpz_swap(rows.get()->coeffs + (dense ? step : steps.size()), ways.get()->coeffs + i);
      if (!dense) steps.push_back(step);
    }
    return rows;
  }
};

}  // namespace

WaysTable::WaysTable(std::int64_t least, std::uint64_t stride, Storage rows)
    : least_(least), stride_(stride), rows_(std::make_shared<const Storage>(std::move(rows))) {}

WaysTable::WaysTable(std::int64_t value)
    : WaysTable(value, 0, [] {
        Storage rows{1, {}, {}, 1};
        fmpz_poly_one(rows.ways.get());
        return rows;
      }()) {}

WaysTable WaysTable::dense(std::int64_t origin, std::uint64_t stride, Polynomial ways) {
  const auto position = [](std::int64_t i) { return static_cast<std::uint64_t>(i); };
  const Layout layout(ways, position);
  Storage rows;
  rows.ways = layout.arrange(std::move(ways), position, rows.steps);
  rows.count = rows.ways.length();
  rows.total = reduce_ways(rows.ways);
  const std::uint64_t least = static_cast<std::uint64_t>(origin) + stride * layout.first;
  return {static_cast<std::int64_t>(least), stride * layout.gap, std::move(rows)};
}

WaysTable WaysTable::listed(std::vector<std::int64_t> values, Polynomial ways) {
  const auto position = [&](std::int64_t i) { return static_cast<std::uint64_t>(values[i]); };
  const Layout layout(ways, position);
  Storage rows;
  rows.ways = layout.arrange(std::move(ways), position, rows.steps);
  rows.count = rows.ways.length();
  rows.total = reduce_ways(rows.ways);
  return {static_cast<std::int64_t>(layout.first), layout.gap, std::move(rows)};
}

WaysTable WaysTable::mirrored(std::int64_t least, std::uint64_t stride, std::size_t rows,
                              Polynomial half, Integer total) {
  // Storage without ways at the middle were trimmed from the polynomial.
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
