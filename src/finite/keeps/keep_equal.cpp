// Methods for pools of equal dice. They fix the faces at the edges of the kept ranks; the kept dice
// between those faces are then an ordinary sum of shorter dice.

#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/sums/sum.hpp"
#include "support/limits.hpp"
#include "support/pace.hpp"

namespace cyclodice::finite {
namespace {

// The ways for m dice each to show the edge face or one beyond it, with at most `dropped` of them
// beyond it, for m = dropped + 1, dropped + 2, and so on.
class EdgeWays {
 public:
  EdgeWays(const Integer& edge, const Integer& beyond, std::uint64_t dropped)
      : edge_(edge),
        either_(edge + beyond),
        ways_(algebra::raised(either_, dropped)),
        spoilt_(algebra::raised(beyond, dropped + 1)),
        dropped_(dropped) {}

  const Integer& next() {
    // One more die spoils the rolls that had exactly `dropped` beyond, if it falls beyond too.
    ways_ *= either_;
    ways_ -= spoilt_;
    ++kept_;
    spoilt_ *= edge_;
    spoilt_ *= dropped_ + kept_;
    mpz_divexact_ui(spoilt_.get_mpz_t(), spoilt_.get_mpz_t(), kept_);
    return ways_;
  }

  // Entry i is for i + 1 kept dice at the edge.
  std::vector<Integer> take(std::uint64_t count) {
    std::vector<Integer> all(count);
    for (Integer& ways : all) ways = next();
    return all;
  }

 private:
  Integer edge_;
  Integer either_;
  Integer ways_;
  Integer spoilt_;
  std::uint64_t dropped_;
  std::uint64_t kept_ = 0;
};

// The faces from `begin` to before `end`, measured from the face `origin`.
Terms faces_between(const Terms& faces, std::size_t begin, std::size_t end, std::uint64_t origin) {
  Terms between;
  for (std::size_t i = begin; i < end; ++i)
    between.push_back({faces[i].power - origin, faces[i].ways});
  return between;
}

// Calls visit(index, ways of that face, ways of all lower faces), from the lowest face up.
template <typename Visit>
void for_each_edge(const KeepPlan& plan, const Budget& budget, Visit visit) {
  const Terms& faces = plan.groups.front().faces;
  Integer lower = 0;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    budget.report({"ranking dice", static_cast<double>(i) / static_cast<double>(faces.size())});
    const Integer ways = faces[i].ways.value();
    visit(i, ways, lower);
    lower += ways;
  }
}

// The ways of `count` dice with these faces, not reduced.
Terms unreduced_power(const Terms& faces, std::uint64_t count, const Budget& budget) {
  if (faces.empty()) return {};
  Integer ways = 0;
  for (const algebra::Term& face : faces) ways += face.ways.value();
  // Centred on zero, the sum fits in a signed word whenever its spread fits in an unsigned one.
  const std::int64_t origin = -static_cast<std::int64_t>(faces.back().power / 2);
  const WaysTable table = sum({{table_of(faces, origin, 1), for_gmp(count)}}, budget);
  Terms result;
  add_multiple(result, terms_of(table, support::checked_outcome(to_integer(origin) * count), 1), 0,
               FlintInteger(algebra::raised(ways, count) / table.total()));
  return result;
}

}  // namespace

// With a dice above the lowest kept face v, and d faces above v, those dice make
// (x (1 - x^d) / (1 - x))^a. The numerators have few terms, and Horner's rule in x / (1 - x), which
// is a running sum, serves all the faces together.
Terms keep_highest_fair(const KeepPlan& plan, const Budget& budget) {
  const std::uint64_t sides = plan.faces.size();
  const std::uint64_t keep = plan.keep;
  const std::uint64_t length = keep * (sides - 1) + 1;
  support::require_rows(to_integer(keep) * (sides - 1) + 1);
  support::require_memory(
      algebra::bytes_of(length + 2 * sides, plan.bits + keep + 64) + 32 * length + 160 * sides,
      budget);
  std::vector<EdgeWays> edges;
  edges.reserve(sides);
  support::Pace pace(budget, "ranking dice", keep);
  for (std::uint64_t face = 0; face < sides; ++face) {
    edges.emplace_back(1, for_gmp(face), plan.below);
    pace.at(0, 20 * algebra::words_of(plan.bits));
  }
  // Row i + high holds the power i, so that multiplying by x moves nothing.
  algebra::PolynomialBuilder rows(length + keep);
  FlintInteger term;
  const std::uint64_t count = plan.groups.front().count;
  for (std::uint64_t high = keep; high-- > 0;) {
    for (std::uint64_t row = high + 2; row < length; ++row) {
      fmpz_add(rows[row], rows[row], rows[row - 1]);
    }
    const Integer choices = algebra::binomial(count, high);
    for (std::uint64_t face = 0; face < sides; ++face) {
      const Integer& edge = edges[face].next();
      const std::uint64_t higher = sides - 1 - face;
      if (higher == 0 && high > 0) continue;
      term = FlintInteger(choices * edge);
      const auto place = [&](std::uint64_t j) {
        const std::uint64_t row = keep * face + j * higher + high;
        if (row < length) (j % 2 == 0 ? fmpz_add : fmpz_sub)(rows[row], rows[row], term.get());
      };
      for (std::uint64_t j = 0; 2 * j <= high; ++j) {
        place(j);
        if (2 * j < high) place(high - j);
        fmpz_mul_ui(term.get(), term.get(), high - j);
        fmpz_divexact_ui(term.get(), term.get(), j + 1);
      }
      pace.at(keep - 1 - high, 4 * keep * algebra::words_of(plan.bits));
    }
  }
  return terms_of(rows.finish());
}

Terms keep_highest_equal(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(4, budget);
  const KeepPlan::LikeDice& group = plan.groups.front();
  Terms result;
  for_each_edge(plan, budget, [&](std::size_t i, const Integer& ways, const Integer& lower) {
    const std::vector<Integer> edge = EdgeWays(ways, lower, plan.below).take(plan.keep);
    const auto coefficient = [&](std::uint64_t high) {
      return algebra::monomial(0,
                               algebra::binomial(group.count, high) * edge[plan.keep - 1 - high]);
    };
    const Terms higher = faces_between(group.faces, i + 1, group.faces.size(), plan.faces[i]);
    add_multiple(result, substitute(plan.keep, coefficient, higher, budget),
                 plan.keep * plan.faces[i], FlintInteger(1));
  });
  return result;
}

// The mirror of the argument at keep_highest_mixed(): take the rolls in which fewer than `below`
// dice fall short of a threshold, and drop the rest of the dropped dice as if they showed the face
// just over it, less the same with the face just under it.
Terms drop_lowest_equal(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(4, budget);
  const KeepPlan::LikeDice& group = plan.groups.front();
  support::checked_outcome(to_integer(plan.faces.back() / 2 + 1) * group.count);
  Terms result;
  for_each_edge(plan, budget, [&](std::size_t i, const Integer&, const Integer& lower) {
    const Terms high = faces_between(group.faces, i, group.faces.size(), 0);
    for (std::uint64_t low = 0; low <= (i == 0 ? 0 : plan.below - 1); ++low) {
      const Terms sums = unreduced_power(high, group.count - low, budget);
      const Integer choices = algebra::binomial(group.count, low) * algebra::raised(lower, low);
      // Unsigned powers wrap around, so adding the negated shift subtracts it.
      add_multiple(result, sums, -((plan.below - low) * plan.faces[i]), FlintInteger(choices));
      if (i == 0) continue;
      add_multiple(result, sums, -((plan.below - low) * plan.faces[i - 1]), FlintInteger(-choices));
    }
  });
  return result;
}

Terms keep_middle_equal(const KeepPlan& plan, const Budget& budget) {
  plan.require_tables(5, budget);
  const KeepPlan::LikeDice& group = plan.groups.front();
  const std::uint64_t keep = plan.keep;
  Terms result;
  for_each_edge(plan, budget, [&](std::size_t bottom, const Integer& ways, const Integer& lower) {
    const std::vector<Integer> low_edge = EdgeWays(ways, lower, plan.below).take(plan.above + keep);
    Integer higher = group.total - lower - ways;
    Integer all_alike = 0;
    for (std::uint64_t high = 0; high <= plan.above; ++high) {
      all_alike += algebra::binomial(group.count, high) * algebra::raised(higher, high) *
                   low_edge[plan.above + keep - 1 - high];
      budget.check_interrupt();
    }
    add_multiple(result, algebra::monomial(0, all_alike), keep * plan.faces[bottom],
                 FlintInteger(1));

    for (std::size_t top = bottom + 1; top < plan.faces.size() && keep > 1; ++top) {
      const Integer top_ways = group.faces[top].ways.value();
      higher -= top_ways;
      const std::vector<Integer> high_edge = EdgeWays(top_ways, higher, plan.above).take(keep);
      // With `inner` dice strictly between the two faces, by the number kept at the top one.
      const auto coefficient = [&](std::uint64_t inner) {
        budget.check_interrupt();
        Terms terms;
        const std::uint64_t outer = group.count - inner;
        Integer choices =
            algebra::binomial(group.count, inner) * algebra::binomial(outer, plan.above);
        for (std::uint64_t at_top = 1; inner + at_top < keep; ++at_top) {
          choices *= outer - plan.above - at_top + 1;
          mpz_divexact_ui(choices.get_mpz_t(), choices.get_mpz_t(), plan.above + at_top);
          terms.push_back({at_top * (plan.faces[top] - plan.faces[bottom]),
                           FlintInteger(choices * high_edge[at_top - 1] *
                                        low_edge[keep - inner - at_top - 1])});
        }
        return terms;
      };
      const Terms between = faces_between(group.faces, bottom + 1, top, plan.faces[bottom]);
      add_multiple(result, substitute(between.empty() ? 1 : keep - 1, coefficient, between, budget),
                   keep * plan.faces[bottom], FlintInteger(1));
    }
  });
  return result;
}

}  // namespace cyclodice::finite
