#include "solve/piecewise_polynomial.hpp"

#include <algorithm>

#include "algebra/integers.hpp"

namespace cyclodice::tree {
namespace {

constexpr std::size_t kMostPieces = 200;
constexpr long kMostDegree = 200;

class PieceFinder {
 public:
  std::optional<Pieces> find(const Roll& roll) {
    if (--nodes_left_ < 0) return std::nullopt;
    std::optional<Pieces> found = node(roll).is_linear() ? of_sum(flatten(roll)) : of(node(roll));
    if (found && (found->starts.size() > kMostPieces || found->degree > kMostDegree)) found.reset();
    return found;
  }

 private:
  std::optional<Pieces> of(const Node& root) {
    Pieces pieces;
    if (root.kind == Kind::constant) return Pieces{{root.number}, 0};
    if (root.kind == Kind::faces) {
      if (root.runs.size() > kMostPieces) return std::nullopt;
      for (const FaceRun& run : root.runs) pieces.starts.insert({run.first, run.last + 1});
      return Pieces{std::move(pieces.starts), 1};
    }
    const bool is_rank = root.kind == Kind::kept && root.keep == 1;
    const bool is_division = root.kind == Kind::quotient && root.parts[1].constant();
    if (!is_rank && !is_division && root.kind != Kind::choice && root.kind != Kind::absolute) {
      return std::nullopt;
    }
    for (std::size_t i = 0; i < (is_division ? 1 : root.parts.size()); ++i) {
      const std::optional<Pieces> part = find(root.parts[i]);
      if (!part || (is_rank && root.counts[i] > kMostDegree)) return std::nullopt;
      pieces.degree = is_rank ? pieces.degree + root.counts[i].get_si() * part->degree
                              : std::max(pieces.degree, part->degree);
      for (const Integer& start : part->starts) {
        pieces.starts.insert(is_division ? algebra::floor_ratio(start, *root.parts[1].constant())
                                         : start);
        if (root.kind == Kind::absolute) pieces.starts.insert({0, -start});
      }
    }
    return pieces;
  }

  // A run of faces is (x^first - x^(last + 1)) / (1 - x), so the breaks of dice add up.
  std::optional<Pieces> of_sum(const LinearForm& form) {
    Pieces sum{{form.constant}, 0};
    for (const Term& term : form.terms) {
      const bool is_die = node(term.roll).kind == Kind::faces;
      const bool is_alone = form.terms.size() == 1 && term.count == 1;
      if (abs(term.factor) != 1 || term.count > kMostDegree || !(is_die || is_alone)) return {};
      const std::optional<Pieces> part = find(term.roll);
      if (!part) return std::nullopt;
      const int turn = term.factor < 0 && is_die ? 1 : 0;
      for (long copy = 0; copy < term.count; ++copy) {
        std::set<Integer> starts;
        for (const Integer& a : sum.starts) {
          for (const Integer& b : part->starts) starts.insert(a + term.factor * b + turn);
        }
        if (starts.size() > kMostPieces) return std::nullopt;
        sum = {std::move(starts), sum.degree + part->degree};
      }
    }
    return sum;
  }

  int nodes_left_ = 100;
};

// The sum of `count` values of a polynomial, from enough of the first ones to determine it.
Rational newton_sum(std::vector<Rational> values, const Integer& count) {
  Rational sum = 0;
  Integer binomial = 1;
  for (long order = 0; !values.empty(); ++order) {
    binomial = binomial * (count - order) / (order + 1);
    sum += values[0] * binomial;
    for (std::size_t i = 0; i + 1 < values.size(); ++i) values[i] = values[i + 1] - values[i];
    values.pop_back();
  }
  return sum;
}

}  // namespace

std::optional<Pieces> polynomial_pieces(const Roll& roll) { return PieceFinder().find(roll); }

algebra::RationalPolynomial piecewise_moments(const Roll& roll, const Pieces& pieces,
                                              std::int64_t length, Evaluator& evaluator) {
  // The chance of a value is a difference, which at the start of a piece spans two polynomials.
  std::set<Integer> starts = pieces.starts;
  for (const Integer& start : pieces.starts) starts.insert(start + 1);
  std::vector<Rational> moments(static_cast<std::size_t>(length));
  for (auto start = starts.begin(), end = std::next(start); end != starts.end(); start = end++) {
    const Integer count = *end - *start;
    std::vector<Rational> terms;
    for (long i = 0; i < count && i < pieces.degree + length; ++i) {
      terms.emplace_back(evaluator.at_most(roll, *start + i) -
                         evaluator.at_most(roll, *start + i - 1));
    }
    for (std::size_t order = 0; order < moments.size(); ++order) {
      evaluator.budget().check_interrupt();
      moments[order] += newton_sum(terms, count);
      for (std::size_t i = 0; i < terms.size(); ++i) terms[i] *= ratio(*start + i, order + 1);
    }
  }
  return algebra::RationalPolynomial(moments);
}

}  // namespace cyclodice::tree
