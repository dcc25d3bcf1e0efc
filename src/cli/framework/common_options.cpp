#include "cli/framework/common_options.hpp"

#include <algorithm>
#include <utility>

#include "cyclodice/errors.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

const report::Writer& read_format(const Command& command, const std::string& text) {
  const std::vector<std::string> names = format_names(command);
  const auto found = std::find(names.begin(), names.end(), support::lower_case(text));
  if (found == names.end()) {
    throw InputError("--format for " + command.name + " is " + support::listed(names, "or") +
                     ", not " + in_quotes(text));
  }
  return *command.formats[found - names.begin()];
}

// Reads "500M", "1.5G", "8GiB" or a number of bytes.
std::uint64_t read_memory_size(const std::string& text) {
  const std::string lower = support::lower_case(text);
  const std::size_t unit_start = std::min(lower.find_first_not_of("0123456789."), lower.size());
  std::string digits = lower.substr(0, unit_start);
  std::string_view unit = std::string_view(lower).substr(unit_start);
  if (unit.starts_with(' ')) unit.remove_prefix(1);

  std::string scale = "1";
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    scale.append(digits.size() - point, '0');
  }
  const std::size_t prefix = unit.empty() ? std::string::npos : std::string("kmgt").find(unit[0]);
  const bool has_prefix = prefix != std::string::npos;
  if (has_prefix) unit.remove_prefix(unit.substr(1) == "ib" ? 2 : 1);

  Integer bytes = parse_integer(digits).value_or(0);
  bytes = (bytes << (has_prefix ? 10 * (prefix + 1) : 0)) / Integer(scale);
  if (bytes == 0 || !(unit.empty() || unit == "b")) {
    throw InputError("--max-memory takes a size such as 500M or 8G, not " + in_quotes(text));
  }
  return fits_uint64(bytes) ? to_uint64(bytes) : UINT64_MAX;
}

unsigned read_digits(const Arguments& arguments) {
  const auto digits =
      static_cast<unsigned>(arguments.integer("--digits", 0, INT32_MAX).value_or(7));
  constexpr unsigned kMostPlaces = 1'000'000;
  if (digits > kMostPlaces) {
    throw LimitError("--digits can be at most " +
                     support::with_commas(std::to_string(kMostPlaces)));
  }
  return digits;
}

}  // namespace

std::vector<Option> common_options(const Command& command) {
  return {
      {"--format", "FORMAT", support::listed(format_names(command), "or") + "; text by default"},
      {"--digits", "D", "Decimal places; 7 by default"},
      {"--threads", "T", "Threads to use; by default, one for each core"},
      {"--max-memory", "SIZE",
       "Refuse work that needs more, such as 500M or 8G; by default, half of what is available"},
  };
}

std::vector<std::string> option_names(const Command& command) {
  std::vector<std::string> names;
  for (const auto& options : {command.options, common_options(command)}) {
    for (const Option& option : options) names.push_back(option.name);
  }
  names.emplace_back("--help");
  return names;
}

std::vector<std::string> format_names(const Command& command) {
  std::vector<std::string> names;
  names.reserve(command.formats.size());
  for (const report::Writer* format : command.formats) names.emplace_back(format->name);
  return names;
}

Invocation make_invocation(const Command& command, Arguments arguments, Session session,
                           Output& out) {
  const report::Writer& format = read_format(command, arguments.value("--format").value_or("text"));
  const unsigned digits = read_digits(arguments);
  Context context;
  context.threads = static_cast<unsigned>(arguments.integer("--threads", 1, INT32_MAX).value_or(0));
  if (const auto size = arguments.value("--max-memory")) {
    context.max_memory = read_memory_size(*size);
  }
  return {std::move(arguments), format, digits,           std::move(context),
          session.scope,        out,    session.at_prompt};
}

}  // namespace cyclodice::cli
