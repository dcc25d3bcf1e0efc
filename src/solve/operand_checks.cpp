#include "solve/operand_checks.hpp"

#include <string>

#include "solve/solvers.hpp"

namespace cyclodice::tree {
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
  const Range exact = Evaluator(context).exact_range(roll);
  if (exact.is_at_least(least)) return;
  throw InputError(std::string(rule) + ", but this one " + offence(roll, exact.least, "least"));
}

void require_condition(const Roll& roll, const Context& context) {
  const Range truth{0, 1};
  if (truth.contains(range(roll))) return;
  const Range exact = Evaluator(context).exact_range(roll);
  if (truth.contains(exact)) return;
  throw InputError("a condition must be 0 or 1, but this one " +
                   (exact.is_at_most(1) ? offence(roll, exact.least, "least")
                                        : offence(roll, exact.greatest, "greatest")) +
                   "; compare it with something, as in 3d6 >= 10");
}

bool is_possible(const Roll& condition, const Context& context) {
  if (node(condition).is_tight) return range(condition).greatest == 1;
  return Evaluator(context).exact_range(condition).greatest == 1;
}

}  // namespace cyclodice::tree
