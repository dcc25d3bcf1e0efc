#include "die_file/rows.hpp"

#include <algorithm>
#include <utility>

#include "notation/characters.hpp"
#include "support/text.hpp"

namespace cyclodice::die_file {
namespace {

// As many as a spreadsheet has. It keeps one endless row from filling the memory.
constexpr std::size_t most_cells = 16384;

std::string trimmed(std::string_view text) {
  std::string_view kept;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = support::take_character(rest);
    if (notation::fold(code) != ' ' && code != '\n') kept = {text.data(), rest.data()};
    if (kept.empty()) text = rest;
  }
  return std::string(kept);
}

}  // namespace

const Cell* Row::find(std::size_t column) const {
  const auto found = std::ranges::find(cells, column, &Cell::column);
  return found == cells.end() ? nullptr : &*found;
}

bool RowReader::next(Row& row) {
  const std::string_view text = source_->text();
  row.cells.clear();
  row.quote_left_open = false;
  while (row.cells.empty() && !row.quote_left_open && at_ < text.size()) {
    row.line = line_;
    row.span.begin = at_;
    for (std::size_t column = 0;; ++column, ++at_) {
      read_cell(column, row);
      if (at_ == text.size() || text[at_] == '\n') break;
    }
    row.span.end = at_++;
    ++line_;
  }
  return !row.cells.empty() || row.quote_left_open;
}

void RowReader::require_closed_quotes(const Row& row) const {
  if (!row.quote_left_open) return;
  source_->fail(row.span, "a quotation mark in this row is never closed", "Close it or remove it.");
}

void RowReader::read_cell(std::size_t column, Row& row) {
  const std::string_view text = source_->text();
  while (at_ < text.size() && text[at_] == ' ') ++at_;
  const std::size_t begin = at_;
  std::string content;
  if (text.substr(at_).starts_with("=\"")) ++at_;  // how a number is kept as text
  if (at_ < text.size() && text[at_] == '"') read_quoted(content, row);
  while (at_ < text.size() && text[at_] != separator_ && text[at_] != '\n') content += text[at_++];
  content = trimmed(content);
  if (content.empty()) return;
  if (row.cells.size() == most_cells) {
    source_->fail({begin, at_}, filled("this row has more than $1 cells", most_cells),
                  "Write one face a line.");
  }
  row.cells.push_back({std::move(content), column, {begin, at_}});
}

void RowReader::read_quoted(std::string& content, Row& row) {
  const std::string_view text = source_->text();
  for (++at_; at_ < text.size(); ++at_) {
    if (text[at_] == '"' && (++at_ == text.size() || text[at_] != '"')) return;
    if (text[at_] == '\n') ++line_;
    content += text[at_];
  }
  row.quote_left_open = true;
}

}  // namespace cyclodice::die_file
