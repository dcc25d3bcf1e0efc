#include "cli/relabel_arguments.hpp"

#include "cyclodice/notation.hpp"
#include "cyclodice/pool.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

// Nothing unless the text, apart from spaces around it, is a whole number above 0.
std::optional<std::uint64_t> positive_integer(std::string_view text) {
  const auto value = parse_integer(support::trimmed(text, " "));
  if (!value || *value < 1) return std::nullopt;
  if (!fits_int64(*value)) throw LimitError(in_quotes(text) + " doesn't fit in 64 bits");
  return to_uint64(*value);
}

void read_faces(const std::string& text, RelabelOptions& options) {
  options.any_faces = text == "any" || text == "ANY" || text == "Any";
  if (options.any_faces) return;
  for (const std::string& item : support::split(text, ',')) {
    const auto faces = positive_integer(item);
    if (!faces) {
      throw InputError(
          "--faces takes `any`, or a number of faces above 0 for each die, as in 4,9; found " +
          in_quotes(text));
    }
    options.faces.push_back(*faces);
  }
}

Shard read_shard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto index = positive_integer(text.substr(0, slash));
  const auto count = positive_integer(text.substr(std::min(slash + 1, text.size())));
  if (!index || !count || *index > *count) {
    throw InputError("--shard takes I/N with I from 1 to N, as in 3/8; found " + in_quotes(text));
  }
  return {*index, *count};
}

Answer read_expression(const Invocation& call, const std::string& text) {
  Scope scope = call.scope;
  std::optional<Answer> answer = scope.run(text, call.context);
  if (!answer) throw InputError("expected dice, such as 2d6; found " + in_quotes(text));
  for (const std::string& hint : answer->hints) call.out.note(hint, "hint");
  return std::move(*answer);
}

RelabelOptions read_relabel_options(const Invocation& call) {
  RelabelOptions options;
  if (const auto faces = call.value("--faces")) read_faces(*faces, options);
  options.dice = call.integer("--dice", 1);
  options.min_face = call.integer("--min-face").value_or(options.min_face);
  options.max_face = call.integer("--max-face");
  options.distinct_dice = call.has("--distinct-dice");
  options.limit = call.integer("--limit", 0);
  if (const auto shard = call.value("--shard")) {
    options.shard = read_shard(*shard);
    if (options.limit || options.distinct_dice) {
      throw InputError(
          "--shard can't be used with --limit or --distinct-dice, since the parts would not add "
          "up");
    }
  }
  for (const std::string& text : call.values("--with")) {
    const Answer answer = read_expression(call, text);
    if (!std::holds_alternative<Roll>(answer.value)) {
      throw InputError("--with takes a die, such as 'd{1,2,2,3,3,4}'; found " + in_quotes(text));
    }
    options.with.push_back(std::get<Roll>(answer.value));
  }
  return options;
}

std::optional<SidesRange> read_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos || text.find_first_not_of("0123456789.-+ ") != text.npos) {
    return std::nullopt;
  }
  const auto first = positive_integer(text.substr(0, dots));
  const auto last = positive_integer(text.substr(dots + 2));
  if (!first || !last) {
    throw InputError("a range is two numbers of sides above 0, as in 1..100; found " +
                     in_quotes(text));
  }
  return SidesRange{*first, *last};
}

void read_target(const Invocation& call, RelabelArguments& arguments) {
  if (call.operands.empty()) {
    throw InputError("relabel needs a target: a number of sides such as 6, or dice such as 3d8");
  }
  if (call.operands.size() > 1) {
    throw InputError(
        "relabel takes one target; put it in quotes, as in 'd4 + d6' or '2d{1,2,2,3}'");
  }
  const std::string& text = call.operands.front();
  RelabelOptions& options = arguments.options;
  const std::uint64_t standard_dice = options.dice.value_or(2);
  arguments.range = read_range(text);
  if (arguments.range) {
    arguments.range->dice = standard_dice;
    options.dice.reset();
    return;
  }
  Answer answer = read_expression(call, text);
  if (const auto* sides = std::get_if<Rational>(&answer.value)) {
    if (sides->get_den() != 1 || *sides < 1) {
      throw InputError("a number of sides is a whole number above 0; found " + in_quotes(text));
    }
    arguments.target = dice(standard_dice, sides->get_num());
    arguments.name = standard_dice_name(for_gmp(standard_dice), sides->get_num());
    options.dice.reset();
  } else {
    arguments.target = std::get<Roll>(answer.value);
    arguments.name = std::move(answer.expression);
  }
}

}  // namespace

std::string standard_dice_name(const Integer& dice, const Integer& sides) {
  return (dice == 1 ? "" : dice.get_str()) + "d" + sides.get_str();
}

RelabelArguments read_relabel_arguments(const Invocation& call) {
  RelabelArguments arguments;
  arguments.options = read_relabel_options(call);
  read_target(call, arguments);
  arguments.count = call.has("--count");
  arguments.checkpoint = call.value("--checkpoint").value_or("");
  if (call.has("--checkpoint") && arguments.checkpoint.empty()) {
    throw InputError("--checkpoint needs the name of a file");
  }
  if (!arguments.count && arguments.range) {
    throw InputError("a range can only be counted; add --count");
  }
  if (!arguments.count && !arguments.checkpoint.empty()) {
    throw InputError(
        "--checkpoint resumes counts, so it needs --count; to list in parts that can "
        "be repeated one by one, use --shard");
  }
  return arguments;
}

}  // namespace cyclodice::cli
