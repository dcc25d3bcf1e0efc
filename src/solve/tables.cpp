// Rolls as tables. A window is handed down through the expression: each part is clamped to the
// values that can still matter inside it, which also makes a part with no greatest value finite.
#include <algorithm>

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/chains/chain.hpp"
#include "finite/construction.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/sums/sum.hpp"
#include "finite/transform.hpp"
#include "roll/builders.hpp"
#include "roll/faces.hpp"
#include "solve/solvers.hpp"
#include "solve/piecewise_polynomial.hpp"
#include "support/limits.hpp"
#include "unbounded/coefficients.hpp"

namespace cyclodice::tree {
namespace {

// A roll this narrow is expanded once, not once for each window that is asked of it.
constexpr long kNarrowSpan = 1024;

finite::WaysTable clamp_table(const finite::WaysTable& table, const Range& window,
                              const support::Budget& budget) {
  const Range own{table.least(), table.greatest()};
  if (window.contains(own)) return table;
  const std::int64_t least = support::checked_outcome(*window.least);
  const std::int64_t greatest = support::checked_outcome(*window.greatest);
  return finite::map(
      table, [&](std::int64_t value) { return std::clamp(value, least, greatest); }, budget);
}

// Where x matters to x + other inside `window`.
Range window_beside(const Range& window, const Range& other) { return window + other * -1; }

// Where x matters to factor * x inside `window`.
Range window_under(const Range& window, const Integer& factor) {
  Range inner = window * sgn(factor);
  if (inner.least) inner.least = algebra::floor_ratio(*inner.least, abs(factor));
  if (inner.greatest) inner.greatest = algebra::ceil_ratio(*inner.greatest, abs(factor));
  return inner;
}

bool can_clamp(const Roll& roll, const Range& window) {
  return intersection(range(roll), window).is_bounded();
}

Range around_zero(const Integer& reach) { return {-reach, reach}; }

// A bounded chain as one count after another: (d4)d{3d6} is d4, 3, d6.
std::vector<Roll> links_of(const Roll& chain) {
  constexpr std::size_t kMostLinks = 2048;
  std::vector<Roll> links;
  std::vector<Roll> later{node(chain).parts[1], node(chain).parts[0]};
  while (!later.empty()) {
    const Roll next = std::move(later.back());
    later.pop_back();
    const std::vector<Roll>& parts = node(next).parts;
    if (node(next).kind == Kind::repeat && links.size() + later.size() < kMostLinks &&
        (later.empty() || range(parts[1]).is_at_least(0))) {
      later.insert(later.end(), parts.rbegin(), parts.rend());
    } else {
      links.push_back(next);
    }
  }
  return links;
}

finite::WaysTable table_of_chances(const std::vector<Possibility>& rows,
                                   const support::Budget& budget) {
  std::vector<finite::WeightedTable> choices;
  choices.reserve(rows.size());
  for (const Possibility& row : rows) {
    choices.push_back({finite::WaysTable(support::checked_outcome(row.value)), row.chance});
  }
  return finite::mixture(choices, budget);
}

}  // namespace

finite::WaysTable Evaluator::clamped(const Roll& roll, const Range& window) {
  const Range& own = range(roll);
  if (window.is_above(own)) return finite::WaysTable(support::checked_outcome(*window.least));
  if (own.is_above(window)) return finite::WaysTable(support::checked_outcome(*window.greatest));
  const Question question{roll, intersection(own, window)};
  const Range& narrowed = question.about;
  if (narrowed.is_single()) return finite::WaysTable(support::checked_outcome(*narrowed.least));
  return recall(tables_, question, [&] {
    if (node(roll).is_tight) {
      support::checked_outcome(*narrowed.least);
      support::checked_outcome(*narrowed.greatest);
    }
    const bool is_narrow = narrowed != own && own.spans_at_most(kNarrowSpan);
    finite::WaysTable result =
        clamp_table(is_narrow ? table(roll) : expand(roll, narrowed), narrowed, budget_);
    bytes_of_tables_ += result.bytes();
    budget_.require(bytes_of_tables_, "holding the parts of this table", support::kWithoutTable);
    return result;
  });
}

finite::WaysTable Evaluator::expand(const Roll& roll, const Range& window) {
  require_few_dice(roll);
  const Node& root = node(roll);
  if (!root.range.is_bounded() && root.has_simple_tails && root.kind != Kind::choice) {
    return unbounded::clamped(law(roll), *window.least, *window.greatest, budget_);
  }
  switch (root.kind) {
    case Kind::faces: return to_table(root.runs, window, budget_);
    case Kind::sum:
    case Kind::scaled: return expand_sum(roll, window);
    case Kind::repeat:
      return root.is_linear() ? expand_sum(roll, window) : expand_chain(roll, window);
    case Kind::rolled_sides: return clamped(by_cases(root), window);
    case Kind::choice:
    case Kind::within: return expand_choice(root, window);
    case Kind::restricted: return expand_restricted(root, window);
    case Kind::quotient: return expand_quotient(roll, window);
    case Kind::kept: return expand_kept(roll, window);
    case Kind::stand_in: return clamped(root.parts[0], window);
    default: return expand_arithmetic(root, window);
  }
}

std::vector<finite::Dice> Evaluator::dice_of(const LinearForm& form) {
  std::vector<finite::Dice> dice;
  dice.reserve(form.terms.size() + 1);
  for (const Term& term : form.terms) {
    dice.push_back({finite::affine(table(term.roll), term.factor, 0, budget_), term.count});
  }
  if (form.constant != 0)
    dice.push_back({finite::WaysTable(support::checked_outcome(form.constant))});
  return dice;
}

finite::WaysTable Evaluator::expand_sum(const Roll& roll, const Range& window) {
  LinearForm form = flatten(roll);
  if (window == range(roll)) return finite::sum(dice_of(form), budget_);

  // Many exploding dice are cheaper as one series than as a power of a long clamped table.
  std::vector<Term>& terms = form.terms;
  const auto simple = std::partition(terms.begin(), terms.end(), [](const Term& term) {
    return range(term.roll).is_bounded() || !node(term.roll).has_simple_tails;
  });
  if (simple != terms.end()) {
    const Roll together = to_roll({simple, terms.end()});
    terms.erase(simple, terms.end());
    terms.push_back({together, 1, 1});
  }

  std::vector<Range> after(terms.size() + 1, {0, 0});
  for (std::size_t i = terms.size(); i-- > 0;) {
    after[i] = after[i + 1] + range(terms[i].roll) * Integer(terms[i].factor * terms[i].count);
  }
  std::vector<Range> windows;
  Range before{form.constant, form.constant};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Range one = range(terms[i].roll) * terms[i].factor;
    const Range others = before + one * Integer(terms[i].count - 1) + after[i + 1];
    windows.push_back(window_under(window_beside(window, others), terms[i].factor));
    if (!can_clamp(terms[i].roll, windows.back())) {
      return unbounded::clamped(law(roll), *window.least, *window.greatest, budget_);
    }
    before = before + one * terms[i].count;
  }
  std::vector<finite::Dice> dice{{finite::WaysTable(support::checked_outcome(form.constant))}};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const finite::WaysTable die = clamped(terms[i].roll, windows[i]);
    dice.push_back({finite::affine(die, terms[i].factor, 0, budget_), terms[i].count});
  }
  return finite::sum(dice, budget_);
}

finite::WaysTable Evaluator::expand_chain(const Roll& roll, const Range& window) {
  const Roll& count = node(roll).parts[0];
  const Roll& each = node(roll).parts[1];
  if (range(count).is_bounded() && range(each).is_bounded()) {
    if (window != range(roll)) {
      // One whole table serves every window, so it is better unless clamping saves a lot.
      constexpr long kLeastSaving = 4;
      if (!range(each).is_at_least(1)) return table(roll);
      const Range counts{0, std::min(*range(count).greatest,
                                     algebra::ceil_ratio(*window.greatest, *range(each).least))};
      const Range faces{1, std::min(*range(each).greatest, *window.greatest)};
      if (kLeastSaving * *counts.greatest * *faces.greatest > *range(roll).greatest) {
        return table(roll);
      }
      return finite::chain({clamped(count, counts), clamped(each, faces)}, budget_);
    }
    std::vector<finite::WaysTable> links;
    for (const Roll& link : links_of(roll)) links.push_back(table(link));
    return finite::chain(links, budget_);
  }
  if (range(count).is_bounded()) return clamped(by_cases(node(roll)), window);
  if (!range(each).is_at_least(1)) {
    return unbounded::clamped(law(roll), *window.least, *window.greatest, budget_);
  }
  const Roll enough = weighted_faces(to_runs(clamped(count, {0, window.greatest}), budget_));
  const Roll capped = weighted_faces(to_runs(clamped(each, {1, window.greatest}), budget_));
  return clamped(repeated(enough, capped), window);
}

finite::WaysTable Evaluator::expand_choice(const Node& choice, const Range& window) {
  if (choice.kind == Kind::within) {
    const Rational chance = chance_in(choice.parts[0], choice.interval);
    return table_of_chances({{0, 1 - chance}, {1, chance}}, budget_);
  }
  std::vector<finite::WeightedTable> choices;
  for (std::size_t i = 0; i < choice.parts.size(); ++i) {
    choices.push_back({clamped(choice.parts[i], window), choice.chances[i]});
  }
  return choices.size() == 1 ? choices[0].table : finite::mixture(choices, budget_);
}

finite::WaysTable Evaluator::expand_restricted(const Node& restricted, const Range& window) {
  // Reach just past the cut, to keep what is excluded apart from what is clamped.
  const Range& allowed = restricted.interval;
  const Integer excluded = allowed.least ? Integer(*allowed.least - 1) : *allowed.greatest + 1;
  const finite::WaysTable whole = clamped(restricted.parts[0], hull(window, {excluded, excluded}));
  return to_table(faces_in(to_runs(whole, budget_), restricted.interval), window, budget_);
}

// Products, powers and absolute values: an operand that is far from 0 puts the result far from 0.
finite::WaysTable Evaluator::expand_arithmetic(const Node& operation, const Range& window) {
  Integer reach = window.magnitude();
  if (operation.kind == Kind::product) {
    return finite::product(clamped(operation.parts[0], around_zero(reach)),
                           clamped(operation.parts[1], around_zero(reach)), budget_);
  }
  // An exponent that is too long for a word has a base from -1 to 1, or was refused when built.
  const Integer& given = operation.number;
  const unsigned long exponent = operation.kind == Kind::absolute ? 1
                                 : given.fits_uint_p()            ? given.get_ui()
                                                                  : 2 + (given % 2 == 0 ? 0 : 1);
  if (mpz_root(reach.get_mpz_t(), reach.get_mpz_t(), exponent) == 0) ++reach;
  const auto apply = [&](std::int64_t value) {
    const Integer result =
        operation.kind == Kind::absolute ? abs(Integer(value)) : algebra::raised(value, exponent);
    return support::checked_outcome(std::clamp(result, *window.least, *window.greatest));
  };
  return finite::map(clamped(operation.parts[0], around_zero(reach)), apply, budget_);
}

finite::WaysTable Evaluator::expand_quotient(const Roll& roll, const Range& window) {
  const Roll& a = node(roll).parts[0];
  const Roll& b = node(roll).parts[1];
  if (range(a).is_bounded() && !range(b).is_single()) {
    return finite::floor_quotient(table(a), clamped(b, around_zero(range(a).magnitude() + 1)),
                                  budget_);
  }
  // Each row from one probability of the dividend, where that is cheap and its table is not.
  constexpr long kLargeDivisor = 1000;
  const bool goes_row_by_row =
      range(b).is_single() && range(b).is_at_least(kLargeDivisor) &&
      (range(a).is_bounded() ? polynomial_pieces(a).has_value() : node(a).has_simple_tails);
  if (range(b).is_bounded() && !goes_row_by_row) {
    const Range dividends = range(b).is_single()
                                ? window * *range(b).least
                                : around_zero((window.magnitude() + 1) * range(b).magnitude());
    return finite::floor_quotient(clamped(a, dividends), table(b), budget_);
  }
  if (!range(b).is_at_least(1)) refuse_unbounded("this quotient of rolls");
  constexpr long kBitsOfARow = 4000;
  algebra::require_table(*window.greatest - *window.least + 1, kBitsOfARow, budget_);
  std::vector<Possibility> rows;
  Rational so_far = 0;
  for (Integer value = *window.least; value <= *window.greatest; ++value) {
    const Rational up_to = value == *window.greatest ? 1 : at_most(roll, value);
    rows.push_back({value, up_to - so_far});
    so_far = up_to;
  }
  return table_of_chances(rows, budget_);
}

finite::WaysTable Evaluator::expand_kept(const Roll& roll, const Range& window) {
  const Node& pool = node(roll);
  Range any_die = range(pool.parts[0]);
  for (const Roll& part : pool.parts) any_die = hull(any_die, range(part));
  const Range each = window_beside(window, any_die * Integer(pool.keep - 1));
  if (!intersection(any_die, each).is_bounded()) {
    return unbounded::clamped(law(roll), *window.least, *window.greatest, budget_);
  }
  std::vector<finite::Dice> dice;
  for (std::size_t i = 0; i < pool.parts.size(); ++i) {
    dice.push_back({clamped(pool.parts[i], each), pool.counts[i]});
  }
  if (dice.size() == 2 && dice[0].count == 1 && dice[1].count == 1) {
    return (pool.skip == 0 ? finite::maximum : finite::minimum)(dice[0].die, dice[1].die, budget_);
  }
  return finite::kept_sum(dice, {pool.skip, pool.keep}, budget_);
}

}  // namespace cyclodice::tree
