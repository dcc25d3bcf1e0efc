#include "cli/framework/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/framework/command.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool locale_is_unicode() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = support::lower_case(environment_value(name));
    if (locale.empty()) continue;
    return locale.find("utf-8") != std::string::npos || locale.find("utf8") != std::string::npos;
  }
  return false;
}

}  // namespace

Terminal describe_terminal(int descriptor) {
  Terminal terminal;
  terminal.unicode = locale_is_unicode();
  if (isatty(descriptor) == 0) return terminal;
  terminal.summarises = true;
  terminal.controls = environment_value("TERM") != "dumb";
  terminal.colour = terminal.controls && environment_value("NO_COLOR").empty();
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col != 0) {
    terminal.columns = size.ws_col;
  } else if (const auto columns = parse_integer(environment_value("COLUMNS"));
             columns && *columns > 0 && *columns <= UINT16_MAX) {
    terminal.columns = columns->get_ui();
  }
  return terminal;
}

}  // namespace cyclodice::cli
