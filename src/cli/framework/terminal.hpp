// What the other end of an output stream can show.
#pragma once

#include "report/page.hpp"

namespace cyclodice::cli {

struct Terminal : report::Screen {
  bool controls = false;  ///< Whether it follows escape sequences.
};

/// Follows NO_COLOR, TERM, the locale and, on a terminal that doesn't know its size, COLUMNS.
Terminal describe_terminal(int descriptor);

}  // namespace cyclodice::cli
