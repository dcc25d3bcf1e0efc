// The public entry points: parse, check, evaluate, and keep what was defined.
#include <algorithm>
#include <utility>

#include "algebra/sizes.hpp"
#include "cyclodice/notation.hpp"
#include "notation/builtins.hpp"
#include "notation/characters.hpp"
#include "notation/evaluate/evaluator.hpp"
#include "notation/syntax/parser.hpp"
#include "notation/syntax/vocabulary.hpp"
#include "support/budget.hpp"
#include "support/words.hpp"

namespace cyclodice {
namespace {

using notation::Definition;

/// Finds the default budget once, and not again for each roll that is built.
Context with_memory_settled(Context context) {
  if (context.max_memory == 0) context.max_memory = default_max_memory();
  return context;
}

std::size_t number_bytes(const Definition* definition) {
  const auto* number = definition == nullptr ? nullptr : std::get_if<Rational>(&definition->value);
  return number == nullptr ? 0 : algebra::bytes_held(*number);
}

}  // namespace

Value evaluate(std::string_view text, const Context& context) {
  std::optional<Answer> answer = Scope().run(text, context);
  if (!answer) {
    notation::Source(text).fail({text.size(), text.size()}, "there is no expression",
                                "Write one such as `3d6` or `P(d20 >= 11)`.");
  }
  return std::move(answer->value);
}

void Scope::define(std::string_view name, Value value) {
  const std::string folded = notation::fold(name);
  if (const auto objection = notation::objection_to_name(folded)) throw InputError(*objection);
  keep(folded, std::make_shared<const Definition>(Definition{std::move(value)}));
}

std::optional<Answer> Scope::run(std::string_view statement, const Context& context) {
  notation::require_readable_size(statement, "expression");
  return run_line(statement, 0, with_memory_settled(context));
}

void Scope::run_script(std::string_view bytes, const std::function<void(Answer)>& on_answer,
                       const Context& context) {
  const Context settled = with_memory_settled(context);
  const std::string text = notation::decode_file(bytes);
  for (std::size_t begin = 0, line = 1; begin < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    if (end > begin) {
      auto answer = run_line(std::string_view(text).substr(begin, end - begin), line, settled);
      if (answer) on_answer(std::move(*answer));
    }
    begin = end + 1;
  }
}

std::vector<std::string> Scope::names() const {
  return support::texts_of(definitions_, &notation::Definitions::value_type::first);
}

// `line` is 0 for a statement that is not in a script.
std::optional<Answer> Scope::run_line(std::string_view text, std::size_t line,
                                      const Context& context) {
  const notation::Source source(text, line);
  const support::Budget budget(context);
  budget.check_interrupt();

  notation::Statement statement = notation::Parser(source, definitions_, budget).statement();
  std::vector<std::string> hints = notation::check(statement, source);
  notation::Evaluator evaluator(source, definitions_, budget, number_bytes_);
  notation::forecast_sizes(evaluator, statement);

  for (const auto& def : statement.defs) evaluator.define(def);
  std::optional<Answer> answer;
  if (statement.expression) {
    answer = Answer{evaluator.value(*statement.expression), notation::print(statement),
                    std::move(hints), std::max<std::size_t>(line, 1)};
  }
  for (const auto& [name, definition] : evaluator.defined()) keep(name, definition);
  return answer;
}

void Scope::keep(const std::string& name, std::shared_ptr<const Definition> definition) {
  std::shared_ptr<const Definition>& kept = definitions_[name];
  number_bytes_ += number_bytes(definition.get()) - number_bytes(kept.get());
  kept = std::move(definition);
}

std::vector<std::string> function_names() {
  auto names = support::texts_of(notation::builtins(), &notation::Builtin::name);
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> keywords() {
  return {notation::all_keywords.begin(), notation::all_keywords.end()};
}

}  // namespace cyclodice
