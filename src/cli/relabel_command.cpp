#include "cli/relabel_command.hpp"

#include <charconv>

#include "report/quoting.hpp"
#include "cli/relabel_arguments.hpp"

namespace cyclodice::cli {
namespace {

// Lists can hold billions of faces, so this writes in place.
void append_faces(std::string& line, const std::vector<std::int64_t>& faces, char separator,
                  bool json) {
  constexpr std::size_t kLongestFace = 24;
  constexpr std::int64_t kLargestPlain = std::int64_t{1} << 53;
  if (json && (faces.front() <= -kLargestPlain || faces.back() >= kLargestPlain)) {
    for (const std::int64_t face : faces) line.append(json_integer(face)).push_back(separator);
  } else {
    std::size_t size = line.size();
    for (const std::int64_t face : faces) {
      if (line.size() < size + kLongestFace) line.resize(size + 4096);
      char* end = std::to_chars(&line[size], &line[size] + kLongestFace, face).ptr;
      *end = separator;
      size = end + 1 - line.data();
    }
    line.resize(size);
  }
  line.pop_back();
}

void format_solution(std::string& line, const Solution& solution, std::uint64_t number,
                     Format format) {
  line = format == Format::json ? "{\"dice\":[" : "";
  for (std::size_t die = 0; die < solution.dice.size(); ++die) {
    if (format == Format::json) {
      append_faces(line.append(die == 0 ? "[" : ",["), solution.dice[die], ',', true);
      line += "]";
    } else if (format == Format::csv) {
      line.append(std::to_string(number)).append(",").append(std::to_string(die + 1)).append(",");
      append_faces(line, solution.dice[die], ' ', false);
      line += "\n";
    } else {
      append_faces(line.append(die == 0 ? "d{" : " + d{"), solution.dice[die], ',', false);
      line += "}";
    }
  }
  if (format == Format::json) {
    line += solution.standard ? "],\"standard\":true}\n" : "],\"standard\":false}\n";
  } else if (format == Format::text) {
    line += solution.standard ? "  # standard\n" : "\n";
  }
}

void explain_none(const Invocation& call, const RelabelArguments& arguments) {
  if (arguments.options.limit == 0U) return;
  const std::string reason = why_no_relabelling(arguments.target, arguments.options, call.context);
  if (!reason.empty()) {
    call.out.note("no solutions: " + reason);
  } else if (!arguments.count) {
    call.out.note(arguments.options.shard.count > 1 ? "no solutions in this shard"
                                                    : "no solutions");
  }
}

void list_solutions(const Invocation& call, const RelabelArguments& arguments) {
  Relabellings solutions(arguments.target, arguments.options, call.context);
  std::optional<Solution> solution = solutions.next();
  if (call.format == Format::csv) call.out.write("solution,die,faces\n");
  if (!solution) explain_none(call, arguments);
  std::string line;
  for (std::uint64_t number = 1; solution; ++number, solution = solutions.next()) {
    format_solution(line, *solution, number, call.format);
    call.out.write(line);
  }
}

void count_solutions(const Invocation& call, const RelabelArguments& arguments,
                     const Counter& counter) {
  bool first = true;
  const auto write = [&](const std::string& target, const std::string& prefix,
                         const Integer& count) {
    const std::string digits = count.get_str();
    if (call.format == Format::json) {
      call.out.write("{\"target\":" + json_string(target) + R"(,"count":")" + digits + "\"}\n");
    } else if (call.format == Format::csv) {
      call.out.write((first ? "target,count\n" : "") + csv_expression(target) + "," + digits +
                     "\n");
    } else {
      call.out.write(prefix + digits + "\n");
    }
    first = false;
  };
  if (const auto& range = arguments.range) {
    const auto each = [&](std::uint64_t sides, const Integer& count) {
      write(standard_dice_name(range->dice, sides), std::to_string(sides) + " ", count);
    };
    counter.range(*range, each, arguments.options, call.context, arguments.checkpoint);
    return;
  }
  const Integer count =
      counter.one(arguments.target, arguments.options, call.context, arguments.checkpoint);
  write(arguments.name, "", count);
  if (count == 0) explain_none(call, arguments);
}

Command describe_relabel() {
  return {
      .name = "relabel",
      .operands = "TARGET",
      .summary = "Find every set of dice whose sum has the probabilities of TARGET",
      .description =
          "TARGET is a roll, a number N for two standard N-sided dice, or with --count a range of "
          "such numbers. Solutions have as many dice as the target, with the same numbers of "
          "faces, unless --faces says otherwise.",
      .options = {{"--count", "", "Print only the number of solutions"},
                  {"--faces", "A,B,...|any", "These numbers of faces, or any"},
                  {"--dice", "K", "How many dice, for a number as TARGET or --faces any"},
                  {"--min-face", "L", "The least face allowed (default 1)"},
                  {"--max-face", "H", "The greatest face allowed"},
                  {"--with", "DIE", "Only solutions that contain this die; may be repeated"},
                  {"--distinct-dice", "", "Each die that occurs in some solution, once"},
                  {"--limit", "K", "Stop after K solutions"},
                  {"--checkpoint", "FILE", "Record a count's progress there, and resume from it"},
                  {"--shard", "I/N", "Part I of N; the parts' counts add up"}},
      .examples = {"relabel 6", "relabel 3d8 --count", "relabel 2d6 --faces 4,9",
                   "relabel 2d6 --with 'd{1,2,2,3,3,4}'", "relabel 1..100 --count"},
      .seconds_to_stop = 5};
}

}  // namespace

Command relabel_command() {
  Command command = describe_relabel();
  command.run = [](Invocation& call) {
    const RelabelArguments arguments = read_relabel_arguments(call);
    const auto count = [](const auto&... all) { return count_relabellings(all...); };
    if (arguments.count) {
      count_solutions(call, arguments, {count, count});
    } else {
      list_solutions(call, arguments);
    }
  };
  return command;
}

Command relabel_command(const Counter& counter) {
  Command command = describe_relabel();
  command.examples = {"relabel 5040 --count --checkpoint 5040.state"};
  command.run = [counter](Invocation& call) {
    const RelabelArguments arguments = read_relabel_arguments(call);
    if (!arguments.count) {
      throw InputError(
          "this program only counts: add --count, or list in parts with "
          "`cyclodice relabel ... --shard I/N`");
    }
    count_solutions(call, arguments, counter);
  };
  return command;
}

}  // namespace cyclodice::cli
