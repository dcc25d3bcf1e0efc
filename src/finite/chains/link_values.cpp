#include "finite/chains/link_values.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace cyclodice::finite {
namespace {

// Points are taken a block at a time, so that the multiplications in a loop are independent.
constexpr std::size_t kPointsOfABlock = 256;
using PointBlock = std::array<Residue, kPointsOfABlock>;

}  // namespace

LinkValues::LinkValues(const WaysTable& link, algebra::PrimeField field, Residue denominator)
    : link_(link),
      field_(field),
      unit_(field.power(denominator, link.stride())),
      new_denominator_(field.multiply(field.from_integer(FlintInteger(link.total()).get()),
                                      field.power(denominator, link.greatest()))) {
  if (link.is_uniform()) return;
  Residue scale = field.one();
  std::int64_t previous = link.greatest();
  for (std::size_t row = link.rows(); row-- > 0;) {
    if (!link.is_possible(row)) continue;
    const std::uint64_t gap = distance(link.value(row), previous) / link.stride();
    scale = field.multiply(scale, field.power(unit_, gap));
    steps_.push_back({gap, field.multiply(scale, field.from_integer(link.raw_ways(row)))});
    previous = link.value(row);
  }
}

double LinkValues::multiplications(const WaysTable& link) {
  const auto of_power = [](double exponent) { return 1.5 * std::log2(exponent + 1); };
  const auto rows = static_cast<double>(link.rows());
  const double gap = static_cast<double>(link.degree()) / rows;
  return of_power(static_cast<double>(link.least())) +
         of_power(static_cast<double>(link.stride())) +
         (link.is_uniform() ? 2 * of_power(rows) : rows * (link.is_dense() ? 1.2 : of_power(gap)));
}

void LinkValues::apply(std::span<Residue> values, const Budget& budget) const {
  PointBlock bases;
  PointBlock ratios;
  for (std::size_t begin = 0; begin < values.size(); begin += kPointsOfABlock) {
    budget.check_interrupt();
    const auto block = values.subspan(begin, std::min(kPointsOfABlock, values.size() - begin));
    std::copy(block.begin(), block.end(), ratios.begin());
    if (link_.stride() > 1) {
      std::copy(block.begin(), block.end(), bases.begin());
      field_.multiply_by_powers({ratios.data(), block.size()}, bases.data(), link_.stride() - 1);
    }
    std::copy(block.begin(), block.end(), bases.begin());
    if (steps_.empty()) {
      geometric_sums(block, ratios.data());
    } else {
      horner_sums(block, ratios.data());
    }
    field_.multiply_by_powers(block, bases.data(), link_.least());
  }
}

// With s(n) = r^(n-1) + r^(n-2) u + ... + u^(n-1): s(2n) = s(n) (r^n + u^n), s(n+1) = s(n) u + r^n.
void LinkValues::geometric_sums(std::span<Residue> sums, const Residue* ratios) const {
  const algebra::PrimeField field = field_;
  const Residue unit = unit_;
  const std::uint64_t terms = link_.rows();
  PointBlock powers;
  std::copy_n(ratios, sums.size(), powers.begin());
  std::fill(sums.begin(), sums.end(), field.one());
  Residue unit_power = unit;
  for (int bit = static_cast<int>(std::bit_width(terms)) - 2; bit >= 0; --bit) {
    const bool is_first = terms >> bit < 4;
    const bool is_odd = (terms >> bit) % 2 != 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const Residue factor = field.add(powers[i], unit_power);
      sums[i] = is_first ? factor : field.multiply(sums[i], factor);
    }
    if (bit == 0 && !is_odd) return;
    for (std::size_t i = 0; i < sums.size(); ++i) powers[i] = field.multiply(powers[i], powers[i]);
    unit_power = field.multiply(unit_power, unit_power);
    if (!is_odd) continue;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = field.add(field.multiply(sums[i], unit), powers[i]);
      powers[i] = field.multiply(powers[i], ratios[i]);
    }
    unit_power = field.multiply(unit_power, unit);
  }
}

void LinkValues::horner_sums(std::span<Residue> sums, const Residue* ratios) const {
  const algebra::PrimeField field = field_;
  PointBlock bases;
  std::fill(sums.begin(), sums.end(), 0);
  for (const auto [gap, ways] : steps_) {
    if (gap > 1) {
      std::copy_n(ratios, sums.size(), bases.begin());
      field.multiply_by_powers(sums, bases.data(), gap - 1);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = field.add(field.multiply(sums[i], ratios[i]), ways);
    }
  }
}

}  // namespace cyclodice::finite
