// The compare command: win, draw and lose for each pair of rolls.
#include <unistd.h>

#include <array>
#include <utility>

#include "cli/commands.hpp"
#include "report/results/cycle.hpp"
#include "report/text/grid.hpp"
#include "report/number_text.hpp"
#include "report/quoting.hpp"
#include "report/svg/svg_writer.hpp"
#include "cyclodice/queries.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

constexpr std::array<std::pair<const char*, Rational Contest::*>, 3> kResults{
    {{"win", &Contest::win}, {"draw", &Contest::draw}, {"lose", &Contest::lose}}};

struct Pairing {
  std::size_t first;
  std::size_t second;
  Contest chances = {};
};

// Every pair at one point of the sweep.
struct Tournament {
  std::vector<Pairing> pairings;
  std::vector<std::size_t> cycle;
};

Tournament play_tournament(const Invocation& call, const Questions& questions, std::size_t point) {
  const std::size_t rolls = questions.per_point();
  const std::size_t pairs = rolls * (rolls - 1) / 2;
  Tournament tournament;
  Beats beats(rolls, std::vector<bool>(rolls));
  for (std::size_t first = 0; first < rolls; ++first) {
    for (std::size_t second = first + 1; second < rolls; ++second) {
      report_step(call.context, "comparing",
                  static_cast<double>(point * pairs + tournament.pairings.size()) /
                      static_cast<double>(questions.sweep.points() * pairs));
      const Question& a = questions.at(point, first);
      const Question& b = questions.at(point, second);
      const std::array pair{a.roll(), b.roll()};
      Contest chances;
      prefixing_errors([&] { return questions.label(a) + " against " + questions.label(b) + ": "; },
                       [&] { chances = contest(pair[0], pair[1], call.context); });
      beats[first][second] = chances.win > chances.lose;
      beats[second][first] = chances.lose > chances.win;
      tournament.pairings.push_back({first, second, std::move(chances)});
    }
  }
  tournament.cycle = find_cycle(beats);
  return tournament;
}

// Lines such as "A beats B", with each roll called by its entry in `names`.
std::vector<std::string> cycle_steps(const std::vector<std::size_t>& cycle,
                                     const std::vector<std::string>& names) {
  std::vector<std::string> steps;
  for (std::size_t at = 0; at < cycle.size(); ++at) {
    steps.push_back(names[cycle[at]] + " beats " + names[cycle[(at + 1) % cycle.size()]]);
  }
  return steps;
}

std::string cycle_heading(const Sweep& sweep, std::size_t point) {
  return "non-transitive cycle" + (sweep.empty() ? "" : " for " + sweep.describe(point)) + ":";
}

std::vector<std::string> roll_names(const Questions& questions, std::size_t longest) {
  std::vector<std::string> names;
  for (std::size_t roll = 0; roll < questions.per_point(); ++roll) {
    names.push_back(cut_to_width(questions.at(0, roll).expression, longest));
  }
  return names;
}

void write_compare_json(const Invocation& call, const Questions& questions,
                        const std::vector<Tournament>& tournaments) {
  for (std::size_t point = 0; point < tournaments.size(); ++point) {
    const auto name = [&](std::size_t roll) {
      return json_string(questions.at(point, roll).expression);
    };
    const std::string where = questions.sweep.json_member(point);
    for (const Pairing& pairing : tournaments[point].pairings) {
      std::string line = "{\"first\":" + name(pairing.first);
      line.append(",\"second\":").append(name(pairing.second)).append(where);
      for (const auto& [result, chance] : kResults) {
        line.append(",\"").append(result).append("\":{");
        line.append(json_number_members(pairing.chances.*chance, call.digits)).append("}");
      }
      call.out.write(line + "}\n");
    }
    std::vector<std::string> cycle;
    for (const std::size_t roll : tournaments[point].cycle) cycle.push_back(name(roll));
    if (!cycle.empty())
      call.out.write("{\"cycle\":[" + support::joined(cycle, ",") + "]" + where + "}\n");
  }
}

void write_compare_csv(const Invocation& call, const Questions& questions,
                       const std::vector<Tournament>& tournaments) {
  call.out.write(questions.sweep.csv_header({"first", "second", "result", "exact", "decimal"}));
  for (std::size_t point = 0; point < tournaments.size(); ++point) {
    for (const Pairing& pairing : tournaments[point].pairings) {
      const std::string start = questions.csv_start(questions.at(point, pairing.first)) +
                                csv_expression(questions.at(point, pairing.second).expression);
      for (const auto& [result, chance] : kResults) {
        call.out.write(start + "," + result + "," +
                       csv_number_fields(pairing.chances.*chance, call.digits) + "\n");
      }
    }
    if (const auto& cycle = tournaments[point].cycle; !cycle.empty()) {
      call.out.note(cycle_heading(questions.sweep, point) + " " +
                    support::joined(cycle_steps(cycle, roll_names(questions, 200)), ", "));
    }
  }
}

enum class ChanceStyle { percentage, fraction };

Grid compare_grid(const Invocation& call, const Sweep& sweep,
                  const std::vector<Tournament>& tournaments, const std::vector<std::string>& names,
                  const std::vector<ChanceStyle>& styles, NumberText& text) {
  constexpr std::size_t kRoomForAChance = 56;
  Grid grid{{{"first", "second"}}, 2, 2 + sweep.names().size()};
  grid.rows[0].insert(grid.rows[0].end(), sweep.names().begin(), sweep.names().end());
  for (const ChanceStyle style : styles) {
    for (const auto& result : kResults) {
      const std::string word = result.first;
      grid.rows[0].push_back(style == ChanceStyle::fraction ? "P(" + word + ")" : word);
    }
  }
  for (std::size_t point = 0; point < tournaments.size(); ++point) {
    for (const Pairing& pairing : tournaments[point].pairings) {
      auto& row = grid.rows.emplace_back(sweep.cells(point));
      row.insert(row.begin(), {names[pairing.first], names[pairing.second]});
      for (const ChanceStyle style : styles) {
        for (const auto& result : kResults) {
          const Rational& chance = pairing.chances.*result.second;
          row.push_back(style == ChanceStyle::fraction
                            ? text.exact(chance, kRoomForAChance)
                            : percentage(chance.get_num(), chance.get_den(), call.digits));
        }
      }
    }
  }
  return grid;
}

void write_compare_text(const Invocation& call, const Questions& questions,
                        const std::vector<Tournament>& tournaments) {
  constexpr std::size_t kShortName = 12;
  const Terminal terminal = describe_terminal(STDOUT_FILENO);
  const std::vector<std::string> names = roll_names(questions, 200);
  std::vector<std::string> row_names = names;
  NumberText text(call.digits);
  const auto grid_of = [&](const std::vector<ChanceStyle>& styles) {
    return compare_grid(call, questions.sweep, tournaments, row_names, styles, text);
  };
  const std::vector both{ChanceStyle::percentage, ChanceStyle::fraction};
  if (names != roll_names(questions, kShortName) && grid_of(both).width() > terminal.columns) {
    for (std::size_t roll = 0; roll < names.size(); ++roll) {
      row_names[roll] = letter_name(roll);
      write_line(call.out, row_names[roll] + " = " + names[roll]);
    }
    call.out.write("\n");
  }
  if (const Grid grid = grid_of(both); grid.width() <= terminal.columns) {
    grid.write(call.out, terminal);
  } else {
    grid_of({ChanceStyle::percentage}).write(call.out, terminal);
    call.out.write("\n");
    grid_of({ChanceStyle::fraction}).write(call.out, terminal);
  }
  call.out.write(text.footnote());
  for (std::size_t point = 0; point < tournaments.size(); ++point) {
    if (tournaments[point].cycle.empty()) continue;
    call.out.write("\nA " + cycle_heading(questions.sweep, point) + "\n  " +
                   support::joined(cycle_steps(tournaments[point].cycle, names), "\n  ") + "\n");
  }
}

void plot_comparison(const Invocation& call, const Questions& questions,
                     const std::vector<Tournament>& tournaments) {
  if (questions.sweep.empty()) return plot_rolls(call, questions, Tables(call, questions));
  const std::vector<std::string> names = roll_names(questions, 40);
  std::vector<SweptNumber> wins;
  for (const Pairing& pairing : tournaments.front().pairings) {
    wins.push_back({names[pairing.first] + " against " + names[pairing.second],
                    [&tournaments, pair = wins.size()](std::size_t point) {
                      return tournaments[point].pairings[pair].chances.win;
                    }});
  }
  plot_sweep(call, questions.sweep, wins, "probability of a win");
}

void run_compare(Invocation& call) {
  constexpr std::size_t kBytesOfAPairing = 1024;
  const bool plotting = plot_path(call).has_value();
  const Questions questions = read_questions(call, "compare 2d6 d12");
  if (questions.all.empty()) return;
  if (questions.per_point() < 2) {
    throw InputError("compare needs two or more rolls, each as an argument of its own: 2d6 d12");
  }
  require_rows(call, Integer(questions.all.size()) * (questions.per_point() - 1) / 2,
               kBytesOfAPairing, "comparing every pair");

  std::vector<Tournament> tournaments;
  for (std::size_t point = 0; point < questions.sweep.points(); ++point) {
    tournaments.push_back(play_tournament(call, questions, point));
  }
  if (plotting) plot_comparison(call, questions, tournaments);
  if (call.format == Format::json) {
    write_compare_json(call, questions, tournaments);
  } else if (call.format == Format::csv) {
    write_compare_csv(call, questions, tournaments);
  } else {
    write_compare_text(call, questions, tournaments);
  }
  questions.show_hints(call.out);
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .operands = "EXPR EXPR...",
          .summary = "Show the chances to win, draw and lose for each pair of rolls",
          .description =
              "For each pair of rolls, show the chances that the first is higher than, equal to "
              "and lower than the second. One roll beats another if it wins more often than it "
              "loses. If some beat each other in a circle, name that non-transitive cycle.",
          .options = question_options(),
          .examples = {"compare 2d6 d12", "compare 'd{2,4,9}' 'd{1,6,8}' 'd{3,5,7}'",
                       "compare --for n=0..5 'd20+n' 2d20kh"},
          .run = run_compare};
}

}  // namespace cyclodice::cli
