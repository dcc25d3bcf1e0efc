// Small tables of text in aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/framework/output.hpp"
#include "cli/framework/terminal.hpp"

namespace cyclodice::cli {

struct Grid {
  std::vector<std::vector<std::string>> rows;  ///< The first is the heading; all are as long.
  std::size_t left_aligned = 0;                ///< How many of the first columns hold words.

  /// A grid too wide for the terminal is printed in parts. Each repeats the first `keys` columns,
  /// and takes the others `together` at a time.
  std::size_t keys = 1;
  std::size_t together = 1;

  std::size_t width() const;
  void write(Output& out, const Terminal& terminal) const;
};

std::string aligned_left(std::string_view text, std::size_t width);
std::string aligned_right(std::string_view text, std::size_t width);

/// Writes `line` without its trailing spaces, and a newline.
void write_line(Output& out, std::string line);

/// Stands for an expression that is too long for its column: A to Z, then AA, AB and so on.
std::string letter_name(std::size_t index);

}  // namespace cyclodice::cli
