// The relabel command: lists or counts the sets of dice whose sum is a target.
#include "cli/commands.hpp"
#include "cli/relabel_arguments.hpp"
#include "relabel/counts.hpp"

namespace cyclodice::cli {
namespace {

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
  report::RelabelResult solutions(Relabellings(arguments.target, arguments.options, call.context));
  const bool none = solutions.empty();
  call.format.relabel(solutions, call.page());
  if (none) explain_none(call, arguments);
}

void count_solutions(const Invocation& call, const RelabelArguments& arguments,
                     const search::SeriesCounter& counter) {
  const report::Page page = call.page();
  if (const auto& range = arguments.range) {
    const auto each = [&](std::uint64_t sides, const Integer& count) {
      const std::string name = standard_dice_name(to_integer(range->dice), to_integer(sides));
      call.format.count({name, count, sides, sides == range->first}, page);
    };
    return relabel::count_range(counter, *range, each, arguments.options, call.context,
                                arguments.checkpoint);
  }
  const Integer count = relabel::count_target(counter, arguments.target, arguments.options,
                                              call.context, arguments.checkpoint);
  call.format.count({arguments.name, count}, page);
  if (count == 0) explain_none(call, arguments);
}

void run_relabel(Invocation& call) {
  const RelabelArguments arguments = read_relabel_arguments(call);
  if (!arguments.count) return list_solutions(call, arguments);
  count_solutions(call, arguments, search::count_on_threads);
}

}  // namespace

Command relabel_command() {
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
      .formats = report::formats_for(&report::Writer::relabel),
      .examples = {"relabel 6", "relabel 3d8 --count", "relabel 2d6 --faces 4,9",
                   "relabel 2d6 --with 'd{1,2,2,3,3,4}'", "relabel 1..100 --count"},
      .seconds_to_stop = 5,
      .run = run_relabel};
}

Command relabel_command(const search::SeriesCounter& counter) {
  Command command = relabel_command();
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
