// Chains of lets, with and without a `given` at their end.
#include "notation/generator.hpp"

namespace oracle {
namespace {

/// Plays `values`, then `body` with them bound.
Play binding(const std::vector<Term>& values, std::size_t first_slot, const Play& body) {
  return [=](World& world) {
    const std::vector<Number> outside = world.bound;
    for (std::size_t i = 0; i < values.size(); ++i) {
      try {
        const Number value = values[i].play(world);
        world.bound.resize(first_slot + i);
        world.bound.push_back(value);
      } catch (const Meaningless&) {
        throw Undecided{};  // it is an error only if the name is used
      }
    }
    Number result = body(world);
    world.bound = outside;
    return result;
  };
}

}  // namespace

Term Generator::let(int depth, int lets, bool conditional) {
  const std::vector<Name> outer_names = names_;
  const std::size_t first_slot = lets_;
  std::vector<Term> values;
  std::string text;
  for (int i = 0; i < lets; ++i) {
    values.push_back(i == 0 && (conditional || one_in(2)) ? dice(depth - 1) : any(depth - 1));
    const std::size_t slot = lets_++;
    const std::string name = "r" + std::to_string(slot);
    text += "let " + name + " = " + values.back().text + " in ";
    const Play look = [slot](World& world) { return world.bound.at(slot); };
    names_.push_back({{name, atom, values.back().is_roll, look}, true});
  }

  Term body = any(std::max(depth - 1, 1));
  if (conditional) {
    const Term subject = names_[outer_names.size()].term;
    const Relation test = relation();
    const Term bar = any(depth - 2);
    body.text = operand(body, either) + " given " + subject.text + " " + test.sign + " ";
    body.text += operand(bar, added);
    body.play = [=, value = body.play](World& world) -> Number {
      if (!test.holds(subject.play(world), bar.play(world))) throw Abandoned{};
      return for_gmp(whole(value(world)));
    };
  } else if (body.text.find(" given ") != std::string::npos && body.level == open_ended) {
    body.text = "0 + (" + body.text + ")";  // or these lets would join its chain
  }
  names_ = outer_names;
  lets_ = first_slot;

  const Play play = binding(values, first_slot, body.play);
  if (!conditional) return {text + body.text, open_ended, body.is_roll, play};
  const bool cut_off = explosions_;
  return {text + body.text, open_ended, true, [=](World& world) {
            if (cut_off) throw Undecided{};
            return world.draw(normalised(world.enumerate(play)));
          }};
}

}  // namespace oracle
