// Moments, from the Taylor series of the generating function at x = 1, written in t = log x. In
// that variable its coefficients are the moments over k!, and those of its logarithm are the
// cumulants: a sum adds the logarithms, a rolled count composes them, and nothing is expanded.
#include <algorithm>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/readings.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "solve/solvers.hpp"
#include "solve/piecewise_polynomial.hpp"
#include "support/limits.hpp"
#include "unbounded/coefficients.hpp"

namespace cyclodice::tree {
namespace {

using algebra::factorial;
using algebra::RationalPolynomial;

// From this order on, one moment of a narrow roll is cheaper from its table than from a series.
constexpr long kHighOrder = 64;

bool is_cheaper_from_table(const Roll& roll, const Integer& order) {
  return order >= kHighOrder && range(roll).spans_at_most(4096);
}

// The pieces of a roll whose table would be long.
std::optional<Pieces> pieces_if_wide(const Roll& roll) {
  const std::vector<Roll>& parts = node(roll).parts;
  const auto is_narrow = [](const Roll& part) { return range(part).spans_at_most(100'000); };
  if (std::all_of(parts.begin(), parts.end(), is_narrow)) return std::nullopt;
  return polynomial_pieces(roll);
}

bool adds_cumulants(Kind kind) {
  return kind == Kind::constant || kind == Kind::sum || kind == Kind::scaled ||
         kind == Kind::repeat;
}

RationalPolynomial linear_series(const Rational& slope) {
  return RationalPolynomial(slope).shifted(1);
}

RationalPolynomial series_exp(const RationalPolynomial& series, std::int64_t length) {
  RationalPolynomial result;
  fmpq_poly_exp_series(result.get(), series.get(), length);
  return result;
}

RationalPolynomial series_log(const RationalPolynomial& series, std::int64_t length,
                              const support::Budget& budget) {
  const RationalPolynomial slope =
      multiply(series.derivative(), reciprocal(series, budget, length), budget, length - 1);
  RationalPolynomial result;
  fmpq_poly_integral(result.get(), slope.get());
  return result;
}

// outer(inner), where inner(0) is 0. Each step needs one term fewer than the next.
RationalPolynomial series_compose(const RationalPolynomial& outer, const RationalPolynomial& inner,
                                  std::int64_t length, const support::Budget& budget) {
  RationalPolynomial result;
  for (std::int64_t power = outer.degree(); power >= 0; --power) {
    result = multiply(result, inner, budget, length - power) +
             RationalPolynomial(outer.coefficient(power));
  }
  return result;
}

// A run of faces is a geometric sum: (exp((last + 1) t) - exp(first t)) / (exp(t) - 1).
RationalPolynomial face_moments(const Runs& runs, std::int64_t length,
                                const support::Budget& budget) {
  std::vector<Integer> sums(static_cast<std::size_t>(length) + 1);
  for (const FaceRun& run : runs) {
    budget.check_interrupt();
    Integer start = run.multiplicity;
    Integer end = run.multiplicity;
    for (Integer& sum : sums) {
      sum += end - start;
      start *= run.first;
      end *= run.last + 1;
    }
  }
  const RationalPolynomial top = algebra::exponential_series(sums, count_faces(runs)).shifted(-1);
  const RationalPolynomial bottom = series_exp(linear_series(1), length + 1).shifted(-1);
  return multiply(top, reciprocal(bottom, budget, length), budget, length);
}

RationalPolynomial table_moments(const finite::WaysTable& table, std::int64_t length,
                                 const support::Budget& budget) {
  return algebra::exponential_series(
      finite::power_sums(table, static_cast<std::uint64_t>(length - 1), budget), table.total());
}

}  // namespace

std::int64_t Evaluator::series_length(const Roll& roll, const Integer& order) const {
  constexpr long kBitsOfAnExplosion = 8;
  const Range& ends = range(roll);
  const Integer value_bits =
      ends.is_bounded() ? Integer(algebra::bits_of(ends.magnitude())) : kBitsOfAnExplosion;
  const Integer bits = order * (value_bits + 2 * algebra::bits_of(order));
  const Integer bytes = algebra::bytes_of(order + 1, bits) * 32;
  const std::string what =
      "a moment of order " + (order.fits_slong_p() ? order.get_str() : "over 10^18");
  budget_.require(bytes, what, "ask for a lower order");
  support::require_memory(bytes, budget_, what);  // This also counts the program itself.
  return order.get_si() + 1;
}

Rational Evaluator::moment(const Roll& roll, const Integer& order, const Rational& centre) {
  if (order == 0) return 1;
  if (!is_cheaper_from_table(roll, order)) {
    const std::int64_t length = series_length(roll, order);
    const RationalPolynomial about_centre =
        centre == 0 ? moments(roll, length)
                    : series_exp(cumulants(roll, length) - linear_series(centre), length);
    return about_centre.coefficient(length - 1) * factorial(order.get_ui());
  }
  const Integer& least = *range(roll).least;
  const finite::WaysTable rows = table(roll - least);
  const Range distances =
      range(roll) * centre.get_den() + Range{-centre.get_num(), -centre.get_num()};
  const Integer widest = std::max(distances.magnitude(), centre.get_den());
  // Powers of -1, 0 and 1 depend only on whether the order is even.
  if (widest > 1) support::require_length(algebra::bits_of_power(widest, order), "this moment");
  const unsigned long exponent = widest > 1 ? order.get_ui() : 2 + (order % 2 == 0 ? 0 : 1);
  Integer sum = 0;
  rows.for_each([&](std::int64_t value, const Integer& ways) {
    budget_.check_interrupt();
    sum += ways * algebra::raised(*distances.least + value * centre.get_den(), exponent);
  });
  return ratio(sum, rows.total() * algebra::raised(centre.get_den(), exponent));
}

Rational Evaluator::cumulant(const Roll& roll, const Integer& order) {
  if (order == 0) return 0;
  const std::int64_t length = series_length(roll, order);
  return cumulants(roll, length).coefficient(length - 1) * factorial(order.get_ui());
}

RationalPolynomial Evaluator::moments(const Roll& roll, std::int64_t length) {
  return recall(moments_, {roll, {length}}, [&] {
    RationalPolynomial series = compute_moments(roll, length);
    support::require_length(series.bits(), "a moment of this roll");
    return series;
  });
}

RationalPolynomial Evaluator::cumulants(const Roll& roll, std::int64_t length) {
  return recall(cumulants_, {roll, {length}}, [&] { return compute_cumulants(roll, length); });
}

RationalPolynomial Evaluator::compute_cumulants(const Roll& roll, std::int64_t length) {
  const Node& root = node(roll);
  if (!adds_cumulants(root.kind)) return series_log(moments(roll, length), length, budget_);
  if (root.kind == Kind::repeat && !root.is_linear()) {
    return series_compose(cumulants(root.parts[0], length), cumulants(root.parts[1], length),
                          length, budget_);
  }
  const LinearForm form = flatten(roll, false);
  RationalPolynomial total = linear_series(form.constant);
  for (const Term& term : form.terms) {
    total = total + cumulants(term.roll, length).rescaled(term.factor) * term.count;
  }
  return total;
}

RationalPolynomial Evaluator::compute_moments(const Roll& roll, std::int64_t length) {
  const Node& root = node(roll);
  if (adds_cumulants(root.kind)) return series_exp(cumulants(roll, length), length);
  if (const auto pieces = root.kind == Kind::choice ? std::nullopt : pieces_if_wide(roll)) {
    return piecewise_moments(roll, *pieces, length, *this);
  }
  switch (root.kind) {
    case Kind::faces: return face_moments(root.runs, length, budget_);
    case Kind::stand_in: return moments(root.parts[0], length);
    case Kind::power: return power_moments(root, length);
    case Kind::kept: return kept_moments(roll, length);
    case Kind::rolled_sides: return rolled_sides_moments(root, length);
    case Kind::within: {
      const Rational chance = chance_in(root.parts[0], root.interval);
      return series_exp(linear_series(1), length) * chance + RationalPolynomial(1 - chance);
    }
    case Kind::choice: {
      RationalPolynomial total;
      for (std::size_t i = 0; i < root.parts.size(); ++i) {
        total = total + moments(root.parts[i], length) * root.chances[i];
      }
      return total;
    }
    case Kind::product: {
      const RationalPolynomial a = moments(root.parts[0], length);
      const RationalPolynomial b = moments(root.parts[1], length);
      std::vector<Rational> terms;
      for (std::int64_t k = 0; k < length; ++k) {
        terms.emplace_back(a.coefficient(k) * b.coefficient(k) * factorial(terms.size()));
      }
      return RationalPolynomial(terms);
    }
    default: break;
  }
  return root.range.is_bounded() ? table_moments(table(roll), length, budget_)
                                 : unbounded::moments(law(roll), length, budget_);
}

RationalPolynomial Evaluator::power_moments(const Node& power, std::int64_t length) {
  const Node& inner = node(power.parts[0]);
  const bool is_even = power.number % 2 == 0;
  const Roll& base = is_even && inner.kind == Kind::absolute ? inner.parts[0] : power.parts[0];
  const Integer highest = power.number * (length - 1);
  std::optional<RationalPolynomial> all;
  if (!is_cheaper_from_table(base, highest)) all = moments(base, series_length(base, highest));
  std::vector<Rational> terms(static_cast<std::size_t>(length));
  for (std::size_t k = terms.size(); k-- > 0;) {
    const Integer order = power.number * k;
    terms[k] =
        all ? all->coefficient(order.get_si()) * factorial(order.get_ui()) : moment(base, order);
    terms[k] /= factorial(k);
  }
  return RationalPolynomial(terms);
}

RationalPolynomial Evaluator::kept_moments(const Roll& roll, std::int64_t length) {
  const Node& pool = node(roll);
  const bool is_mean = length == 2;
  std::vector<Copies> dice;
  bool stay_in_range = true;
  for (std::size_t i = 0; i < pool.parts.size(); ++i) {
    dice.push_back({pool.parts[i], pool.counts[i]});
    stay_in_range = stay_in_range && pool.range.contains(range(pool.parts[i]) * pool.keep);
  }
  // The ranks depend on each other, but their means still add up.
  const auto mean_by_ranks = [&] {
    Rational mean = 0;
    for (Integer rank = 0; rank < pool.keep; ++rank) {
      mean += moment(kept(dice, pool.skip + rank, 1), 1);
    }
    return RationalPolynomial(1) + linear_series(mean);
  };
  if (pool.range.is_bounded()) {
    if (is_mean && pool.keep > 1 && pieces_if_wide(kept(dice, pool.skip, 1)))
      return mean_by_ranks();
    // Dice that reach far beyond what is kept are better clamped first.
    const bool has_narrow_dice = std::all_of(dice.begin(), dice.end(), [&](const Copies& copies) {
      return range(copies.roll).spans_at_most(1'000'000);
    });
    if (!is_mean || !(stay_in_range || has_narrow_dice)) {
      return table_moments(table(roll), length, budget_);
    }
    std::vector<finite::Dice> tables;
    tables.reserve(dice.size());
    Integer bits = 0;
    for (const Copies& copies : dice) {
      tables.push_back({table(copies.roll), copies.count});
      bits += algebra::bits_of_power(tables.back().die.total(), copies.count);
    }
    support::require_length(bits, "the mean of this pool");
    const Rational mean = finite::kept_mean(tables, {pool.skip, pool.keep}, budget_);
    return RationalPolynomial(1) + linear_series(mean);
  }
  if (const std::optional<Roll> levels = level_by_level(pool)) return moments(*levels, length);
  if (!is_mean || pool.keep == 1) return unbounded::moments(law(roll), length, budget_);
  return mean_by_ranks();
}

// The k-th moment of dice with n sides is a polynomial of degree k in n. So a few small dice give
// it, by Newton's forward differences, and the moments of n give its mean.
RationalPolynomial Evaluator::rolled_sides_moments(const Node& rolled, std::int64_t length) {
  if (range(rolled.parts[1]).spans_at_most(length)) return moments(by_cases(rolled), length);
  std::vector<RationalPolynomial> differences;
  for (std::int64_t sides = 1; sides <= length; ++sides) {
    differences.push_back(moments(repeated(rolled.parts[0], uniform(1, sides)), length));
  }
  const RationalPolynomial sides = moments(rolled.parts[1], length);
  RationalPolynomial total;
  RationalPolynomial binomial(1);  // C(n - 1, order), as a polynomial in n.
  for (std::int64_t order = 0; order < length; ++order) {
    Rational mean = 0;
    for (std::int64_t k = 0; k <= order; ++k) {
      mean += binomial.coefficient(k) * sides.coefficient(k) * factorial(k);
    }
    total = total + differences[0] * mean;
    for (std::size_t i = 0; i + 1 < differences.size(); ++i) {
      differences[i] = differences[i + 1] - differences[i];
    }
    differences.pop_back();
    binomial = binomial.shifted(1) * ratio(1, order + 1) - binomial;
    budget_.check_interrupt();
  }
  return total;
}

}  // namespace cyclodice::tree
