// Rolls as rational generating functions, for those with no greatest or no least value.
#include <algorithm>
#include <array>

#include "roll/builders.hpp"
#include "unbounded/ranked_die.hpp"
#include "solve/solvers.hpp"

namespace cyclodice::tree {

using unbounded::GeneratingFunction;

const GeneratingFunction& Evaluator::law(const Roll& roll) {
  return recall(laws_, {roll}, [&] { return compute_law(roll); });
}

GeneratingFunction Evaluator::compute_law(const Roll& roll) {
  const Node& root = node(roll);
  if (const auto value = roll.constant()) return unbounded::certain(*value);
  require_few_dice(roll);
  if (root.range.is_bounded()) return unbounded::from_table(table(roll), budget_);
  // Goes through the values of the bounded operand of a product or quotient.
  const auto over_values = [&](const Roll& bounded, const Roll& other, const auto& operation) {
    const finite::WaysTable values = table(bounded);
    GeneratingFunction total;
    values.for_each([&](std::int64_t value, const Integer& ways) {
      total =
          mix(total, operation(law(other), value, budget_), ratio(ways, values.total()), budget_);
    });
    return total;
  };
  const std::vector<Roll>& parts = root.parts;
  switch (root.kind) {
    case Kind::geometric: return unbounded::geometric(root.chances[0]);
    case Kind::stand_in: return law(parts[0]);
    case Kind::sum:
    case Kind::scaled: return sum_law(roll);
    case Kind::repeat:
      if (root.is_linear()) return sum_law(roll);
      if (auto total = chain(law(parts[0]), law(parts[1]), budget_)) return std::move(*total);
      refuse_unbounded("the probabilities of dice with faces of both signs that have a count");
    case Kind::choice: {
      GeneratingFunction total;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        total = mix(total, law(parts[i]), root.chances[i], budget_);
      }
      return total;
    }
    case Kind::restricted: {
      const Range& allowed = root.interval;
      const Integer cut = allowed.least ? *allowed.least : *allowed.greatest + 1;
      GeneratingFunction halves = separated(law(parts[0]), cut, budget_);
      (allowed.least ? halves.down : halves.up) = {};
      return mix({}, halves, 1 / chance_in(parts[0], allowed), budget_);
    }
    case Kind::absolute: {
      const GeneratingFunction halves = separated(law(parts[0]), 0, budget_);
      return {overlay(halves.up, halves.down, budget_)};
    }
    case Kind::product:
      if (range(parts[0]).is_bounded()) return over_values(parts[0], parts[1], unbounded::scaled);
      if (range(parts[1]).is_bounded()) return over_values(parts[1], parts[0], unbounded::scaled);
      refuse_unbounded("this question about a product of two rolls");
    case Kind::quotient:
      if (const auto divisor = parts[1].constant()) {
        return floor_quotient(law(parts[0]), *divisor, budget_);
      }
      if (!range(parts[1]).is_bounded())
        refuse_unbounded("this question about a quotient of rolls");
      return over_values(parts[1], parts[0], unbounded::floor_quotient);
    case Kind::kept: return kept_law(root);
    case Kind::rolled_sides: return law(by_cases(root));
    default: refuse_unbounded("this question about a power of a roll");
  }
}

GeneratingFunction Evaluator::sum_law(const Roll& roll) {
  LinearForm form = flatten(roll);
  std::vector<Term>& terms = form.terms;
  const auto open = std::partition(terms.begin(), terms.end(),
                                   [](const Term& term) { return range(term.roll).is_bounded(); });
  // What runs up, what runs down and what runs both ways: only mixing them needs partial fractions.
  std::array<GeneratingFunction, 3> sums{law(to_roll({terms.begin(), open})),
                                         unbounded::certain(form.constant), unbounded::certain(0)};
  for (auto term = open; term != terms.end(); ++term) {
    const GeneratingFunction all = unbounded::repeated(
        unbounded::scaled(law(term->roll), term->factor, budget_), term->count, budget_);
    GeneratingFunction& total = sums[all.down.is_zero() ? 0 : (all.up.is_zero() ? 1 : 2)];
    total = sum(total, all, budget_);
  }
  return sum(sum(sums[0], sums[1], budget_), sums[2], budget_);
}

GeneratingFunction Evaluator::kept_law(const Node& kept) {
  if (kept.keep > 1) {
    if (const std::optional<Roll> levels = level_by_level(kept)) return law(*levels);
    refuse_unbounded("this question about keeping several dice");
  }
  std::vector<unbounded::UnboundedDice> pool;
  for (std::size_t i = 0; i < kept.parts.size(); ++i) {
    pool.push_back({law(kept.parts[i]), kept.counts[i]});
  }
  return ranked(pool, kept.skip, budget_);
}

// Each die is `last` + `face` * (a geometric count), and a die that explodes beats every die that
// doesn't. So if j of n dice explode, they take the j highest ranks, and start afresh as a pool of
// j.
std::optional<Roll> Evaluator::level_by_level(const Node& kept) {
  constexpr long kMostDice = 200;
  if (kept.parts.size() != 1 || kept.counts[0] > kMostDice) return std::nullopt;
  const LinearForm form = flatten(kept.parts[0]);
  std::vector<Term> terms = form.terms;
  const auto streak = std::find_if(terms.begin(), terms.end(), [](const Term& term) {
    return node(term.roll).kind == Kind::geometric && term.count == 1 && term.factor > 0;
  });
  if (streak == terms.end()) return std::nullopt;
  const Integer face = streak->factor;
  const Rational chance = node(streak->roll).chances[0];
  terms.erase(streak);
  const Roll last = to_roll(terms) + form.constant;
  if (!range(last).is_bounded() || *range(last).greatest - *range(last).least > face) {
    return std::nullopt;
  }

  const auto kept_among = [&](long highest) {
    return std::clamp<Integer>(highest - kept.skip, 0, kept.keep);
  };
  std::vector<Roll> pools{0};
  for (long n = 1; n <= kept.counts[0]; ++n) {
    budget_.check_interrupt();
    std::vector<Entry> cases;
    Rational weight = 1;
    for (long j = 0; j < n; ++j) {
      const Roll stopped = tree::kept({{last, n - j}}, std::max<Integer>(kept.skip - j, 0),
                                      kept_among(n) - kept_among(j));
      const Roll& going_on = pools[static_cast<std::size_t>(j)];
      cases.push_back({going_on + Integer(face * kept_among(j)) + stopped, weight});
      weight *= ratio(n - j, j + 1) * chance / (1 - chance);
    }
    const Roll all_explode = geometric(chance_to_the(chance, n));
    pools.push_back(scaled(all_explode, face * kept_among(n)) + choice(cases));
  }
  return pools.back();
}

}  // namespace cyclodice::tree
