// Keeps the prompt's history between sessions, in $XDG_STATE_HOME/cyclodice/history. The prompt
// works without it, so failures here are ignored.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cyclodice::cli {

inline constexpr std::size_t kLinesOfHistory = 1000;

/// The latest lines, oldest first.
std::vector<std::string> load_history();

/// Appends at once, so that several prompts can be open and a crash loses nothing.
void save_to_history(const std::string& line);

}  // namespace cyclodice::cli
