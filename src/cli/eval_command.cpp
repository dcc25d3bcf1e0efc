// The eval command: a number as a fraction and a decimal, a roll as a table.
#include "cli/commands.hpp"
#include "cli/input/expressions.hpp"

namespace cyclodice::cli {
namespace {

report::Counting read_counting(const Invocation& call) {
  if (call.has("--at-least") && call.has("--at-most")) {
    throw InputError("--at-least and --at-most are different tables; ask for one at a time");
  }
  if (call.has("--at-least")) return report::Counting::at_least;
  return call.has("--at-most") ? report::Counting::at_most : report::Counting::exactly;
}

void run_eval(Invocation& call) {
  const report::Counting counting = read_counting(call);
  const report::Worksheet sheet = read_expressions(call, "'P(2d6 >= 10)', or ask for --help");
  if (sheet.all.empty()) return;
  plot_and_print(call, &report::Writer::eval, report::EvalResult(sheet, counting, call.context));
}

}  // namespace

Command eval_command() {
  std::vector<Option> options = expression_options();
  options.push_back({"--at-least", "", "Give the chance of each value or more"});
  options.push_back({"--at-most", "", "Give the chance of each value or less"});
  return {.name = "eval",
          .operands = "EXPR...",
          .summary = "Show a number exactly, or a roll as a table",
          .description =
              "Show a number as an exact fraction and a decimal, and a roll as a table with bars. "
              "Several rolls print side by side. The word eval may be left out. Put quotes around "
              "an expression, to keep it from the shell.",
          .options = std::move(options),
          .formats = report::formats_for(&report::Writer::eval),
          .examples = {"eval 'P(9d4 > 6d6)'", "eval 3d6 4d6kh3 --at-least",
                       "eval 'mean(d6!)' --digits 2", "eval --for n=1..6 'P((n)d6 >= 12)'",
                       "eval 2d6 d12 --plot dice.svg", "eval 2d20kh --format csv"},
          .run = run_eval};
}

}  // namespace cyclodice::cli
