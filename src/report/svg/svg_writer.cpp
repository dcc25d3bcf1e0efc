#include "report/svg/svg_writer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/number_text.hpp"
#include "report/quoting.hpp"
#include "cli/input/files.hpp"
#include "report/svg/chart.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

void require_few_series(std::size_t count) {
  constexpr std::size_t kMostSeries = 1000;
  if (count > kMostSeries) {
    throw LimitError("the plot would have " + support::with_commas(std::to_string(count)) +
                     " lines, and the limit is 1,000; plot fewer at a time");
  }
}

std::string chance_label(Counting counting) {
  if (counting == Counting::exactly) return "chance";
  return counting == Counting::at_least ? "chance of at least" : "chance of at most";
}

}  // namespace

std::optional<std::string> plot_path(const Invocation& call) {
  auto path = call.value("--plot");
  if (path && !support::lower_case(*path).ends_with(".svg")) {
    throw InputError("--plot writes SVG, so it takes a name such as plot.svg, not " +
                     in_quotes(*path));
  }
  return path;
}

void plot_rolls(const Invocation& call, const Questions& questions, const Tables& tables) {
  std::vector<const Question*> rolls;
  std::vector<std::string> expressions;
  for (const Question& question : questions.all) {
    if (question.number() != nullptr) continue;
    rolls.push_back(&question);
    if (question.point == 0) expressions.push_back(question.expression);
  }
  if (rolls.empty()) {
    throw InputError("there is nothing to plot; --plot needs a roll, or a number and --for");
  }
  require_few_series(rolls.size());

  ValueRange whole;
  ValueRange core;
  for (const Question* roll : rolls) {
    const std::shared_ptr<Table> table = tables.of(*roll);
    const Survey survey = *survey_table({table, call.context, "measuring the table"});
    whole.include({table->first(), table->last()});
    core.include(survey.core);
  }
  // The long flat tails of a large roll would squeeze its shape into a few pixels.
  const bool cut = whole.span() > 40 && core.span() < 0.75L * whole.span();
  const ValueRange shown = cut ? core : whole;

  const Counting counting = read_counting(call);
  Chart chart{support::joined(expressions, ", "),
              cut ? "value (tails of under 0.01% are left off)" : "value", chance_label(counting),
              true};
  for (const Question* roll : rolls) {
    ThinnedSeries series(shown.first, shown.last);
    TableReader reader(tables.of(*roll), call.context, "plotting");
    for (; reader.more() && reader.row().value <= shown.last; reader.advance()) {
      if (reader.row().value < shown.first) continue;
      series.add({static_cast<long double>(reader.row().value),
                  100 * approximate(reader.ways(counting), reader.table().total())});
    }
    const bool by_point = expressions.size() == 1 && !questions.sweep.empty();
    chart.series.push_back(
        {by_point ? questions.sweep.describe(roll->point) : questions.label(*roll),
         series.finish()});
  }
  write_whole_file(*plot_path(call), to_svg(chart));
}

void plot_sweep(const Invocation& call, const Sweep& sweep, const std::vector<SweptNumber>& numbers,
                const std::string& y_label) {
  const std::vector<std::int64_t>& xs = sweep.values(0);
  std::vector<std::size_t> ascending(xs.size());
  std::iota(ascending.begin(), ascending.end(), 0);
  std::sort(ascending.begin(), ascending.end(),
            [&](std::size_t a, std::size_t b) { return xs[a] < xs[b]; });
  const std::size_t lines_each = sweep.points() / xs.size();
  require_few_series(lines_each * numbers.size());

  Chart chart{"", sweep.names().front(), y_label};
  for (const SweptNumber& number : numbers) {
    chart.title += (chart.title.empty() ? "" : ", ") + number.label;
    for (std::size_t line = 0; line < lines_each; ++line) {
      ThinnedSeries series(xs[ascending.front()], xs[ascending.back()]);
      for (const std::size_t index : ascending) {
        const std::optional<Rational> value = number.at(index * lines_each + line);
        if (!value) continue;
        const long double y = approximate(value->get_num(), value->get_den());
        if (std::abs(y) > 1e300L) {
          throw LimitError(in_quotes(number.label) + " is too large to plot; the limit is 10^300");
        }
        series.add({static_cast<long double>(xs[index]), std::abs(y) < 1e-300L ? 0 : y});
      }
      std::string label = number.label;
      if (sweep.names().size() > 1) {
        const std::string point = sweep.describe(line);
        label = numbers.size() > 1 ? number.label + " for " : "";
        label += point.substr(point.find(", ") + 2);
      }
      if (auto points = series.finish(); !points.empty()) {
        chart.series.push_back({label, std::move(points)});
      }
    }
  }
  if (chart.series.empty()) throw LimitError("no exact method gives the numbers to plot");
  write_whole_file(*plot_path(call), to_svg(chart));
}

}  // namespace cyclodice::cli
