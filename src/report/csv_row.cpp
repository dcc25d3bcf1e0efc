#include "report/csv_row.hpp"

#include "report/number_text.hpp"
#include "report/quoting.hpp"

namespace cyclodice::report {
namespace {

bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

}  // namespace

CsvRow& CsvRow::text(std::string_view field) {
  // Spreadsheets in many countries split at semicolons.
  const char* quote = field.find_first_of(",;\"\t\r\n") == std::string_view::npos ? "" : "\"";
  fields_.append(quote).append(starts_formula(field) ? "'" : "");
  fields_ +=
      escaped_text(field, [](char ascii) { return std::string(ascii == '"' ? 2 : 1, ascii); });
  fields_.append(quote) += ',';
  return *this;
}

CsvRow& CsvRow::expression(std::string_view field) {
  return starts_formula(field) ? text("(" + std::string(field) + ")") : text(field);
}

CsvRow& CsvRow::number(std::string_view field) {
  fields_.append(field) += ',';
  return *this;
}

CsvRow& CsvRow::blanks(std::size_t count) {
  fields_.append(count, ',');
  return *this;
}

CsvRow& CsvRow::integers(std::span<const std::int64_t> values) {
  append_integers(fields_, values, ' ');
  return blanks(1);
}

void CsvRow::send(const TextSink& sink) {
  fields_.back() = '\n';
  sink(fields_);
  fields_.clear();
}

}  // namespace cyclodice::report
