// The eval command: a number as a fraction and a decimal, a roll as a table.
#include <unistd.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "report/text/grid.hpp"
#include "report/number_text.hpp"
#include "report/table_data.hpp"
#include "report/text/table_text.hpp"
#include "report/quoting.hpp"
#include "report/svg/svg_writer.hpp"

namespace cyclodice::cli {
namespace {

bool is_number(const Question& question) { return question.number() != nullptr; }

// The places, within a point, of the expressions that are numbers.
std::vector<std::size_t> number_indices(const Questions& questions) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < questions.per_point(); ++index) {
    if (is_number(questions.at(0, index))) indices.push_back(index);
  }
  return indices;
}

void plot_answers(const Invocation& call, const Questions& questions, const Tables& tables) {
  const std::vector<std::size_t> indices = number_indices(questions);
  if (questions.sweep.empty() || indices.empty()) return plot_rolls(call, questions, tables);
  if (indices.size() < questions.per_point()) {
    throw InputError("with --for, one plot can't show both numbers and rolls; make one for each");
  }
  std::vector<SweptNumber> numbers;
  numbers.reserve(indices.size());
  for (const std::size_t index : indices) {
    numbers.push_back({questions.at(0, index).expression, [&questions, index](std::size_t point) {
                         return *questions.at(point, index).number();
                       }});
  }
  plot_sweep(call, questions.sweep, numbers, "value");
}

void write_eval_json(const Invocation& call, const Questions& questions, const Tables& tables) {
  const Counting counting = read_counting(call);
  for (const Question& question : questions.all) {
    report_step(call.context, "writing", 0);
    std::string start = questions.json_start(question);
    if (is_number(question)) {
      call.out.write(start + "," + json_number_members(*question.number(), call.digits) + "}\n");
      continue;
    }
    if (counting != Counting::exactly) {
      start += counting == Counting::at_least ? R"(,"cumulative":"at_least")"
                                              : R"(,"cumulative":"at_most")";
    }
    const std::shared_ptr<Table> table = tables.of(question);
    call.out.write(start);
    write_json_outcomes(call, {table, call.context, "writing the table"}, counting);
    call.out.write(",\"omitted\":\"" + table->omitted().get_str() + "\"}\n");
  }
}

// Rolls and numbers together share one header, and each leaves the other's columns empty.
void write_eval_csv(const Invocation& call, const Questions& questions, const Tables& tables) {
  const bool numbers = std::any_of(questions.all.begin(), questions.all.end(), is_number);
  const bool rolls = !std::all_of(questions.all.begin(), questions.all.end(), is_number);
  std::vector<std::string> columns{"expression"};
  if (rolls) columns.insert(columns.end(), {"value", "ways", "total", "probability"});
  if (numbers) columns.insert(columns.end(), {"exact", "decimal"});
  call.out.write(questions.sweep.csv_header(columns));

  bool omitted = false;
  for (const Question& question : questions.all) {
    report_step(call.context, "writing", 0);
    const std::string start = questions.csv_start(question);
    if (is_number(question)) {
      call.out.write(start + (rolls ? ",,,," : "") +
                     csv_number_fields(*question.number(), call.digits) + "\n");
      continue;
    }
    const std::shared_ptr<Table> table = tables.of(question);
    omitted = omitted || table->omitted() != 0;
    write_csv_outcomes(call, {table, call.context, "writing the table"}, read_counting(call), start,
                       numbers ? ",," : "");
  }
  if (omitted) {
    call.out.note("a roll with no end is listed until less than 10^-" +
                  std::to_string(call.digits) + " remains; raise --digits for more");
  }
}

// A row for each point, with each number's decimal and, unless all are whole, its fraction.
void write_swept_numbers(const Invocation& call, const Questions& questions, NumberText& text) {
  constexpr std::size_t kRoomInACell = 48;
  const Terminal terminal = describe_terminal(STDOUT_FILENO);
  const Sweep& sweep = questions.sweep;
  const bool whole = std::all_of(questions.all.begin(), questions.all.end(), [](const Question& q) {
    return !is_number(q) || q.number()->get_den() == 1;
  });
  Grid grid{{sweep.names()}, 0, sweep.names().size(), whole ? 1U : 2U};
  const std::vector<std::size_t> indices = number_indices(questions);
  for (const std::size_t index : indices) {
    grid.rows[0].push_back(cut_to_width(questions.at(0, index).expression, kRoomInACell));
    if (!whole) grid.rows[0].emplace_back("exact");
  }
  for (std::size_t point = 0; point < sweep.points(); ++point) {
    report_step(call.context, "writing", 0);
    auto& row = grid.rows.emplace_back(sweep.cells(point));
    for (const std::size_t index : indices) {
      const Rational& number = *questions.at(point, index).number();
      if (!whole) row.push_back(text.decimal(number));
      row.push_back(text.exact(number, kRoomInACell));
    }
  }
  grid.write(call.out, terminal);
}

void write_eval_text(const Invocation& call, const Questions& questions, const Tables& tables) {
  constexpr std::size_t kLongestEcho = 200;
  NumberText text(call.digits);
  std::vector<const Question*> rolls;
  bool started = false;
  const auto write_rolls = [&] {
    if (started && !rolls.empty()) call.out.write("\n");
    write_text_tables(call, questions, tables, rolls);
    rolls.clear();
  };
  if (!questions.sweep.empty() && !number_indices(questions).empty()) {
    write_swept_numbers(call, questions, text);
    started = true;
  }
  for (const Question& question : questions.all) {
    if (!is_number(question)) {
      rolls.push_back(&question);
    } else if (questions.sweep.empty()) {
      report_step(call.context, "writing", 0);
      if (!rolls.empty()) {
        write_rolls();
        call.out.write("\n");
      }
      write_line(call.out, cut_to_width(question.expression, kLongestEcho) + " = " +
                               text.exact_and_decimal(*question.number()));
      started = true;
    }
  }
  write_rolls();
  call.out.write(text.footnote());
}

void run_eval(Invocation& call) {
  // These two refuse bad options before any long work.
  read_counting(call);
  const bool plotting = plot_path(call).has_value();

  const Questions questions = read_questions(call, "'P(2d6 >= 10)', or ask for --help");
  if (questions.all.empty()) return;
  const Tables tables(call, questions);
  if (plotting) plot_answers(call, questions, tables);
  if (call.format == Format::json) {
    write_eval_json(call, questions, tables);
  } else if (call.format == Format::csv) {
    write_eval_csv(call, questions, tables);
  } else {
    write_eval_text(call, questions, tables);
  }
  questions.show_hints(call.out);
}

}  // namespace

Command eval_command() {
  std::vector<Option> options = question_options();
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
          .examples = {"eval 'P(9d4 > 6d6)'", "eval 3d6 4d6kh3 --at-least",
                       "eval 'mean(d6!)' --digits 2", "eval --for n=1..6 'P((n)d6 >= 12)'",
                       "eval 2d6 d12 --plot dice.svg", "eval 2d20kh --format csv"},
          .run = run_eval};
}

}  // namespace cyclodice::cli
