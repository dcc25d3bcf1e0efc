// The stats command: the usual statistics of rolls, side by side.
#include <unistd.h>

#include <array>

#include "cli/commands.hpp"
#include "report/text/grid.hpp"
#include "report/number_text.hpp"
#include "report/quoting.hpp"
#include "report/svg/svg_writer.hpp"
#include "cyclodice/queries.hpp"

namespace cyclodice::cli {
namespace {

struct StatisticName {
  const char* key;
  const char* title;
  const char* short_title;
  const char* query;  ///< Asks for it alone, or for what it is made from.
};

// The first five are numbers, and the rest are values of the roll.
constexpr std::size_t kMomentStatistics = 5;
constexpr std::array<StatisticName, 11> kStatistics{{
    {"mean", "mean", "mean", "mean(...)"},
    {"variance", "variance", "variance", "var(...)"},
    {"deviation", "deviation", "deviation", "var(...)"},
    {"skewness", "skewness", "skewness", "central_moment(..., 3)"},
    {"excess_kurtosis", "excess kurtosis", "ex. kurtosis", "central_moment(..., 4)"},
    {"least", "least", "least", ""},
    {"lower_quartile", "lower quartile", "25%", "quantile(..., 1/4)"},
    {"median", "median", "median", "median(...)"},
    {"upper_quartile", "upper quartile", "75%", "quantile(..., 3/4)"},
    {"greatest", "greatest", "greatest", ""},
    {"mode", "mode", "mode", "mode(...)"},
}};

constexpr std::string_view kNotComputed = "n/a";

struct Statistic {
  std::optional<Rational> value;
  bool irrational = false;  ///< Then `value` is only good for rounding.
  std::string_view if_missing = kNotComputed;
};

using Statistics = std::array<Statistic, kStatistics.size()>;

Statistic signed_root(const Rational& square, int sign, unsigned digits) {
  const Rational root = root_for_rounding(square, digits);
  return {sign < 0 ? Rational(-root) : root, root * root != square};
}

Statistics statistics_of(const Roll& roll, const Invocation& call) {
  Summary facts = summary(roll, call.context);
  // With nothing to show, this throws the reason.
  if (!facts.mean && !facts.median) facts.mean = mean(roll, call.context);

  Statistic deviation;
  Statistic skewness;
  Statistic kurtosis;
  if (facts.variance) {
    const Rational& spread = *facts.variance;
    deviation = signed_root(spread, 1, call.digits);
    if (spread == 0) {
      skewness.if_missing = kurtosis.if_missing = "undefined";
    } else {
      if (const auto& third = facts.third_central_moment) {
        skewness =
            signed_root(*third * *third / (spread * spread * spread), sgn(*third), call.digits);
      }
      if (const auto& fourth = facts.fourth_central_moment) {
        kurtosis.value = *fourth / (spread * spread) - 3;
      }
    }
  }
  const auto outcome = [](const std::optional<Integer>& value, std::string_view if_missing) {
    return Statistic{value ? std::optional<Rational>(*value) : std::nullopt, false, if_missing};
  };
  return {Statistic{facts.mean},
          Statistic{facts.variance},
          deviation,
          skewness,
          kurtosis,
          outcome(facts.least, "none"),
          outcome(facts.lower_quartile, kNotComputed),
          outcome(facts.median, kNotComputed),
          outcome(facts.upper_quartile, kNotComputed),
          outcome(facts.greatest, "none"),
          outcome(facts.mode, kNotComputed)};
}

std::string statistic_json(const Statistics& statistics, std::size_t index, unsigned digits) {
  const Statistic& statistic = statistics[index];
  if (!statistic.value) return "null";
  if (index >= kMomentStatistics) return json_integer(statistic.value->get_num());
  if (!statistic.irrational) return "{" + json_number_members(*statistic.value, digits) + "}";
  return R"({"exact":null,"decimal":")" + to_decimal(*statistic.value, digits) + "\"}";
}

std::string statistic_csv(const Statistic& statistic, unsigned digits) {
  if (!statistic.value) return ",";
  return statistic.irrational ? "," + to_decimal(*statistic.value, digits)
                              : csv_number_fields(*statistic.value, digits);
}

void write_stats_data(const Invocation& call, const Questions& questions,
                      const std::vector<Statistics>& all) {
  const bool json = call.format == Format::json;
  if (!json) {
    call.out.write(questions.sweep.csv_header({"expression", "statistic", "exact", "decimal"}));
  }
  for (std::size_t at = 0; at < all.size(); ++at) {
    std::string text = json ? questions.json_start(questions.all[at]) : "";
    for (std::size_t index = 0; index < kStatistics.size(); ++index) {
      const std::string key = kStatistics[index].key;
      text += json ? ",\"" + key + "\":" + statistic_json(all[at], index, call.digits)
                   : questions.csv_start(questions.all[at]) + key + "," +
                         statistic_csv(all[at][index], call.digits) + "\n";
    }
    call.out.write(json ? text + "}\n" : text);
  }
}

constexpr std::size_t kRoomForAStatistic = 32;

std::string statistic_text(const Statistics& statistics, std::size_t index, NumberText& text) {
  const Statistic& statistic = statistics[index];
  if (!statistic.value) return std::string(statistic.if_missing);
  return index < kMomentStatistics ? text.decimal(*statistic.value)
                                   : text.exact(*statistic.value, kRoomForAStatistic);
}

// A column for each roll.
Grid stats_side_by_side(const Questions& questions, const std::vector<Statistics>& all,
                        NumberText& text) {
  Grid grid{{{""}}, 1};
  for (const Question& question : questions.all) {
    grid.rows[0].push_back(cut_to_width(question.expression, kRoomForAStatistic + 8));
  }
  for (std::size_t index = 0; index < kStatistics.size(); ++index) {
    auto& row = grid.rows.emplace_back(1, kStatistics[index].title);
    for (const Statistics& statistics : all) row.push_back(statistic_text(statistics, index, text));
  }
  for (const std::size_t index : {0, 1}) {
    auto& row = grid.rows.emplace_back(1, std::string("exact ") + kStatistics[index].title);
    for (const Statistics& statistics : all) {
      const auto& value = statistics[index].value;
      row.push_back(value ? text.exact(*value, kRoomForAStatistic) : std::string(kNotComputed));
    }
  }
  return grid;
}

// A row for each point of the sweep.
Grid stats_along_sweep(const Questions& questions, const std::vector<Statistics>& all,
                       std::size_t roll, NumberText& text) {
  const Sweep& sweep = questions.sweep;
  Grid grid{{sweep.names()}, 0, sweep.names().size()};
  for (const StatisticName& name : kStatistics) grid.rows[0].emplace_back(name.short_title);
  for (std::size_t point = 0; point < sweep.points(); ++point) {
    auto& row = grid.rows.emplace_back(sweep.cells(point));
    for (std::size_t index = 0; index < kStatistics.size(); ++index) {
      row.push_back(statistic_text(all[point * questions.per_point() + roll], index, text));
    }
  }
  return grid;
}

void write_stats_text(const Invocation& call, const Questions& questions,
                      const std::vector<Statistics>& all) {
  const Terminal terminal = describe_terminal(STDOUT_FILENO);
  NumberText text(call.digits);
  if (questions.sweep.empty()) {
    stats_side_by_side(questions, all, text).write(call.out, terminal);
  } else {
    for (std::size_t roll = 0; roll < questions.per_point(); ++roll) {
      if (roll > 0) call.out.write("\n");
      const std::string title = cut_to_width(questions.at(0, roll).expression, terminal.columns);
      write_line(call.out, terminal.paint(title, Style::strong));
      stats_along_sweep(questions, all, roll, text).write(call.out, terminal);
    }
  }
  call.out.write(text.footnote());
}

void plot_stats(const Invocation& call, const Questions& questions,
                const std::vector<Statistics>& all) {
  if (questions.sweep.empty()) return plot_rolls(call, questions, Tables(call, questions));
  std::vector<SweptNumber> means;
  for (std::size_t roll = 0; roll < questions.per_point(); ++roll) {
    means.push_back({questions.at(0, roll).expression, [&, roll](std::size_t point) {
                       return all[point * questions.per_point() + roll].front().value;
                     }});
  }
  plot_sweep(call, questions.sweep, means, "mean");
}

void run_stats(Invocation& call) {
  constexpr std::size_t kBytesOfStatistics = 2048;
  const bool plotting = plot_path(call).has_value();
  const Questions questions = read_questions(call, "stats 3d6 4d6kh3");
  if (questions.all.empty()) return;
  require_rows(call, questions.all.size(), kBytesOfStatistics, "stats");

  std::vector<Statistics> all;
  std::string missing;  // The query for the first statistic that was not computed.
  for (const Question& question : questions.all) {
    report_step(call.context, "computing statistics",
                static_cast<double>(all.size()) / static_cast<double>(questions.all.size()));
    const Roll roll = question.roll();
    questions.naming_errors(question, [&] { all.push_back(statistics_of(roll, call)); });
    for (std::size_t index = 0; index < kStatistics.size() && missing.empty(); ++index) {
      const Statistic& one = all.back()[index];
      if (!one.value && one.if_missing == kNotComputed) missing = kStatistics[index].query;
    }
  }
  if (plotting) plot_stats(call, questions, all);
  (call.format == Format::text ? write_stats_text : write_stats_data)(call, questions, all);
  if (!missing.empty()) {
    call.out.note(
        "some statistics are past a limit or have no exact method; to learn why, ask for one "
        "alone, as in " +
        missing);
  }
  questions.show_hints(call.out);
}

}  // namespace

Command stats_command() {
  return {.name = "stats",
          .operands = "EXPR...",
          .summary = "Show the mean, deviation, quartiles and more of rolls",
          .description =
              "Show rolls side by side: mean, variance, deviation, skewness, excess kurtosis, "
              "least value, quartiles, greatest value and mode. Every decimal is rounded from the "
              "exact value.",
          .options = question_options(),
          .examples = {"stats 3d6 4d6kh3", "stats 'd6!' --format json",
                       "stats --for n=1..5 '(n)d20kh' --digits 2"},
          .run = run_stats};
}

}  // namespace cyclodice::cli
