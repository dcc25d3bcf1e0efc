#include "cli/framework/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <utility>

#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

constexpr std::size_t kHelpColumn = 22;

// Put before each word that is no option, or CLI11 would read "-d6" as -d with the value 6.
constexpr char kShield = '\x01';

bool is_option_word(const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  return word == "-h" || (name.size() > 2 && name.starts_with("--") && name[2] != '-' &&
                          std::all_of(name.begin(), name.end(), [](unsigned char letter) {
                            return std::isalpha(letter) != 0 || letter == '-' || letter == '_';
                          }));
}

// In reverse order, as CLI11 wants them.
std::vector<std::string> shielded_words(const std::vector<std::string>& words) {
  std::vector<std::string> shielded;
  bool options_ended = false;
  for (std::string word : words) {
    if (word == "--" && !std::exchange(options_ended, true)) continue;
    if (options_ended || !is_option_word(word)) {
      word.insert(0, 1, kShield);
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      word.insert(equals + 1, 1, kShield);
    }
    shielded.push_back(std::move(word));
  }
  return {shielded.rbegin(), shielded.rend()};
}

void declare_options(CLI::App& app, const std::vector<Option>& options, const std::string& group) {
  for (const Option& option : options) {
    const std::string help = support::wrapped(option.help, kHelpWidth - kHelpColumn);
    // A value is optional to CLI11, so that it doesn't take the next option for one.
    CLI::Option* declared =
        option.value_name.empty()
            ? app.add_flag(option.name, help)
            : app.add_option(option.name, CLI::callback_t(), help)->type_size(0, 1);
    declared->option_text(option.value_name.empty() ? " " : option.value_name);
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group(group);
  }
}

void declare_command(CLI::App& app, const Command& command) {
  app.set_help_flag();
  app.allow_extras();
  declare_options(app, command.options, "Options");
  declare_options(app, command.common_options(), "Common options");
  declare_options(app, {{"-h,--help", "", "Show this help"}}, "Common options");
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  const std::vector<std::string> names = command.option_names();
  const auto near = support::nearest_word(name.starts_with("--") ? name : "-" + name, names);
  throw InputError(
      command.name + " has no option " + in_quotes(name) + "; " +
      (near ? "did you mean " + *near + "?" : "it takes " + support::listed(names, "and")));
}

void collect_values(const CLI::App& app, const Option& option, Arguments& arguments) {
  const std::vector<std::string>& given = app.get_option(option.name)->results();
  if (given.empty()) return;
  std::vector<std::string>& values = arguments.options[option.name];
  for (const std::string& value : given) {
    if (option.value_name.empty()) {
      if (value.starts_with(kShield)) throw InputError(option.name + " takes no value");
    } else if (value.size() > 1 && value.starts_with(kShield)) {
      values.push_back(value.substr(1));
    } else {
      throw InputError(option.name + " needs a value: write " + option.name + " " +
                       option.value_name);
    }
  }
}

}  // namespace

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  CLI::App app;
  declare_command(app, command);
  try {
    app.parse(shielded_words(words));
  } catch (const CLI::Error& error) {
    throw InputError(error.what());
  }
  if (app.count("--help") != 0) return {.operands = {}, .options = {{"--help", {}}}};
  Arguments arguments;
  const std::vector<std::string> names = command.option_names();
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with(kShield)) refuse_option(command, word);
    std::string operand = word.substr(1);
    // "-count" is far more likely a slip than the negative of a name.
    if (std::ranges::count(names, "-" + operand) != 0 && std::ranges::count(words, "--") == 0) {
      refuse_option(command, operand);
    }
    arguments.operands.push_back(std::move(operand));
  }
  for (const Option& option : command.all_options()) collect_values(app, option, arguments);
  return arguments;
}

std::string command_help(const std::string& program_name, const Command& command) {
  CLI::App app;
  declare_command(app, command);
  CLI::Formatter formatter;
  formatter.column_width(kHelpColumn);
  std::string options = formatter.make_groups(&app, CLI::AppFormatMode::Normal);
  if (const std::size_t gap = options.find("\n\n\n"); gap != std::string::npos)
    options.erase(gap, 1);
  return "Usage: " + program_name + " " + command.name + " " + command.operands + " [OPTIONS]\n\n" +
         support::wrapped(command.description, kHelpWidth) + "\n" + options + "\n" +
         examples_help(program_name, command.examples);
}

std::string examples_help(const std::string& program_name,
                          const std::vector<std::string>& examples) {
  const std::string line_start = "\n  " + program_name + " ";
  return "Examples:" + line_start + support::joined(examples, line_start) + "\n";
}

}  // namespace cyclodice::cli
