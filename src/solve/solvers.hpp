// Answers questions about rolls, each by the method that suits it, and remembers what it has worked
// out for the parts. One is made for each public call. Its methods are spread over several files.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "finite/ways_table.hpp"
#include "roll/linear_form.hpp"
#include "unbounded/generating_function.hpp"

namespace cyclodice::tree {

struct Possibility {
  Integer value;
  Rational chance;
};

class Evaluator {
 public:
  explicit Evaluator(const Context& context) : budget_(context) {}
  const support::Budget& budget() const { return budget_; }

  // expand.cpp

  /// The table of a roll whose bounds are finite.
  finite::WaysTable table(const Roll& roll) { return clamped(roll, range(roll)); }
  /// The table of the roll with values beyond `window` moved to its ends. Together, the window and
  /// the roll's bounds must be finite. It is exact even where the roll has no rational law.
  finite::WaysTable clamped(const Roll& roll, const Range& window);
  /// The terms of a sum whose bounds are finite.
  std::vector<finite::Dice> dice_of(const LinearForm& form);

  // chance.cpp

  Rational at_most(const Roll& roll, const Integer& value);
  Rational chance_in(const Roll& roll, const Range& interval);

  // moments.cpp

  /// The Taylor series of E[exp(t roll)], and of its logarithm, below t^length.
  algebra::RationalPolynomial moments(const Roll& roll, std::int64_t length);
  algebra::RationalPolynomial cumulants(const Roll& roll, std::int64_t length);
  /// E[(roll - centre)^order].
  Rational moment(const Roll& roll, const Integer& order, const Rational& centre = 0);
  Rational cumulant(const Roll& roll, const Integer& order);

  // laws.cpp

  /// The generating function. Throws LimitError if it is not known to be rational.
  const unbounded::GeneratingFunction& law(const Roll& roll);

  // order.cpp

  Range exact_range(const Roll& roll);
  Integer quantile(const Roll& roll, const Rational& p);
  Integer mode(const Roll& roll);

  /// A clamped table whose rows at the open ends of the roll hold all that lies beyond the others.
  struct Middle {
    finite::WaysTable table;
    Integer ways_below;  ///< Those of the first row if it is such an end, else 0.
    Integer ways_above;
  };
  /// Widens such a table until `suffices` accepts it.
  Middle middle(const Roll& roll, const std::function<bool(const Middle&)>& suffices);

  // parts.cpp

  /// The roll given that it falls in `interval`, weighted by the chance of that, which may be 0.
  Entry part(const Roll& roll, const Range& interval);
  /// Every value of a roll that serves as `role`, such as "an exponent".
  std::vector<Possibility> outcomes(const Roll& roll, const char* role);

 private:
  struct Question {
    Roll roll;
    Range about = {};
  };
  struct SameQuestion {
    std::size_t operator()(const Question& question) const {
      return hashed(hashed(node(question.roll).hash, question.about.least.value_or(0)),
                    question.about.greatest.value_or(0));
    }
    bool operator()(const Question& a, const Question& b) const {
      return a.about == b.about && Alike()(a.roll, b.roll);
    }
  };
  template <class Answer>
  using Memory = std::unordered_map<Question, Answer, SameQuestion, SameQuestion>;

  template <class Answer, class Work>
  const Answer& recall(Memory<Answer>& memory, const Question& question, const Work& work) {
    if (const auto known = memory.find(question); known != memory.end()) return known->second;
    budget_.check_interrupt();
    return memory.emplace(question, work()).first->second;
  }

  // Tables that are right once they are clamped to `window`, which is bounded.
  finite::WaysTable expand(const Roll& roll, const Range& window);
  finite::WaysTable expand_sum(const Roll& roll, const Range& window);
  finite::WaysTable expand_chain(const Roll& roll, const Range& window);
  finite::WaysTable expand_choice(const Node& choice, const Range& window);
  finite::WaysTable expand_restricted(const Node& restricted, const Range& window);
  finite::WaysTable expand_arithmetic(const Node& operation, const Range& window);
  finite::WaysTable expand_quotient(const Roll& roll, const Range& window);
  finite::WaysTable expand_kept(const Roll& roll, const Range& window);
  /// A rolled count or number of sides as a choice among the fixed ones.
  Roll by_cases(const Node& rolled);

  Rational compute_at_most(const Roll& roll, const Integer& value);
  Rational sum_at_most(const Roll& roll, const Integer& value);
  Rational rank_at_most(const Node& kept, const Integer& value);
  Rational read_at_most(const Roll& roll, const Integer& value);

  algebra::RationalPolynomial compute_moments(const Roll& roll, std::int64_t length);
  algebra::RationalPolynomial compute_cumulants(const Roll& roll, std::int64_t length);
  algebra::RationalPolynomial power_moments(const Node& power, std::int64_t length);
  algebra::RationalPolynomial kept_moments(const Roll& roll, std::int64_t length);
  algebra::RationalPolynomial rolled_sides_moments(const Node& rolled, std::int64_t length);
  std::int64_t series_length(const Roll& roll, const Integer& order) const;

  unbounded::GeneratingFunction compute_law(const Roll& roll);
  unbounded::GeneratingFunction sum_law(const Roll& roll);
  unbounded::GeneratingFunction kept_law(const Node& kept);
  /// A pool of like dice that compound on one face, as sums and choices; nothing for other pools.
  std::optional<Roll> level_by_level(const Node& kept);

  Range compute_range(const Roll& roll);

  support::Budget budget_;
  Memory<finite::WaysTable> tables_;
  Memory<Rational> chances_;
  Memory<algebra::RationalPolynomial> moments_;
  Memory<algebra::RationalPolynomial> cumulants_;
  Memory<unbounded::GeneratingFunction> laws_;
  Memory<Range> ranges_;
  std::uint64_t bytes_of_tables_ = 0;
};

/// chance^exponent. Throws LimitError if it would be absurdly long.
Rational chance_to_the(const Rational& chance, const Integer& exponent);

/// Throws the LimitError for a question about `subject` that no exact method answers.
[[noreturn]] void refuse_unbounded(const std::string& subject);

}  // namespace cyclodice::tree
