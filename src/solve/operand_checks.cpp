#include "solve/operand_checks.hpp"

#include "solve/solvers.hpp"
#include "support/limits.hpp"

namespace cyclodice::solve {
namespace {

// Ends the sentence "..., but this one ".
std::string offence(const Roll& roll, const std::optional<Integer>& value, const char* end) {
  constexpr std::size_t kMostDigitsShown = 30;
  if (!value) return std::string("has no ") + end + " value";
  std::string text = value->get_str();
  if (text.size() > kMostDigitsShown) text = text.substr(0, kMostDigitsShown) + "...";
  return (roll.constant() ? "is " : "can be ") + text;
}

}  // namespace

void require_at_least(const Roll& roll, const Integer& least, std::string_view rule,
                      const Context& context) {
  if (range(roll).is_at_least(least)) return;
  const Range exact = Solvers(context).order.exact_range(roll);
  if (exact.is_at_least(least)) return;
  throw InputError(std::string(rule) + ", but this one " + offence(roll, exact.least, "least"));
}

void require_condition(const Roll& roll, const Context& context) {
  const Range truth{0, 1};
  if (truth.contains(range(roll))) return;
  const Range exact = Solvers(context).order.exact_range(roll);
  if (truth.contains(exact)) return;
  throw InputError("a condition must be 0 or 1, but this one " +
                   (exact.is_at_most(1) ? offence(roll, exact.least, "least")
                                        : offence(roll, exact.greatest, "greatest")) +
                   "; compare it with something, as in 3d6 >= 10");
}

Rational chance_of(const Roll& condition, const Context& context) {
  require_condition(condition, context);
  if (const auto value = condition.constant()) return *value;
  return Solvers(context).moments.moment(condition, 1);
}

bool is_possible(const Roll& condition, const Context& context) {
  if (node(condition).is_tight) return range(condition).greatest == 1;
  return Solvers(context).order.exact_range(condition).greatest == 1;
}

void require_few_dice(const Roll& roll) {
  // A sum has its own methods, and its own estimates.
  if (node(roll).dice_written <= support::kLongestNumber || node(roll).is_linear) return;
  support::require_length(Integer(node(roll).dice_written), "an exact probability here");
}

void refuse_unbounded(const std::string& subject) {
  throw LimitError("no exact method is known for " + subject +
                   " with no greatest or no least value; limit the explosions with "
                   "explode(x, depth), as in explode(d6, 10)");
}

}  // namespace cyclodice::solve
