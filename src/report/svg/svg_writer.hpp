// What --plot draws: the distributions of rolls, or numbers along a sweep.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/table_reader.hpp"

namespace cyclodice::cli {

/// The file to draw in, if any. Throws InputError unless its name ends in ".svg", which keeps a
/// slip from overwriting a file of dice.
std::optional<std::string> plot_path(const Invocation& call);

/// Overlays the questions that are rolls.
void plot_rolls(const Invocation& call, const Questions& questions, const Tables& tables);

struct SweptNumber {
  std::string label;
  std::function<std::optional<Rational>(std::size_t point)> at;
};

/// The first name of the sweep runs along the x axis. There is a line for each number at each
/// value of the other names.
void plot_sweep(const Invocation& call, const Sweep& sweep, const std::vector<SweptNumber>& numbers,
                const std::string& y_label);

}  // namespace cyclodice::cli
