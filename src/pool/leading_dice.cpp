// The highest or lowest few dice of a group whose count has no greatest value.
//
// Let G be the generating function of the count, and go through the faces from the kept end. The
// chance that the first faces show exactly c1, c2, ... times, m in all, is the product of the
// p^c / c! times the m-th derivative of G at the chance of the faces that are left.
#include <algorithm>

#include "algebra/integers.hpp"
#include "pool/fixed_counts.hpp"

namespace cyclodice::tree {
namespace {

using algebra::RationalPolynomial;

// polynomial(x + t), below t^length.
RationalPolynomial around(RationalPolynomial polynomial, const Rational& x, std::int64_t length) {
  std::vector<Rational> terms;
  for (std::int64_t k = 0; k < length && !polynomial.is_zero(); ++k) {
    terms.push_back(polynomial.at(x));
    polynomial = polynomial.derivative() * ratio(1, for_gmp(k + 1));
  }
  return RationalPolynomial(terms);
}

// The first `length` derivatives of `series` at x.
std::vector<Rational> derivatives(const unbounded::RationalSeries& series, const Rational& x,
                                  std::int64_t length, const support::Budget& budget) {
  RationalPolynomial bottom(1);
  for (const unbounded::DenominatorFactor& factor : series.denominator) {
    const RationalPolynomial base = around(factor.base, x, length);
    bottom =
        multiply(bottom, power(base, for_gmp(factor.exponent), budget, length), budget, length);
  }
  const RationalPolynomial taylor = multiply(around(series.numerator, x, length),
                                             reciprocal(bottom, budget, length), budget, length);
  std::vector<Rational> result(static_cast<std::size_t>(length));
  for (std::int64_t k = 0; k < length; ++k) {
    result[k] = taylor.coefficient(k) * algebra::factorial(k);
  }
  return result;
}

struct PartialCase {
  Arrangement dealt;  // Its chance is that of these counts of the faces so far.
  std::size_t dice = 0;
  Rational product = 1;  // Of the p^c / c!.
};

}  // namespace

std::vector<Arrangement> leading_dice(const DiceGroup& group, const Integer& wanted, bool highest,
                                      Solvers& solvers) {
  if (wanted == 0) return {Arrangement()};
  const support::Budget& budget = solvers.budget;
  std::vector<solve::Possibility> faces =
      outcomes(group.die.value, "keeping from dice that have both a count and faces", solvers);
  if (highest) std::reverse(faces.begin(), faces.end());
  require_cases(wanted * 20);  // The chances grow longer with each die.
  const std::size_t limit = to_uint64(wanted);
  require_cases(algebra::binomial(limit + faces.size(), std::min(limit, faces.size())));

  const unbounded::PlacedSeries counts =
      separated(solvers.generating_functions.of(group.count), 0, budget).up;
  const unbounded::RationalSeries generating = on_grid(counts, 0, 1, budget);
  std::vector<Arrangement> complete;
  std::vector<PartialCase> open(1);
  Rational left = 1;
  for (const solve::Possibility& face : faces) {
    left -= face.chance;
    const std::vector<Rational> at_left = derivatives(generating, left, to_int64(wanted), budget);
    const PoolDie die{face.value, group.die.fresh};
    std::vector<PartialCase> next;
    for (PartialCase& partial : open) {
      budget.check_interrupt();
      Rational product = partial.product;
      for (std::size_t shown = 0; partial.dice + shown < limit; ++shown) {
        PartialCase longer{partial.dealt, partial.dice + shown, product};
        longer.dealt.chance = product * at_left[longer.dice];
        partial.dealt.chance -= longer.dealt.chance;
        if (shown > 0) longer.dealt.ranked.push_back({die, shown});
        product *= face.chance / (shown + 1);
        if (longer.dealt.chance != 0) next.push_back(std::move(longer));
      }
      // In all that remains, this face fills the wanted ranks.
      partial.dealt.ranked.push_back({die, limit - partial.dice});
      if (partial.dealt.chance != 0) complete.push_back(std::move(partial.dealt));
    }
    open = std::move(next);
  }
  for (PartialCase& partial : open) complete.push_back(std::move(partial.dealt));
  return complete;
}

}  // namespace cyclodice::tree
