#include "cli/input/expressions.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "report/quoting.hpp"
#include "cli/input/files.hpp"
#include "cyclodice/die_file.hpp"
#include "notation/source.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

constexpr std::size_t kLongestLabel = 60;

struct Script {
  std::string path;
  std::string bytes;
};

std::string file_prefix(const std::string& path) {
  return (path == "-" ? "standard input" : path) + ": ";
}

void define_dice(Invocation& call) {
  for (const std::string& text : call.values("--die")) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
      throw InputError("--die takes NAME=FILE, such as loot=loot.csv, not " + in_quotes(text));
    }
    const std::string name = text.substr(0, equals);
    const std::string path = text.substr(equals + 1);
    prefixing_errors([] { return "--die: "; }, [&] { Scope().define(name, Roll()); });
    const std::string bytes = read_file(path, max_text_size + 1);
    prefixing_errors([&] { return file_prefix(path); },
                     [&] {
                       const DieFile die = read_die_file(bytes, call.context);
                       for (const std::string& note : die.notes) {
                         call.out.note(file_prefix(path) + note);
                       }
                       call.scope.define(name, die.roll);
                     });
  }
}

// What the shell may have done to an argument that is not valid notation.
std::string advice_on_argument(const Invocation& call, const std::string& argument) {
  if (argument.find('.') != std::string::npos && access(argument.c_str(), R_OK) == 0) {
    return "\nto run the statements in a file, write --file " + argument;
  }
  const std::vector<std::string> words = keywords();
  const bool fragment = argument.find_first_not_of("+-*/^=!<>") == std::string::npos ||
                        std::find(words.begin(), words.end(), argument) != words.end();
  if (!fragment || argument.empty() || call.operands.size() < 2) return "";
  return "\neach argument is an expression of its own; put quotes around one with spaces: '" +
         cut_to_width(support::joined(call.operands, " "), kLongestLabel) + "'";
}

class QuestionReader {
 public:
  explicit QuestionReader(Invocation& call) : call_(call), questions_{Sweep(call)} {}

  Questions read() && {
    define_dice(call_);
    for (const std::string& path : call_.values("--file")) {
      scripts_.push_back({path, read_file(path, max_text_size + 1)});
      if (const auto note = notation::note_on_encoding(scripts_.back().bytes)) {
        call_.out.note(file_prefix(path) + *note);
      }
    }
    const Sweep& sweep = questions_.sweep;
    if (sweep.empty()) {
      run_statements(call_.scope, 0, call_.context);
      return std::move(questions_);
    }
    // Progress is by points, and the reports from within each would only flicker over it.
    Context quiet = call_.context;
    if (sweep.points() > 1) quiet.progress = nullptr;
    for (std::size_t point = 0; point < sweep.points(); ++point) {
      report_step(call_.context, "evaluating",
                  static_cast<double>(point) / static_cast<double>(sweep.points()));
      Scope scope = scope_at(point);
      prefixing_errors([&] { return "for " + sweep.describe(point) + ": "; },
                       [&] { run_statements(scope, point, quiet); });
      if (point == 0) require_room(Integer(sweep.points()) * questions_.all.size());
    }
    return std::move(questions_);
  }

 private:
  Scope scope_at(std::size_t point) const {
    Scope scope = call_.scope;
    const std::vector<std::int64_t> values = questions_.sweep.at(point);
    prefixing_errors([] { return "--for: "; },
                     [&] {
                       for (std::size_t name = 0; name < values.size(); ++name) {
                         scope.define(questions_.sweep.names()[name], Rational(values[name]));
                       }
                     });
    return scope;
  }

  void run_statements(Scope& scope, std::size_t point, const Context& context) {
    const auto keep_answer = [&](Answer answer) { keep(std::move(answer), point); };
    for (const Script& script : scripts_) {
      prefixing_errors([&] { return file_prefix(script.path); },
                       [&] { scope.run_script(script.bytes, keep_answer, context); });
    }
    for (const std::string& argument : call_.operands) {
      try {
        if (auto answer = scope.run(argument, context)) keep_answer(std::move(*answer));
      } catch (const NotationError& error) {
        throw InputError(error.what() + advice_on_argument(call_, argument));
      }
    }
  }

  void keep(Answer answer, std::size_t point) {
    constexpr std::size_t kMostHints = 5;
    constexpr std::size_t kBytesOfAnAnswer = 256;
    constexpr std::size_t kBytesOfARoll = 512;
    auto& hints = questions_.hints;
    for (std::string& hint : answer.hints) {
      if (hints.size() < kMostHints && std::find(hints.begin(), hints.end(), hint) == hints.end()) {
        hints.push_back(std::move(hint));
      }
    }
    const Question& question = questions_.all.emplace_back(
        Question{std::move(answer.expression), std::move(answer.value), point});
    const Rational* number = question.number();
    held_bytes_ += kBytesOfAnAnswer + question.expression.size() +
                   (number == nullptr ? kBytesOfARoll
                                      : sizeof(mp_limb_t) * (mpz_size(number->get_num_mpz_t()) +
                                                             mpz_size(number->get_den_mpz_t())));
    if (held_bytes_ > memory_limit_) require_room(questions_.all.size());
  }

  void require_room(const Integer& answers) const {
    if (questions_.all.empty()) return;
    require_rows(call_, answers, held_bytes_ / questions_.all.size() + 1, "the expressions");
  }

  Invocation& call_;
  Questions questions_;
  std::vector<Script> scripts_;
  const std::uint64_t memory_limit_ = memory_limit(call_);
  std::size_t held_bytes_ = 0;
};

}  // namespace

Roll Question::roll() const {
  if (number() == nullptr) return std::get<Roll>(value);
  if (number()->get_den() != 1) {
    throw InputError(in_quotes(expression) +
                     " is a fraction, where a roll or a whole number is needed; eval shows it");
  }
  return number()->get_num();
}

std::string Questions::label(const Question& question) const {
  const std::string text = cut_to_width(question.expression, kLongestLabel);
  return sweep.empty() ? text : text + " for " + sweep.describe(question.point);
}

std::string Questions::json_start(const Question& question) const {
  return "{\"expression\":" + json_string(question.expression) + sweep.json_member(question.point);
}

std::string Questions::csv_start(const Question& question) const {
  return sweep.csv_prefix(question.point) + csv_expression(question.expression) + ",";
}

void Questions::naming_errors(const Question& question, const std::function<void()>& work) const {
  prefixing_errors([&] { return all.size() > 1 ? label(question) + ": " : ""; }, work);
}

void Questions::show_hints(Output& out) const {
  for (const std::string& hint : hints) out.note(hint, "hint");
}

std::vector<Option> question_options() {
  return {
      {"--file", "FILE", "Run the statements in FILE first, one a line; - is standard input"},
      {"--for", "NAME=VALUES",
       "Answer for each value, as in n=1..10 or n=4,6,8; repeat it for more names"},
      {"--die", "NAME=FILE",
       "Make NAME a die from a CSV or TSV file of faces, or of faces and weights"},
      {"--plot", "FILE.svg", "Also draw the answers as a chart"},
  };
}

Questions read_questions(Invocation& call, const std::string& example) {
  Questions questions = QuestionReader(call).read();
  const bool only_defines = !call.operands.empty() || call.has("--file") || call.has("--die");
  if (questions.all.empty() && !(call.at_prompt && only_defines)) {
    throw InputError("there is no expression to evaluate; write, for example, " +
                     std::string(call.at_prompt ? "" : "cyclodice ") + example);
  }
  return questions;
}

void prefixing_errors(const std::function<std::string()>& prefix,
                      const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(prefix() + error.what());
  } catch (const LimitError& error) {
    throw LimitError(prefix() + error.what());
  }
}

void report_step(const Context& context, std::string_view activity, double share_done) {
  if (context.progress) context.progress({activity, share_done});
  if (context.interrupted && context.interrupted()) throw Interrupted();
}

}  // namespace cyclodice::cli
