// Operators, lets and queries.
#include "notation/generator.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace oracle {
namespace {

Number to_the(const Number& base, std::int64_t exponent) {
  if (exponent < 0 && base == 0) throw Meaningless{};
  if (std::abs(exponent) > 8) throw Undecided{};
  Number result = 1;
  for (std::int64_t i = 0; i < std::abs(exponent); ++i) result *= base;
  return exponent < 0 ? Number(1 / result) : result;
}

Number rounded_down(const Number& number) {
  const Number towards_zero(mpz_class(number.get_num() / number.get_den()));
  return towards_zero > number ? Number(towards_zero - 1) : towards_zero;
}

/// Whatever meets a roll must be whole.
Number beside_roll(bool is_roll, const Number& number) {
  return is_roll ? for_gmp(whole(number)) : number;
}

Number moment_about(const Chances& chances, const Number& centre, std::int64_t order) {
  Number sum;
  for (const auto& [outcome, chance] : chances) sum += chance * to_the(outcome - centre, order);
  return sum;
}

Number least_reaching(const Chances& chances, const Number& p) {
  Number so_far;
  for (const auto& [outcome, chance] : chances) {
    so_far += chance;
    if (so_far >= p) return outcome;
  }
  throw Undecided{};
}

Number statistic(const std::string& name, const Chances& chances, int k) {
  Number mean = moment_about(chances, 0, 1);
  const auto central = [&](std::int64_t order) { return moment_about(chances, mean, order); };
  if (name == "mean" || (name == "cumulant" && k == 1)) return mean;
  if (name == "var") return central(2);
  if (name == "moment") return moment_about(chances, 0, k);
  if (name == "cumulant" && k == 4) return central(4) - 3 * central(2) * central(2);
  if (name == "cumulant" || name == "central_moment") return central(k);
  if (name == "median") return least_reaching(chances, Number(1, 2));
  if (name == "quantile") return least_reaching(chances, Number(k) / 4);
  const auto less_likely = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(chances.begin(), chances.end(), less_likely)->first;
}

}  // namespace

Term Generator::statement() {
  if (!one_in(5)) return any(between(1, 3));
  Term defined = any(1);
  const std::string opening = "def dmg = " + defined.text + "; ";
  defined.text = "Dmg";
  defined.level = atom;
  names_.push_back({defined, false});
  Term body = any(2);
  body.text.insert(0, opening);
  body.play = [def = defined.play, rest = body.play](World& world) {
    world.enumerate(def);  // a def must have a meaning even if it is not used
    return rest(world);
  };
  return body;
}

Term Generator::any(int depth) {
  if (depth <= 0) return leaf(0);
  switch (between(0, 15)) {
    case 0: return leaf(depth);
    case 1:
    case 2: return dice(depth);
    case 3:
    case 4:
    case 5: return arithmetic(depth);
    case 6: return quotient(depth);
    case 7: return extreme(depth);
    case 8: return condition(depth);
    case 9: return choice(depth);
    case 10:
    case 11: return let(depth, between(1, 2), false);
    case 12: return let(depth, between(1, 2), true);
    case 13: return one_in(3) ? limited_explosion(depth) : from_pools(depth);
    default: return query(depth);
  }
}

Term Generator::leaf(int depth) {
  if (!names_.empty() && !one_in(3)) {
    return names_[static_cast<std::size_t>(between(0, static_cast<int>(names_.size()) - 1))].term;
  }
  if (!one_in(3)) return dice(depth);
  if (one_in(8)) return {"1.5", atom, false, [](World&) { return Number(3, 2); }};
  return literal(between(-1, 4));
}

Term Generator::literal(int value) {
  return {std::to_string(value), value < 0 ? signed_ : atom, false,
          [value](World&) { return Number(value); }};
}

/// Mostly from 0 to 3, to serve as a count.
Term Generator::small(int depth) {
  if (depth > 0 && one_in(4)) return any(depth - 1);
  if (one_in(4))
    return {"d2", atom, true, [](World& w) { return w.draw(normalised({{1, 1}, {2, 1}})); }};
  return fixed(one_in(6) ? 0 : 1, 3);
}

/// A literal, or a roll that a let has already made.
Term Generator::fixed(int least, int greatest) {
  if (!names_.empty() && names_.back().from_let && one_in(4)) return names_.back().term;
  return literal(between(least, greatest));
}

std::string Generator::operand(const Term& term, Level loosest) {
  return term.level < loosest || one_in(12) ? "(" + term.text + ")" : term.text;
}

Term Generator::arithmetic(int depth) {
  const char sign = "++--*^~"[between(0, 6)];
  const Term a = any(depth - 1);
  if (sign == '~') {
    return {"-" + operand(a, signed_), signed_, a.is_roll,
            [a](World& w) { return Number(-a.play(w)); }};
  }
  const Term b = sign != '^' ? any(depth - 1) : one_in(6) ? literal(-1) : small(0);
  const bool is_roll = a.is_roll || b.is_roll;
  const Level level = sign == '^' ? raised : sign == '*' ? multiplied : added;
  std::string text = operand(a, sign == '^' ? atom : level) + sign;
  text += operand(b, sign == '^' ? signed_ : static_cast<Level>(level + 1));
  return {text, level, is_roll, [=](World& world) -> Number {
            const Number x = beside_roll(is_roll, a.play(world));
            const Number y = beside_roll(is_roll, b.play(world));
            if (sign == '^') return to_the(x, is_roll ? natural(y) : whole(y));
            if (sign == '*') return x * y;
            return sign == '+' ? Number(x + y) : Number(x - y);
          }};
}

Term Generator::quotient(int depth) {
  const Term a = any(depth - 1);
  const Term b = any(depth - 1);
  const std::string rounding = one_in(2) ? "" : one_in(2) ? "floor" : "ceil";
  const bool is_roll = a.is_roll || b.is_roll;
  std::string text = operand(a, multiplied) + "/";
  text += operand(b, signed_);
  return {rounding.empty() ? text : rounding + "(" + text + ")",
          rounding.empty() ? multiplied : atom, is_roll, [=](World& world) -> Number {
            const Number x = a.play(world);
            const Number y = b.play(world);
            if (y == 0) throw Meaningless{};
            if (rounding == "ceil") return -rounded_down(-x / y);
            return is_roll || !rounding.empty() ? rounded_down(x / y) : Number(x / y);
          }};
}

Term Generator::extreme(int depth) {
  const Term a = any(depth - 1);
  if (one_in(3)) {
    return {"abs(" + a.text + ")", atom, a.is_roll,
            [a](World& w) { return Number(abs(a.play(w))); }};
  }
  const Term b = any(depth - 1);
  const bool greatest = one_in(2);
  const bool is_roll = a.is_roll || b.is_roll;
  return {(greatest ? "max(" : "min(") + a.text + ", " + b.text + ")", atom, is_roll,
          [=](World& world) {
            const Number x = beside_roll(is_roll, a.play(world));
            const Number y = beside_roll(is_roll, b.play(world));
            return greatest ? std::max(x, y) : std::min(x, y);
          }};
}

Relation Generator::relation() {
  const std::array<Relation, 6> all = {{{"==", false, true, false},
                                        {"≠", true, false, true},
                                        {"<", true, false, false},
                                        {"<=", true, true, false},
                                        {">", false, false, true},
                                        {">=", false, true, true}}};
  return all[static_cast<std::size_t>(between(0, 5))];
}

Term Generator::condition(int depth) {
  if (one_in(20)) return leaf(0);
  if (depth <= 0 || !one_in(3)) {
    const Term a = any(depth - 1);
    const Term b = one_in(2) ? literal(between(1, 3)) : any(depth - 1);
    const Relation test = relation();
    std::string text = operand(a, added) + " " + test.sign + " ";
    text += operand(b, added);
    return {text, compared, a.is_roll || b.is_roll, [=](World& world) {
              const Number x = a.play(world);
              return Number(test.holds(x, b.play(world)) ? 1 : 0);
            }};
  }
  const Term a = condition(depth - 1);
  if (one_in(3)) {
    return {"not " + operand(a, negated), negated, a.is_roll,
            [a](World& world) { return Number(truth(a.play(world)) ? 0 : 1); }};
  }
  const Term b = condition(depth - 1);
  const Level level = one_in(2) ? both : either;
  std::string text = operand(a, level) + (level == both ? " and " : " or ");
  text += operand(b, static_cast<Level>(level + 1));
  return {text, level, a.is_roll || b.is_roll, [=](World& world) {
            const bool first = truth(a.play(world));
            return Number((first == (level == both) ? truth(b.play(world)) : first) ? 1 : 0);
          }};
}

Term Generator::choice(int depth) {
  const Term test = condition(depth - 1);
  const Term a = any(depth - 1);
  const Term b = any(depth - 1);
  const bool is_roll = test.is_roll || a.is_roll || b.is_roll;
  return {"if " + test.text + " then " + a.text + " else " + b.text, open_ended, is_roll,
          [=](World& world) {
            return beside_roll(is_roll, (truth(test.play(world)) ? a : b).play(world));
          }};
}

Term Generator::without_bound_rolls(const std::function<Term()>& make) {
  const std::vector<Name> names = names_;
  std::erase_if(names_, [](const Name& name) { return name.from_let && name.term.is_roll; });
  Term term = make();
  names_ = names;
  return term;
}

Term Generator::query(int depth) {
  const std::array<std::string, 9> all = {"P",        "mean",     "var",    "median",        "mode",
                                          "quantile", "cumulant", "moment", "central_moment"};
  const auto index = static_cast<std::size_t>(one_in(4) ? 0 : between(0, 8));
  const std::string& name = all[index];
  const int k = between(1, 4);
  const Term subject =
      without_bound_rolls([&] { return index == 0 ? condition(depth - 1) : any(depth - 1); });
  const std::string second = index < 5 ? "" : ", " + std::to_string(k) + (index == 5 ? "/4" : "");
  return {name + "(" + subject.text + second + ")", atom, false, [=](World& world) {
            const Chances chances = world.enumerate(subject.play);
            if (total_of(chances) != 1) throw Undecided{};
            if (name != "P") return statistic(name, chances, k);
            for (const auto& [outcome, chance] : chances) truth(outcome);
            return statistic("mean", chances, k);
          }};
}

}  // namespace oracle
