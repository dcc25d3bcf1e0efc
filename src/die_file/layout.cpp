#include "die_file/layout.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "die_file/numeral.hpp"
#include "notation/characters.hpp"

namespace cyclodice::die_file {
namespace {

constexpr std::size_t rows_sampled = 200;
constexpr std::size_t most_title_notes = 8;

/// What programs write where a number is missing, such as NaN or #DIV/0!.
bool is_missing_number(const Cell& cell) {
  constexpr std::array<std::string_view, 10> marks = {
      "nan", "inf", "infinity", "-inf", "-infinity", "null", "na", "n/a", "#n/a", "∞"};
  const std::string text = notation::fold(cell.text);
  const bool formula_error = text.starts_with('#') && !text.starts_with("# ") &&
                             (text.ends_with('!') || text.ends_with('?'));
  return formula_error || std::find(marks.begin(), marks.end(), text) != marks.end();
}

/// True also for a spoilt number such as "1-3" or "1.2.3", which must not pass for a header.
bool looks_numeric(const Cell& cell) {
  const std::u32string codes = notation::folded_codes(cell.text);
  const bool digits = std::ranges::any_of(codes, notation::is_digit);
  const bool letters = std::ranges::any_of(codes, notation::is_letter);
  return (digits && (!letters || read_numeral(cell.text).is_number())) || is_missing_number(cell);
}

bool has_number(const Row& row) { return std::ranges::any_of(row.cells, looks_numeric); }

/// The separator under which the first rows make the most sense.
char choose_separator(const Source& source) {
  const std::string_view text = source.text();
  constexpr std::string_view separators = ",;\t";
  if (text.size() > 4 && text.starts_with("sep=") && separators.find(text[4]) != text.npos) {
    return text[4];
  }
  char best = ',';
  std::ptrdiff_t best_score = 0;
  for (const char separator : separators) {
    if (text.find(separator) == std::string_view::npos) continue;
    RowReader rows(source, separator);
    std::ptrdiff_t score = 0;
    Row row;
    for (std::size_t sampled = 0; sampled < rows_sampled && rows.next(row);) {
      if (row.cells.empty() || (sampled == 0 && !has_number(row))) continue;
      ++sampled;
      // "1;0,75" splits at its comma too, but then only its second cell is a number.
      const auto is_number = [](const Cell& cell) { return read_numeral(cell.text).is_number(); };
      score += std::ranges::count_if(row.cells, is_number) + (is_number(row.cells[0]) ? 2 : 0);
    }
    if (score > best_score) {
      best = separator;
      best_score = score;
    }
  }
  return best;
}

/// The line of the first row of faces, or 0. A row such as "five,1" counts as one, to be reported
/// as wrong, unless a header follows it: then it is a title such as "Edition,2".
std::size_t first_table_line(RowReader rows) {
  std::size_t line = 0;
  for (Row row; rows.next(row);) {
    rows.require_closed_quotes(row);
    if (!has_number(row)) {
      if (row.cells.size() > 1) line = 0;
      continue;
    }
    if (line == 0) line = row.line;
    if (looks_numeric(row.cells[0])) break;
  }
  return line;
}

/// Whether the first word of `cell` is one of `names`, or its plural.
bool is_headed(const Cell& cell, std::initializer_list<std::string_view> names) {
  const std::string folded = notation::fold(cell.text);
  std::string_view word = std::string_view(folded).substr(0, folded.find_first_of(" _(.:"));
  if (word.ends_with('s')) word.remove_suffix(1);
  return std::find(names.begin(), names.end(), word) != names.end();
}

bool names_faces(const Cell& cell) {
  return is_headed(cell, {"face", "value", "outcome", "result"});
}

bool names_weights(const Cell& cell) {
  return is_headed(cell, {"weight", "way", "count", "chance", "probability", "prob", "frequency",
                          "freq", "percent", "percentage", "%"});
}

/// Takes the columns from a header that names both, in any order and among any others.
bool read_named_columns(const Row& header, Layout& layout) {
  const auto face = std::ranges::find_if(header.cells, names_faces);
  const auto weight = std::ranges::find_if(header.cells, names_weights);
  const auto face_columns = std::ranges::count_if(header.cells, names_faces);
  if (face_columns != 1 || weight == header.cells.end()) return false;
  layout.face_column = face->column;
  layout.weight_column = weight->column;
  for (const Cell& cell : header.cells) {
    if (&cell != &*face && &cell != &*weight) layout.unread_columns.push_back(cell.column);
  }
  if (!layout.unread_columns.empty()) {
    layout.note(header, filled(R"(read only the columns "$1" and "$2")", printable(face->text),
                               printable(weight->text)));
  }
  return true;
}

/// Faces, then weights, in the columns that the first row fills.
void read_columns_in_order(const Source& source, const Row& header, const Row& first,
                           Layout& layout) {
  layout.face_column = first.cells[0].column;
  if (first.cells.size() == 1) return;
  layout.weight_column = first.cells[1].column;
  if (header.cells.size() < 2) return;
  const Cell* left = header.find(layout.face_column);
  const Cell* right = header.find(*layout.weight_column);
  if ((left != nullptr && names_weights(*left)) || (right != nullptr && names_faces(*right))) {
    source.fail(header.span, "this header doesn't say which column holds the weights",
                R"(Head the columns "face" and "weight".)");
  }
}

}  // namespace

Layout find_layout(const Source& source) {
  const char separator = choose_separator(source);
  Layout layout{separator, RowReader(source, separator)};
  const std::size_t table_line = first_table_line(layout.rows);
  if (table_line == 0) {
    source.fail({}, "the file has no faces",
                "Write one whole number a line, or a whole number and its weight.");
  }

  Row above;  // the last row before the table
  Row row;
  std::size_t titles = 0;
  const auto note = [&](std::string_view role) {
    layout.note(above, filled("took \"$1\" for $2", source.quote(above.span), role));
  };
  for (RowReader ahead = layout.rows; ahead.next(row) && row.line < table_line;) {
    if (above.line != 0 && ++titles <= most_title_notes) note("a title");
    above = row;
    layout.rows = ahead;
  }
  if (titles > most_title_notes) {
    layout.notes.push_back(filled("took $1 more rows before line $2 for titles",
                                  titles - most_title_notes, above.line));
  }
  if (above.line != 0) note(above.cells.size() >= row.cells.size() ? "a header" : "a title");

  if (!read_named_columns(above, layout)) read_columns_in_order(source, above, row, layout);
  return layout;
}

}  // namespace cyclodice::die_file
