// What the command line's tests ask of every run.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "helpers/process.hpp"
#include "helpers/scratch_folder.hpp"
#include "report/quoting.hpp"
#include "support/words.hpp"

namespace cyclodice::testing {

using Strings = std::vector<std::string>;

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline Strings lines_of(const std::string& text) {
  Strings lines = support::split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

inline std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  for (const std::string& line : lines_of(text)) {
    widest = std::max(widest, report::text_width(line) - (line.ends_with('\r') ? 1 : 0));
  }
  return widest;
}

/// The standard output of a run that must succeed.
inline std::string answer(const Strings& arguments, const Launch& launch = {}) {
  const Finished done = run(arguments, launch);
  INFO(support::joined(arguments, " "), "\n", done.err);
  REQUIRE(done.status == 0);
  return done.out;
}

/// The run must end with `status`, say `message` and print nothing to standard output.
inline void check_refusal(const Strings& arguments, int status, const std::string& message,
                          const Launch& launch = {}) {
  const Finished done = run(arguments, launch);
  INFO(report::cut_to_width(support::joined(arguments, " "), 200), "\n", done.err);
  CHECK(done.status == status);
  CHECK(done.out.empty());
  CHECK(contains(done.err, message));
}

inline Launch in_folder(const ScratchFolder& folder) { return {.folder = folder.path()}; }

inline std::string source_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(std::string(CYCLODICE_SOURCE_DIR "/") + path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace cyclodice::testing
