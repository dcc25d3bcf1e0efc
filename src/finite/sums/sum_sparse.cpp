// Sums whose outcomes lie far apart, such as 100d{0, 1, 1000000000000} or 1000000*d6 + d6.
#include <map>

#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "finite/sums/sum.hpp"
#include "support/limits.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {
namespace {

// Miller's recurrence, turned around: each finished term adds its share to the terms that it
// leads to, so only powers that can occur are ever visited.
Terms sparse_power(const Terms& base, std::uint64_t exponent, std::uint64_t most_terms,
                   const Budget& budget) {
  const std::uint64_t top = base.back().power * exponent;
  const fmpz* const constant = base.front().ways.get();
  std::map<std::uint64_t, FlintInteger> pending;
  fmpz_pow_ui(pending[0].get(), constant, exponent);
  Terms result;
  FlintInteger factor;
  support::Pace pace(budget, "adding dice", most_terms);
  while (!pending.empty()) {
    auto node = pending.extract(pending.begin());
    const std::uint64_t power = node.key();
    fmpz* const ways = node.mapped().get();
    if (fmpz_is_zero(ways) != 0) continue;
    if (power > 0) {
      fmpz_mul_ui(factor.get(), constant, power);
      fmpz_divexact(ways, ways, factor.get());
    }
    for (std::size_t i = 1; i < base.size() && base[i].power <= top - power; ++i) {
      fmpz_set_ui(factor.get(), base[i].power * exponent);
      fmpz_sub_ui(factor.get(), factor.get(), power);
      fmpz_mul(factor.get(), factor.get(), base[i].ways.get());
      fmpz_addmul(pending[power + base[i].power].get(), ways, factor.get());
      pace.at(result.size(), fmpz_size(ways) + 100);
    }
    result.push_back({power, std::move(node.mapped())});
  }
  return result;
}

// The sum of dense dice of one stride, as a polynomial in x^step.
Terms dense_part(std::vector<Dice> dice, std::uint64_t step, const Budget& budget) {
  for (Dice& term : dice) term.die = term.die.placed(0, 1);
  Terms terms = terms_of(sum(dice, budget), 0, 1);
  for (algebra::Term& term : terms) term.power *= step;
  return terms;
}

}  // namespace

WaysTable sum_sparsely(const SumPlan& plan, const Budget& budget) {
  support::require_memory(
      2 * algebra::bytes_of(plan.most_outcomes, plan.bits) + 48 * plan.most_outcomes, budget);
  support::require_bits(plan.bits);
  Terms product = algebra::monomial(0, 1);
  // Dense dice of one stride have a dense sum in that stride.
  std::map<std::uint64_t, std::vector<Dice>> dense_by_gap;
  std::vector<Dice> sparse;
  for (const Dice& term : plan.dice) {
    (term.die.is_dense() ? dense_by_gap[term.die.stride() / plan.step] : sparse).push_back(term);
  }
  for (auto& [gap, dice] : dense_by_gap) {
    product = multiply(product, dense_part(std::move(dice), gap, budget), budget);
  }
  for (const auto& [die, count] : sparse) {
    Terms part = terms_of(die, die.least(), plan.step);
    if (count == 2) {
      part = multiply(part, part, budget);
    } else if (count > 2) {
      part = sparse_power(part, to_uint64(count), to_uint64(most_sums(die, count)), budget);
    }
    product = product.size() == 1 ? std::move(part) : multiply(product, part, budget);
  }
  return table_of(std::move(product), plan.least, plan.step);
}

}  // namespace cyclodice::finite
