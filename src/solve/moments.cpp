#include "solve/moments.hpp"

#include <algorithm>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/readings.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "solve/conditioning.hpp"
#include "solve/piecewise_polynomial.hpp"
#include "support/limits.hpp"
#include "unbounded/coefficients.hpp"

namespace cyclodice::solve {
namespace {

using algebra::factorial;
using algebra::RationalPolynomial;

// From the 64th on, one moment of a narrow roll is cheaper from its table than from a series.
bool is_cheaper_from_table(const Roll& roll, const Integer& order) {
  return order >= 64 && range(roll).spans_at_most(4096);
}

// The breakpoints of a roll whose table would be long.
std::optional<Breakpoints> breakpoints_if_wide(const Roll& roll) {
  const auto is_narrow = [](const Roll& operand) { return range(operand).spans_at_most(100'000); };
  if (std::ranges::all_of(operands(node(roll).kind), is_narrow)) return std::nullopt;
  return find_breakpoints(roll);
}

// The k-th derivative at 0.
Rational derivative(const RationalPolynomial& series, std::int64_t k) {
  return series.coefficient(k) * factorial(k);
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

// How many terms a series of `roll` needs for this order, once the budget allows them.
std::int64_t series_length(const Roll& roll, const Integer& order, const support::Budget& budget) {
  constexpr std::uint64_t kBitsOfAnExplosion = 8;
  const Integer value_bits =
      is_bounded(roll) ? algebra::bits_of(range(roll).magnitude()) : kBitsOfAnExplosion;
  const Integer bits = order * (value_bits + 2 * algebra::bits_of(order));
  const Integer bytes = algebra::bytes_of(order + 1, bits) * 32;
  const std::string what =
      "a moment of order " + (order.fits_slong_p() ? order.get_str() : "over 10^18");
  budget.require(bytes, what, "ask for a lower order");
  support::require_memory(bytes, budget, what);  // This also counts the program itself.
  return order.get_si() + 1;
}

Rational moment_from_table(const Roll& roll, const Integer& order, const Rational& centre,
                           Solvers& solvers) {
  const finite::WaysTable rows = solvers.tables.whole(subtracted(roll, *range(roll).least));
  const Range distances =
      range(roll) * centre.get_den() + Range{-centre.get_num(), -centre.get_num()};
  const Integer widest = std::max(distances.magnitude(), centre.get_den());
  // Powers of -1, 0 and 1 depend only on whether the order is even.
  if (widest > 1) support::require_length(algebra::bits_of_power(widest, order), "this moment");
  const std::uint64_t exponent = widest > 1 ? order.get_ui() : 2 + order.get_ui() % 2;
  Integer sum = 0;
  rows.for_each([&](std::int64_t value, const Integer& ways) {
    solvers.budget.check_interrupt();
    sum += ways * algebra::raised(*distances.least + value * centre.get_den(), exponent);
  });
  return ratio(sum, rows.total() * algebra::raised(centre.get_den(), exponent));
}

// Each rule gives the series of E[exp(t roll)] below t^length.
struct MomentRules {
  const Roll& roll;
  std::int64_t length;
  Solvers& solvers;
  MomentSolver& moments = solvers.moments;
  const support::Budget& budget = solvers.budget;

  RationalPolynomial operator()(const AnyOf<Constant, Sum, Multiple, Repeat> auto&) const {
    return series_exp(moments.log_series(roll, length), length);
  }
  RationalPolynomial operator()(const AnyOf<Quotient, Absolute> auto&) const {
    const std::optional<Breakpoints> breaks = breakpoints_if_wide(roll);
    return breaks ? piecewise_moments(roll, *breaks, length, solvers) : read_off();
  }
  RationalPolynomial operator()(const AnyOf<Geometric, Restricted> auto&) const {
    return read_off();
  }
  RationalPolynomial operator()(const StandIn& name) const { return of(name.roll); }

  // A run of faces is a geometric sum: (exp((last + 1) t) - exp(first t)) / (exp(t) - 1).
  RationalPolynomial operator()(const Die& die) const {
    std::vector<Integer> sums(static_cast<std::size_t>(length) + 1);
    for (const FaceRun& run : die.runs) {
      budget.check_interrupt();
      Integer start = run.multiplicity;
      Integer end = run.multiplicity;
      for (Integer& sum : sums) {
        sum += end - start;
        start *= run.first;
        end *= run.last + 1;
      }
    }
    const RationalPolynomial top = algebra::exponential_series(sums, count_faces(die.runs));
    const RationalPolynomial bottom = series_exp(linear_series(1), length + 1).shifted(-1);
    return multiply(top.shifted(-1), reciprocal(bottom, budget, length), budget, length);
  }

  RationalPolynomial operator()(const Within& test) const {
    const Rational chance = solvers.probability.within(test.roll, test.interval);
    return series_exp(linear_series(1), length) * chance + RationalPolynomial(1 - chance);
  }

  RationalPolynomial operator()(const Choice& choice) const {
    RationalPolynomial total;
    for (const Entry& one : choice.cases) total = total + of(one.roll) * one.weight;
    return total;
  }

  RationalPolynomial operator()(const Product& product) const {
    const RationalPolynomial& a = of(product.left);
    const RationalPolynomial& b = of(product.right);
    std::vector<Rational> terms(static_cast<std::size_t>(length));
    for (std::int64_t k = 0; k < length; ++k) terms[k] = derivative(a, k) * b.coefficient(k);
    return RationalPolynomial(terms);
  }

  RationalPolynomial operator()(const Power& power) const {
    const auto* absolute = power.exponent % 2 == 0 ? as<Absolute>(power.base) : nullptr;
    const Roll& base = absolute != nullptr ? absolute->roll : power.base;
    const Integer highest = power.exponent * (length - 1);
    const RationalPolynomial* all =
        is_cheaper_from_table(base, highest)
            ? nullptr
            : &moments.series(base, series_length(base, highest, budget));
    std::vector<Rational> terms(static_cast<std::size_t>(length));
    for (std::size_t k = terms.size(); k-- > 0;) {
      const Integer order = power.exponent * k;
      terms[k] = all != nullptr ? derivative(*all, order.get_si()) : moments.moment(base, order);
      terms[k] /= factorial(k);
    }
    return RationalPolynomial(terms);
  }

  // The k-th moment of dice with n sides is a polynomial of degree k in n. So a few small dice give
  // it, by Newton's forward differences, and the moments of n give its mean.
  RationalPolynomial operator()(const RolledSides& dice) const {
    if (range(dice.sides).spans_at_most(length)) return of(by_sides(dice, solvers));
    std::vector<RationalPolynomial> differences;
    for (std::int64_t sides = 1; sides <= length; ++sides) {
      differences.push_back(of(repeated(dice.count, fair_die(1, sides))));
    }
    const RationalPolynomial& sides = of(dice.sides);
    RationalPolynomial total;
    RationalPolynomial binomial(1);  // C(n - 1, order), as a polynomial in n.
    for (std::int64_t order = 0; order < length; ++order) {
      Rational mean = 0;
      for (std::int64_t k = 0; k <= order; ++k)
        mean += binomial.coefficient(k) * derivative(sides, k);
      total = total + differences[0] * mean;
      take_differences(differences);
      binomial = binomial.shifted(1) * ratio(1, order + 1) - binomial;
      budget.check_interrupt();
    }
    return total;
  }

  RationalPolynomial operator()(const Kept& pool) const {
    if (const auto breaks = breakpoints_if_wide(roll)) {
      return piecewise_moments(roll, *breaks, length, solvers);
    }
    const bool is_sum_of_means = length == 2 && pool.keep > 1;
    if (!is_bounded(roll)) {
      if (const std::optional<Roll> levels = level_by_level(pool, budget)) return of(*levels);
      return is_sum_of_means ? mean_by_ranks(pool) : read_off();
    }
    if (is_sum_of_means && breakpoints_if_wide(kept(pool.dice, pool.skip, 1)))
      return mean_by_ranks(pool);
    // Dice that reach far beyond what is kept are better clamped first.
    const auto stay_in_range = [&](const Copies& dice) {
      return range(roll).contains(range(dice.roll) * pool.keep);
    };
    const auto are_narrow = [](const Copies& dice) {
      return range(dice.roll).spans_at_most(1'000'000);
    };
    const bool needs_no_clamping =
        std::ranges::all_of(pool.dice, stay_in_range) || std::ranges::all_of(pool.dice, are_narrow);
    return length == 2 && needs_no_clamping ? mean_face_by_face(pool) : read_off();
  }

  // The ranks depend on each other, but their means still add up.
  RationalPolynomial mean_by_ranks(const Kept& pool) const {
    Rational mean = 0;
    for (Integer rank = 0; rank < pool.keep; ++rank) {
      mean += moments.moment(kept(pool.dice, pool.skip + rank, 1), 1);
    }
    return RationalPolynomial(1) + linear_series(mean);
  }

  RationalPolynomial mean_face_by_face(const Kept& pool) const {
    std::vector<finite::Dice> dice;
    Integer bits = 0;
    for (const auto& [die, count] : pool.dice) {
      dice.push_back({solvers.tables.whole(die), count});
      bits += algebra::bits_of_power(dice.back().die.total(), count);
    }
    support::require_length(bits, "the mean of this pool");
    const Rational mean = finite::kept_mean(dice, {pool.skip, pool.keep}, budget);
    return RationalPolynomial(1) + linear_series(mean);
  }

  const RationalPolynomial& of(const Roll& other) const { return moments.series(other, length); }

  // From the roll's own table or generating function.
  RationalPolynomial read_off() const {
    if (!is_bounded(roll))
      return unbounded::moments(solvers.generating_functions.of(roll), length, budget);
    const finite::WaysTable rows = solvers.tables.whole(roll);
    return algebra::exponential_series(finite::power_sums(rows, length - 1, budget), rows.total());
  }
};

}  // namespace

Rational MomentSolver::moment(const Roll& roll, const Integer& order, const Rational& centre) {
  if (order == 0) return 1;
  if (is_cheaper_from_table(roll, order)) return moment_from_table(roll, order, centre, solvers_);
  const std::int64_t length = series_length(roll, order, solvers_.budget);
  if (centre == 0) return derivative(series(roll, length), length - 1);
  return derivative(series_exp(log_series(roll, length) - linear_series(centre), length),
                    length - 1);
}

Rational MomentSolver::cumulant(const Roll& roll, const Integer& order) {
  if (order == 0) return 0;
  const std::int64_t length = series_length(roll, order, solvers_.budget);
  return derivative(log_series(roll, length), length - 1);
}

const RationalPolynomial& MomentSolver::series(const Roll& roll, std::int64_t length) {
  return series_.recall({roll, {0, length - 1}}, solvers_.budget, [&] {
    RationalPolynomial found = std::visit(MomentRules{roll, length, solvers_}, node(roll).kind);
    support::require_length(found.bits(), "a moment of this roll");
    return found;
  });
}

const RationalPolynomial& MomentSolver::log_series(const Roll& roll, std::int64_t length) {
  const support::Budget& budget = solvers_.budget;
  const auto of_sum = [&] {
    const LinearForm form = flatten(roll, false);
    RationalPolynomial total = linear_series(form.constant);
    for (const LinearTerm& term : form.terms) {
      total = total + log_series(term.roll, length).rescaled(term.factor) * term.count;
    }
    return total;
  };
  return log_series_.recall({roll, {0, length - 1}}, budget, [&] {
    return match(
        node(roll).kind, [&](const AnyOf<Constant, Sum, Multiple> auto&) { return of_sum(); },
        [&](const Repeat& chain) {
          if (node(roll).is_linear) return of_sum();
          return series_compose(log_series(chain.count, length), log_series(chain.each, length),
                                length, budget);
        },
        [&](const AnyOf<Die, Geometric, RolledSides, Choice, Within, Restricted, Product, Quotient,
                        Power, Absolute, Kept, StandIn> auto&) {
          return series_log(series(roll, length), length, budget);
        });
  });
}

}  // namespace cyclodice::solve
