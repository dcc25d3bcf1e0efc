// What is known about a sum before any of it is computed.
#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "finite/sums/sum.hpp"
#include "support/limits.hpp"

namespace cyclodice::finite {
namespace {

// Orders dice whatever their shifts, by stride first.
bool shape_precedes(const WaysTable& a, const WaysTable& b) {
  const auto key = [](const WaysTable& die) {
    return std::tuple(die.stride(), die.degree(), die.rows());
  };
  if (key(a) != key(b)) return key(a) < key(b);
  if (a.raw_ways(0) == b.raw_ways(0)) return false;  // They share their rows.
  for (std::size_t row = 0; row < a.rows(); ++row) {
    if (a.steps(row) != b.steps(row)) return a.steps(row) < b.steps(row);
    if (const int order = fmpz_cmp(a.raw_ways(row), b.raw_ways(row)); order != 0) return order < 0;
  }
  return false;
}

Terms mirror_terms(Terms terms) {
  std::reverse(terms.begin(), terms.end());
  const std::uint64_t top = terms.front().power;
  for (algebra::Term& term : terms) term.power = top - term.power;
  return terms;
}

}  // namespace

SumPlan::SumPlan(const std::vector<Dice>& terms) {
  Integer low = 0;
  Integer high = 0;
  std::map<WaysTable, Integer, decltype(&shape_precedes)> counts(shape_precedes);
  for (const auto& [die, count] : terms) {
    low += count * die.least();
    high += count * die.greatest();
    if (count == 0 || die.is_certain()) continue;
    counts[die] += count;
    bytes_of_dice += die.bytes();
  }
  Integer spread = 0;
  for (const auto& [die, count] : counts) {
    dice.push_back({die, count});
    step = std::gcd(step, die.stride());
    spread += count * die.degree() * die.stride();
    rows = spread / step + 1;
    most_outcomes = std::min<Integer>(rows, most_outcomes * most_sums(die, count));
    bits += algebra::bits_of_power(die.total(), count);
    symmetric = symmetric && die.is_symmetric();
  }
  support::require_rows(most_outcomes);
  least = support::checked_outcome(low);
  greatest = support::checked_outcome(high);
}

std::uint64_t SumPlan::rows_to_compute() const {
  return symmetric ? (to_uint64(rows) + 1) / 2 : to_uint64(rows);
}

Integer SumPlan::total() const {
  Integer product = 1;
  for (const auto& [die, count] : dice) product *= algebra::raised(die.total(), to_uint64(count));
  return product;
}

std::vector<algebra::SparsePower> SumPlan::factors(bool from_greatest) const {
  std::vector<algebra::SparsePower> result;
  std::map<std::uint64_t, Integer> binomials;
  for (const auto& [die, count] : dice) {
    const std::uint64_t gap = die.stride() / step;
    if (die.rows() > 2 && die.is_uniform()) {
      binomials[gap * die.rows()] += count;
      binomials[gap] -= count;
      continue;
    }
    Terms faces = terms_of(die, die.least(), step);
    if (from_greatest) faces = mirror_terms(std::move(faces));
    // Times 1 - x^gap, each run of equally likely faces leaves only its ends.
    Terms ends = faces;
    add_multiple(ends, faces, gap, FlintInteger(-1));
    const std::size_t handicap = dice.size() == 1 ? 2 : 1;  // A single power is half the work.
    const bool by_runs = handicap * (ends.size() + 1) < faces.size();
    if (by_runs) binomials[gap] -= count;
    result.push_back({std::move(by_runs ? ends : faces), count});
  }
  for (const auto& [power, exponent] : binomials) {
    if (exponent != 0) result.push_back(algebra::binomial_factor(power, exponent));
  }
  return result;
}

}  // namespace cyclodice::finite
