// All of the project's CSV syntax. Rows that start alike are copies of one.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "report/page.hpp"

namespace cyclodice::report {

class CsvRow {
 public:
  /// In quotes if it needs them. What a spreadsheet would run as a formula gets an apostrophe.
  CsvRow& text(std::string_view field);

  /// Text that still reads back as notation: "-2d6" is guarded as "(-2d6)".
  CsvRow& expression(std::string_view field);

  /// A number's own characters, which need no guard; none for an empty field.
  CsvRow& number(std::string_view field);
  CsvRow& blanks(std::size_t count);

  /// In one field, with spaces between them.
  CsvRow& integers(std::span<const std::int64_t> values);

  /// Writes the row, which has at least one field, and starts another.
  void send(const TextSink& sink);

 private:
  std::string fields_;  ///< Each with a comma after it.
};

}  // namespace cyclodice::report
