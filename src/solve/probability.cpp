// Single probabilities. The question is passed down through the expression for as long as it stays
// a single question, and a table is made only of what is left.
#include <algorithm>
#include <numeric>

#include "algebra/integers.hpp"
#include "finite/readings.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "solve/binomial.hpp"
#include "solve/solvers.hpp"
#include "solve/fair_form.hpp"
#include "solve/streaming.hpp"
#include "unbounded/coefficients.hpp"

namespace cyclodice::tree {
namespace {

// Past this span a table costs more than asking its parts several questions each.
constexpr long kWideSpan = 20'000;
constexpr long kFewValues = 256;

bool is_wide(const Roll& roll) { return !range(roll).spans_at_most(kWideSpan); }

// A product as one multiple of an operand for each value of the other, if one has few values.
std::optional<std::vector<Entry>> multiples(const Node& product, Evaluator& evaluator) {
  for (const std::size_t few : {0, 1}) {
    const Roll& other = product.parts[1 - few];
    if (!range(product.parts[few]).spans_at_most(kFewValues) || !is_wide(other)) continue;
    std::vector<Entry> cases;
    for (const Possibility& factor :
         evaluator.outcomes(with_uses(product.parts[few], {}), "a factor")) {
      cases.push_back({scaled(other, factor.value), factor.chance});
    }
    return cases;
  }
  return std::nullopt;
}

// A few values far apart, as in 1000000*d6 + d6!, or a product with a small die would make the
// sum's series very long. This gives the sum without its constant for each case of such a term
// instead.
std::optional<std::vector<Entry>> simpler_cases(const LinearForm& form, Evaluator& evaluator) {
  constexpr std::size_t kMostTerms = 3;
  const auto is_open = [](const Term& term) { return !range(term.roll).is_bounded(); };
  if (form.terms.size() > kMostTerms ||
      std::none_of(form.terms.begin(), form.terms.end(), is_open)) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < form.terms.size(); ++i) {
    const Term& term = form.terms[i];
    if (term.count != 1) continue;
    std::optional<std::vector<Entry>> cases;
    if (node(term.roll).kind == Kind::product) {
      cases = multiples(node(term.roll), evaluator);
    } else if (abs(term.factor) > kFewValues && range(term.roll).spans_at_most(kFewValues)) {
      cases.emplace();
      for (const Possibility& outcome : evaluator.outcomes(with_uses(term.roll, {}), "a term")) {
        cases->push_back({outcome.value, outcome.chance});
      }
    }
    if (!cases) continue;
    std::vector<Term> terms = form.terms;
    for (Entry& entry : *cases) {
      terms[i].roll = entry.roll;
      entry.roll = to_roll(terms);
    }
    return cases;
  }
  return std::nullopt;
}

// A bounded chain of positive dice, count by count, if `value` leaves only a few counts undecided:
// fewer dice can't pass it, and more always do.
std::optional<Rational> chain_at_most(const Node& chain, const Integer& value,
                                      Evaluator& evaluator) {
  const Roll& count = chain.parts[0];
  const Roll& each = chain.parts[1];
  if (!range(each).is_at_least(1) || !range(each).is_bounded()) return std::nullopt;
  if (is_wide(each) && node(each).kind != Kind::faces) return std::nullopt;
  if (value < 0) return Rational(0);
  const Range undecided{value / *range(each).greatest, value / *range(each).least + 1};
  // Each count of a fair die is a formula, and of any other a table.
  constexpr long kMostFairCounts = 2048;
  const bool is_fair = node(each).kind == Kind::faces && node(each).runs.size() == 1;
  if (!intersection(undecided, range(count))
           .spans_at_most(is_fair ? kMostFairCounts : kFewValues)) {
    return std::nullopt;
  }
  const finite::WaysTable counts = evaluator.clamped(count, undecided);
  Rational total = 0;
  counts.for_each([&](std::int64_t dice, const Integer& ways) {
    total += evaluator.at_most(repeated(Integer(dice), with_uses(each, {})), value) * ways;
  });
  return Rational(total / counts.total());
}

// Whether a bounded sum has a long chain in it, of which only an end matters to `value`.
bool needs_only_an_end_of_a_chain(const LinearForm& form, const Range& ends, const Integer& value) {
  const auto is_long_chain = [](const Term& term) {
    return node(term.roll).kind == Kind::repeat && is_wide(term.roll);
  };
  return (value - *ends.least <= kFewValues || *ends.greatest - value <= kFewValues) &&
         std::any_of(form.terms.begin(), form.terms.end(), is_long_chain);
}

// The greatest integer whose power is at most `value`.
Integer floor_root(const Integer& value, const Integer& exponent) {
  const unsigned long degree = exponent.fits_uint_p() ? exponent.get_ui() : UINT32_MAX;
  Integer root;
  const bool is_exact = mpz_root(root.get_mpz_t(), value.get_mpz_t(), degree) != 0;
  return is_exact || value >= 0 ? root : root - 1;
}

}  // namespace

Rational Evaluator::at_most(const Roll& roll, const Integer& value) {
  if (range(roll).is_at_most(value)) return 1;
  if (range(roll).is_at_least(value + 1)) return 0;
  return recall(chances_, {roll, {{}, value}}, [&] { return compute_at_most(roll, value); });
}

Rational Evaluator::chance_in(const Roll& roll, const Range& interval) {
  if (intersection(interval, range(roll)).is_empty()) return 0;
  if (interval.is_single() && node(roll).is_linear()) {
    const FairForm fair = fair_form(flatten(roll));
    if (fair.rest.empty()) {
      const Integer above = *interval.least - fair.offset;
      if (above % fair.step != 0) return 0;
      return recall(chances_, {roll, interval}, [&] {
        return finite::probability_equal(fair.dice, above / fair.step, budget_);
      });
    }
  }
  const Rational below = interval.least ? at_most(roll, *interval.least - 1) : 0;
  return (interval.greatest ? at_most(roll, *interval.greatest) : 1) - below;
}

Rational Evaluator::compute_at_most(const Roll& roll, const Integer& value) {
  require_few_dice(roll);
  const Node& root = node(roll);
  if (root.is_linear() || root.kind == Kind::scaled) return sum_at_most(roll, value);
  if (root.kind == Kind::faces) {
    return ratio(count_faces(faces_in(root.runs, {{}, value})), count_faces(root.runs));
  }
  if (root.kind == Kind::geometric) return 1 - chance_to_the(root.chances[0], value + 1);
  const Roll& first = root.parts[0];
  switch (root.kind) {
    case Kind::stand_in: return at_most(first, value);
    case Kind::within: return 1 - chance_in(first, root.interval);
    case Kind::absolute: return chance_in(first, {-value, value});
    case Kind::power: return at_most(first, floor_root(value, root.number));
    case Kind::restricted:
      return chance_in(first, intersection(root.interval, {{}, value})) /
             chance_in(first, root.interval);
    case Kind::quotient:
      if (const auto divisor = root.parts[1].constant()) {
        return at_most(first, (value + 1) * *divisor - 1);
      }
      if (!range(root.parts[1]).is_at_least(1) || !is_wide(first)) break;
      return at_most(with_uses(first, {}) - scaled(root.parts[1], value + 1), -1);
    case Kind::product:
      if (const auto cases = multiples(root, *this)) return at_most(choice(*cases), value);
      break;
    case Kind::choice: {
      if (!is_wide(roll) && root.parts.size() > 1) break;
      Rational total = 0;
      for (std::size_t i = 0; i < root.parts.size(); ++i) {
        total += root.chances[i] * at_most(root.parts[i], value);
      }
      return total;
    }
    case Kind::repeat:
    case Kind::rolled_sides:
      if (!root.range.is_bounded() || !is_wide(roll)) break;
      if (root.kind == Kind::repeat) {
        if (range(root.parts[1]).is_at_most(-1)) {
          const Roll mirrored =
              repeated(with_uses(first, {}), scaled(with_uses(root.parts[1], {}), -1));
          return 1 - at_most(mirrored, -value - 1);
        }
        if (const auto chance = chain_at_most(root, value, *this)) return *chance;
      }
      if (!range(root.parts[root.kind == Kind::repeat ? 0 : 1]).spans_at_most(kFewValues)) break;
      return at_most(by_cases(root), value);
    case Kind::kept:
      if (root.keep == 1 && (root.parts.size() == 1 || root.skip == 0 || is_wide(roll))) {
        return rank_at_most(root, value);
      }
      break;
    default: break;
  }
  return read_at_most(roll, value);
}

// From the roll's own table or generating function.
Rational Evaluator::read_at_most(const Roll& roll, const Integer& value) {
  const Node& root = node(roll);
  if (!root.range.is_bounded() && root.has_simple_tails) {
    return unbounded::at_most(law(roll), value, budget_);
  }
  const finite::WaysTable rows = is_wide(roll) ? clamped(roll, {value, value + 1}) : table(roll);
  return ratio(finite::ways_at_most(rows, value), rows.total());
}

Rational Evaluator::sum_at_most(const Roll& roll, const Integer& value) {
  const LinearForm form = flatten(roll);
  const FairForm fair = fair_form(form);
  const auto fair_at_most = [&](const Integer& limit) {
    const Integer steps = algebra::floor_ratio(limit - fair.offset, fair.step);
    return finite::probability_at_most(fair.dice, steps, budget_);
  };
  if (fair.rest.empty()) return fair_at_most(value);

  const Integer limit = value - form.constant;
  if (form.terms.size() == 1 && form.terms[0].count == 1) {
    const Term& term = form.terms[0];
    if (term.factor > 0) return at_most(term.roll, algebra::floor_ratio(limit, term.factor));
    return 1 - at_most(term.roll, algebra::ceil_ratio(limit, term.factor) - 1);
  }
  if (const auto cases = simpler_cases(form, *this)) return at_most(choice(*cases), limit);
  if (!range(roll).is_bounded() || needs_only_an_end_of_a_chain(form, range(roll), value)) {
    return read_at_most(roll, value);
  }

  if (const Term& term = form.terms[0];
      form.terms.size() == 1 && range(term.roll).spans_at_most(1)) {
    // A success count, or another die with two neighbouring values.
    const Rational low = at_most(term.roll, *range(term.roll).least);
    const Integer above = limit - term.count * *(range(term.roll) * term.factor).least;
    return binomial_at_most({term.count, term.factor > 0 ? 1 - low : low},
                            algebra::floor_ratio(above, abs(term.factor)), budget_);
  }

  if (is_wide(roll) && !fair.dice.empty()) {
    const Roll rest = to_roll(fair.rest);
    const bool is_small = range(rest).spans_at_most(kFewValues) ||
                          (fair.rest.size() == 1 && fair.rest[0].count == 1 &&
                           range(fair.rest[0].roll).spans_at_most(kFewValues));
    if (is_small) {
      const finite::WaysTable rows = table(rest);
      Rational total = 0;
      rows.for_each([&](std::int64_t shift, const Integer& ways) {
        total += fair_at_most(value - shift) * ways;
      });
      return total / rows.total();
    }
  }

  if (is_worth_streaming(roll, form)) return streamed_at_most(form, value, *this);

  // One pass over two tables replaces the last and largest product of polynomials.
  std::vector<Term> added;
  std::vector<Term> subtracted;
  for (const Term& term : form.terms) {
    (term.factor > 0 ? added : subtracted).push_back({term.roll, abs(term.factor), term.count});
  }
  const finite::WaysTable left = table(to_roll(added));
  const finite::WaysTable right = table(to_roll(subtracted) + limit);
  return 1 - ratio(finite::compare(left, right, budget_).greater, left.total() * right.total());
}

// The one kept die is at most `value` when no more than `skip` dice are above that.
Rational Evaluator::rank_at_most(const Node& kept, const Integer& value) {
  const Integer size = std::accumulate(kept.counts.begin(), kept.counts.end(), Integer(0));
  if (kept.parts.size() == 1) {
    return binomial_at_most({size, 1 - at_most(kept.parts[0], value)}, kept.skip, budget_);
  }
  // Count whichever is fewer: the dice that may be above, or those that may be left below.
  const bool from_top = 2 * kept.skip < size;
  const Integer most = from_top ? kept.skip : size - kept.skip - 1;
  algebra::RationalPolynomial exactly(1);
  for (std::size_t i = 0; i < kept.parts.size(); ++i) {
    const Rational low = at_most(kept.parts[i], value);
    const Trials trials{kept.counts[i], from_top ? 1 - low : low};
    exactly =
        multiply(exactly, binomial_chances(trials, most, budget_), budget_, most.get_si() + 1);
  }
  const Rational few = exactly.at(1);
  return from_top ? few : 1 - few;
}

}  // namespace cyclodice::tree
