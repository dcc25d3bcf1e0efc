// Small tables of text in aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/page.hpp"

namespace cyclodice::report {

struct Grid {
  std::vector<std::vector<std::string>> rows;  ///< The first is the heading; all are as long.
  std::size_t left_aligned = 0;                ///< How many of the first columns hold words.

  /// A grid too wide for the screen is written in parts. Each repeats the first `keys` columns,
  /// and takes the others `together` at a time.
  std::size_t keys = 1;
  std::size_t together = 1;

  std::size_t width() const;
  void write(const Page& page) const;
};

std::string aligned_left(std::string_view text, std::size_t width);
std::string aligned_right(std::string_view text, std::size_t width);

/// For names too long for their columns: makes them A to Z, then AA, AB, and writes the key.
void replace_with_letters(std::vector<std::string>& names, const Page& page);

}  // namespace cyclodice::report
