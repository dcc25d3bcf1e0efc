#include "finite/chains/chain.hpp"

#include <algorithm>
#include <cmath>

#include "algebra/costs.hpp"
#include "algebra/integers.hpp"
#include "algebra/interpolation.hpp"
#include "algebra/products.hpp"
#include "algebra/sizes.hpp"
#include "algebra/sparse_polynomial.hpp"
#include "finite/chains/link_values.hpp"
#include "finite/construction.hpp"
#include "finite/readings.hpp"
#include "finite/sums/sum.hpp"
#include "finite/transform.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {
namespace {

// What is known about a chain before any of it is computed.
struct ChainPlan {
  Integer least = 1;
  Integer greatest = 1;
  Integer bits = 1;            // Of the common denominator.
  std::uint64_t step = 0;      // Divides every outcome.
  std::vector<Integer> rolls;  // The most times that each link is rolled.

  explicit ChainPlan(const std::vector<WaysTable>& links) {
    for (const WaysTable& link : links) {
      rolls.push_back(greatest);
      bits += algebra::bits_of_power(link.total(), greatest);
      const Integer fewest = least;
      least = (link.least() < 0 ? greatest : fewest) * link.least();
      greatest = (link.greatest() < 0 ? fewest : greatest) * link.greatest();
      // Refuses a chain of very many links before these numbers grow long.
      if (algebra::bits_of(greatest) > 128) support::checked_outcome(greatest);
    }
    step = to_uint64(gcd(to_integer(links.back().least()), to_integer(links.back().stride())));
  }

  Integer rows() const { return (greatest - least) / step + 1; }

  algebra::Interpolation shape() const {
    return {to_uint64(rows()), to_int64(least / step), to_uint64(rows()), to_uint64(bits)};
  }
};

// An upper bound on the outcomes of the sums for all the counts together, or `cap` if that is less.
Integer outcomes_by_counts(const WaysTable& count, const WaysTable& die, const Integer& cap) {
  return std::min<Integer>(cap, count.rows() * most_sums(die, for_gmp(count.greatest())));
}

bool interpolation_suits(const std::vector<WaysTable>& links, const ChainPlan& plan,
                         const Budget& budget) {
  if (plan.rows() > support::kMostRows || algebra::bits_of(plan.bits) > 32) return false;
  // No link may leave most of its range empty.
  Integer outcomes = 1;
  double multiplications = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    outcomes = std::min<Integer>(outcomes * most_sums(links[i], plan.rolls[i]), plan.rows());
    if (i + 1 < links.size()) multiplications += LinkValues::multiplications(links[i]);
  }
  if (plan.rows() > 8 * outcomes) return false;
  const algebra::Interpolation shape = plan.shape();
  const double by_primes = algebra::cost::shared(
      shape.nanoseconds(multiplications + 0.75 * std::log2(links.back().rows())), budget);
  const double rows = plan.rows().get_d();
  const double by_halving = 4 * algebra::cost::of_product(rows, plan.bits.get_d());
  const double by_counts =
      links.size() > 2 ? by_halving
                       : static_cast<double>(links.front().rows()) *
                             (5000 + 6 * rows * algebra::cost::of_pass(plan.bits.get_d() / 64));
  const bool others_fit =
      support::fits_memory(algebra::bytes_of_product(plan.rows(), plan.bits), budget);
  return by_primes <
         std::min(by_halving, by_counts) * (others_fit ? 1 : algebra::cost::kWorthOfMemory);
}

WaysTable roll_that_many(const WaysTable& count, const WaysTable& die, const Budget& budget) {
  if (count.is_certain()) return sum({{die, for_gmp(count.least())}}, budget);
  if (die.is_certain()) return affine(count, for_gmp(die.least()), 0, budget);
  const ChainPlan plan({count, die});
  const Integer outcomes = outcomes_by_counts(count, die, plan.rows());
  algebra::require_table(outcomes, plan.bits, budget);
  support::checked_outcome(plan.least);
  support::checked_outcome(plan.greatest);
  if (interpolation_suits({count, die}, plan, budget)) {
    return chain_by_interpolation({count, die}, budget);
  }
  const bool few_counts = count.rows() <= 16 || !count.is_dense();
  return few_counts || plan.rows() > 8 * outcomes ? chain_by_counts(count, die, budget)
                                                  : chain_by_composition(count, die, budget);
}

}  // namespace

WaysTable chain_by_interpolation(const std::vector<WaysTable>& links, const Budget& budget) {
  const ChainPlan plan(links);
  const std::int64_t least = support::checked_outcome(plan.least);
  support::checked_outcome(plan.greatest);
  const auto evaluate = [&](const algebra::Fourier& fourier, Residue* values,
                            std::vector<Residue>&) {
    const algebra::PrimeField field = fourier.field();
    // The last link is a polynomial in x, whose powers may wrap around.
    const WaysTable& last = links.back();
    std::fill_n(values, fourier.size(), 0);
    for (std::size_t row = 0; row < last.rows(); ++row) {
      const auto power = static_cast<std::uint64_t>(__int128_t{last.value(row)} / plan.step);
      Residue& value = values[power & (fourier.size() - 1)];
      value = field.add(value, field.from_integer(last.raw_ways(row)));
    }
    fourier.evaluate(values, last.least() < 0 ? fourier.size() : last.greatest() / plan.step + 1);
    // Each link's values are kept times a denominator, which the link before it clears.
    Residue denominator = field.from_integer(FlintInteger(last.total()).get());
    for (std::size_t i = links.size() - 1; i-- > 0;) {
      const LinkValues link(links[i], field, denominator);
      link.apply({values, fourier.size()}, budget);
      denominator = link.denominator();
    }
  };
  return WaysTable::dense(least, plan.step, algebra::interpolate(plan.shape(), evaluate, budget));
}

WaysTable chain_by_composition(const WaysTable& count, const WaysTable& die, const Budget& budget) {
  const ChainPlan plan({count, die});
  support::require_memory(
      5 * algebra::bytes_of(outcomes_by_counts(count, die, plan.rows()), plan.bits), budget);
  // With k dice the powers of the base start at k * low, which keeps the base a polynomial.
  const Integer low = for_gmp(std::min<std::int64_t>(die.least(), 0));
  const Terms base = terms_of(die, to_int64(low), plan.step);
  const auto most = static_cast<std::uint64_t>(count.greatest());
  const auto coefficient = [&](std::uint64_t k) {
    return algebra::monomial(
        to_uint64(-low / plan.step * (most - k)),
        ways_equal(count, for_gmp(k)) * algebra::raised(die.total(), most - k));
  };
  return table_of(substitute(most + 1, coefficient, base, budget),
                  support::checked_outcome(low * most), plan.step);
}

WaysTable chain_by_counts(const WaysTable& count, const WaysTable& die, const Budget& budget) {
  // A few sums at a time are mixed into the result so far, which then stands for their weight.
  std::vector<WeightedTable> choices;
  Integer weight = 0;
  std::size_t rows = 0;
  for (std::size_t row = 0; row < count.rows(); ++row) {
    if (!count.is_possible(row)) continue;
    choices.push_back({sum({{die, for_gmp(count.value(row))}}, budget), count.ways(row)});
    weight += count.ways(row);
    rows += choices.back().table.rows();
    if (rows > 3 * choices.front().table.rows() + 1024) {
      choices = {{mixture(choices, budget), weight}};
      rows = choices.front().table.rows();
    }
  }
  return mixture(choices, budget);
}

WaysTable chain(const std::vector<WaysTable>& links, const Budget& budget) {
  const auto is_zero = [](const WaysTable& link) { return link.is_certain() && link.least() == 0; };
  if (std::any_of(links.begin(), links.end(), is_zero)) return WaysTable(0);
  if (links.size() > 2) {
    const ChainPlan plan(links);
    // The greatest count alone gives at least about this many rows, so refuse before any link.
    algebra::require_table(plan.rolls.back() * (links.back().rows() - 1) / 2, plan.bits, budget);
    if (links.front().is_certain()) {
      return sum(
          {{chain({links.begin() + 1, links.end()}, budget), for_gmp(links.front().least())}},
          budget);
    }
    if (interpolation_suits(links, plan, budget)) return chain_by_interpolation(links, budget);
  }
  WaysTable result = links.front();
  for (std::size_t i = 1; i < links.size(); ++i) result = roll_that_many(result, links[i], budget);
  return result;
}

}  // namespace cyclodice::finite
