#include "cli/prompt/history_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/framework/output.hpp"
#include "cli/input/files.hpp"
#include "cyclodice/errors.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

// Empty if the user has no home.
std::filesystem::path history_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/')
    return std::filesystem::path(state) / "cyclodice/history";
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] != '/') return {};
  return std::filesystem::path(home) / ".local/state/cyclodice/history";
}

}  // namespace

std::vector<std::string> load_history() {
  constexpr std::size_t kLargestHistory = std::size_t{64} << 20;
  std::vector<std::string> lines;
  try {
    lines = support::split(read_file(history_path(), kLargestHistory), '\n');
    std::erase(lines, "");
    if (lines.size() > 2 * kLinesOfHistory) {
      lines.erase(lines.begin(), lines.end() - kLinesOfHistory);
      write_whole_file(history_path(), support::joined(lines, "\n") + "\n");
    }
  } catch (const Error&) {
    // There is no history yet, or it is read-only.
  }
  return lines;
}

void save_to_history(const std::string& line) {
  const std::filesystem::path path = history_path();
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return;
  write_all(descriptor, line + "\n");
  close(descriptor);
}

}  // namespace cyclodice::cli
