// Drives the writers with no command line.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "report/writer.hpp"

namespace cyclodice::report {

/// Evaluates `texts` for each of `ns` as n, or just once if there are none.
inline Worksheet sheet_of(const std::vector<std::string>& texts, unsigned digits = 2,
                          const std::vector<std::int64_t>& ns = {}) {
  Worksheet sheet{.digits = digits};
  if (!ns.empty()) sheet.sweep = {{"n"}, {ns}};
  for (std::size_t point = 0; point < sheet.sweep.points(); ++point) {
    Scope scope;
    if (!ns.empty()) scope.define("n", Rational(for_gmp(ns[point])));
    for (const std::string& text : texts)
      sheet.all.push_back({text, scope.run(text)->value, point});
  }
  return sheet;
}

inline TextSink into(std::string& text) {
  return [&text](std::string_view more) { text += more; };
}

template <class Result>
std::string written(Write<Result> write, std::type_identity_t<Result>& result, Screen screen = {}) {
  std::string text;
  write(result, {.write = into(text), .screen = screen});
  return text;
}

inline std::string evaluated(const Writer& writer, const Worksheet& sheet, Screen screen = {},
                             Counting counting = Counting::exactly) {
  return written(writer.eval, {sheet, counting, {}}, screen);
}

inline bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace cyclodice::report
