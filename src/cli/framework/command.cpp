#include "cli/framework/command.hpp"

#include <unistd.h>

#include "cli/framework/terminal.hpp"

namespace cyclodice::cli {

std::optional<std::string> Arguments::value(std::string_view option) const {
  const auto found = options.find(option);
  if (found == options.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::int64_t> Arguments::integer(std::string_view option, std::int64_t least,
                                               std::int64_t most) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  const auto number = parse_integer(*text);
  if (number && *number >= least && *number <= most) return to_int64(*number);
  std::string wanted = "a whole number";
  if (number) {
    wanted += *number < least ? " of at least " + std::to_string(least)
                              : " of at most " + std::to_string(most);
  }
  throw InputError(std::string(option) + " takes " + wanted + ", not " + in_quotes(*text));
}

report::Page Invocation::page() const {
  return {.write = [this](std::string_view text) { out.write(text); },
          .context = context,
          .screen = describe_terminal(STDOUT_FILENO),
          .controls = {.digits = "--digits",
                       .sweep = "--for",
                       .plot = "--plot",
                       .data_formats = "--format json or csv",
                       .stop_summarising = "redirect the output"},
          .note = [this](std::string_view text) { out.note(text); }};
}

std::optional<Integer> parse_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  const Integer magnitude(std::string(text), 10);
  return negative ? -magnitude : magnitude;
}

}  // namespace cyclodice::cli
