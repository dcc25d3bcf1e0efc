#include "solve/roll_polynomial.hpp"

#include <algorithm>
#include <numeric>

#include "solve/listing.hpp"

namespace cyclodice::solve {
namespace {

std::uint64_t stride_of(const Runs& runs) {
  Integer stride = 0;
  for (const auto& run : runs) {
    if (run.last != run.first) return 1;
    stride = gcd(stride, run.first - runs.front().first);
  }
  return to_uint64(stride);
}

algebra::IrreducibleFactors factor_runs(const Runs& runs, std::uint64_t unit,
                                        const Budget& budget) {
  const std::uint64_t stride = stride_of(runs);
  if (stride == 0) return {};
  const Integer span = runs.back().last - runs.front().first;
  const bool equally_likely = std::all_of(runs.begin(), runs.end(), [&](const auto& run) {
    return run.multiplicity == runs.front().multiplicity;
  });
  const Integer length = span / stride + 1;
  if (equally_likely && count_faces(runs) == length * runs.front().multiplicity) {
    return algebra::factor_progression(to_uint64(length), stride / unit);
  }
  const std::size_t bytes = mpz_sizeinbase(count_faces(runs).get_mpz_t(), 256);
  budget.require((span / unit + 1) * (8 * bytes + 64), "factorising this roll's polynomial");
  algebra::Polynomial polynomial;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    for (Integer value = run->first; value <= run->last; ++value) {
      const Integer power = (value - runs.front().first) / unit;
      polynomial.set_coefficient(to_int64(power), run->multiplicity);
    }
  }
  return algebra::factor_polynomial(std::move(polynomial), budget);
}

Runs runs_of_table(const Roll& roll, const Budget& budget) {
  if (!Solvers(budget.context()).order.exact_range(roll).is_bounded()) {
    throw LimitError(
        "this roll has no greatest or no least value, so it is no polynomial; "
        "explode(x, depth) gives a finite roll");
  }
  Listing table(roll, 0, budget.context());
  Runs runs;
  Integer bytes = 0;
  for (Outcome row; table.next(row);) {
    bytes += 256 + mpz_sizeinbase(row.ways.get_mpz_t(), 256);
    budget.require(bytes, "factorising this roll's polynomial");
    runs.push_back({for_gmp(row.value), for_gmp(row.value), row.ways});
  }
  return runs;
}

}  // namespace

RollPolynomial::RollPolynomial(const PlainSum& sum)
    : least_(sum.constant), greatest_(sum.constant) {
  add({{{0, 0, 1}}, 1});
  for (const FairDice& dice : sum.dice) add(dice);
}

RollPolynomial::RollPolynomial(const Roll& roll, const Budget& budget) {
  if (const auto sum = as_plain_sum(roll)) {
    *this = RollPolynomial(*sum);
  } else {
    add({runs_of_table(roll, budget), 1});
  }
}

void RollPolynomial::add(FairDice dice) {
  least_ += dice.faces.front().first * dice.count;
  greatest_ += dice.faces.back().last * dice.count;
  if (!fits_int64(least_) || !fits_int64(greatest_) || !fits_int64(greatest_ - least_)) {
    throw LimitError("this roll's outcomes, or the gaps between them, don't fit in 64 bits");
  }
  powers_.push_back(std::move(dice));
}

std::uint64_t RollPolynomial::stride() const {
  std::uint64_t stride = 0;
  for (const auto& power : powers_) stride = std::gcd(stride, stride_of(power.faces));
  return stride;
}

algebra::IrreducibleFactors RollPolynomial::factors(std::uint64_t unit,
                                                    const Budget& budget) const {
  algebra::IrreducibleFactors product;
  for (const auto& power : powers_) {
    product.multiply(factor_runs(power.faces, unit, budget), power.count);
  }
  return product;
}

}  // namespace cyclodice::solve
