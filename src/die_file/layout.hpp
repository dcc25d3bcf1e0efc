// Finds the table in a die file: its separator, where its rows start, and which columns to read.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "die_file/rows.hpp"

namespace cyclodice::die_file {

struct Layout {
  char separator;
  RowReader rows;  ///< At the first row of faces.
  std::size_t face_column = 0;
  std::optional<std::size_t> weight_column = {};
  std::vector<std::size_t> unread_columns = {};  ///< Ascending. The header names them otherwise.
  std::vector<std::string> notes = {};           ///< On every row and column left out.

  void note(const Row& row, std::string_view text) {
    notes.push_back(filled("line $1: $2", row.line, text));
  }
};

/// Throws NotationError if there is no table, or its columns can't be told apart.
Layout find_layout(const Source& source);

}  // namespace cyclodice::die_file
