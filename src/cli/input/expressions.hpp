// Evaluates a command's expressions, from its arguments and files, at every point of --for. All
// are evaluated before any is printed, so that an error comes with no output beside it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cli/framework/command.hpp"
#include "cli/input/sweep.hpp"
#include "cyclodice/notation.hpp"

namespace cyclodice::cli {

struct Question {
  std::string expression;  ///< As it was read.
  Value value;
  std::size_t point = 0;

  const Rational* number() const { return std::get_if<Rational>(&value); }

  /// A whole number counts as a constant roll; any other throws InputError.
  Roll roll() const;
};

struct Questions {
  Sweep sweep;
  std::vector<Question> all = {};  ///< By point; every point has the same expressions.
  std::vector<std::string> hints = {};

  std::size_t per_point() const { return all.size() / sweep.points(); }
  const Question& at(std::size_t point, std::size_t index) const {
    return all[point * per_point() + index];
  }

  /// The expression, and its point if there is a sweep.
  std::string label(const Question& question) const;

  /// The start of a JSON object, left open: the expression and its point.
  std::string json_start(const Question& question) const;

  /// The first fields of a CSV row, each with its comma: the point and the expression.
  std::string csv_start(const Question& question) const;

  /// Calls `work`. Where there are several questions, an error that it throws names this one.
  void naming_errors(const Question& question, const std::function<void()>& work) const;

  void show_hints(Output& out) const;
};

/// --file, --for, --die and --plot.
std::vector<Option> question_options();

/// Throws InputError, which shows `example`, if there is no expression. At the prompt a line may
/// hold only definitions, and then there are no questions.
Questions read_questions(Invocation& call, const std::string& example);

/// Calls `work`, and puts `prefix()` before the message of any error that it throws.
void prefixing_errors(const std::function<std::string()>& prefix,
                      const std::function<void()>& work);

/// Reports progress, and throws Interrupted after Ctrl-C.
void report_step(const Context& context, std::string_view activity, double share_done);

}  // namespace cyclodice::cli
