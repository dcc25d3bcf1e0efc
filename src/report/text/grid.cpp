#include "report/text/grid.hpp"

#include <algorithm>
#include <numeric>

#include "report/quoting.hpp"

namespace cyclodice::report {
namespace {

constexpr std::size_t kColumnGap = 2;

std::vector<std::size_t> column_widths(const Grid& grid) {
  std::vector<std::size_t> widths(grid.rows.front().size());
  for (const auto& row : grid.rows) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], text_width(row[column]));
    }
  }
  return widths;
}

// Each column counts with the gap after it.
std::size_t span_width(const std::vector<std::size_t>& widths, std::size_t begin, std::size_t end) {
  return std::accumulate(widths.data() + begin, widths.data() + end, (end - begin) * kColumnGap);
}

std::string spaces_to_fill(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, text_width(text)), ' ');
}

std::string letter_name(std::size_t index) {
  constexpr std::size_t kLetters = 26;
  const std::string last(1, static_cast<char>('A' + index % kLetters));
  return index < kLetters ? last : letter_name(index / kLetters - 1) + last;
}

}  // namespace

std::size_t Grid::width() const {
  const std::vector<std::size_t> widths = column_widths(*this);
  return span_width(widths, 0, widths.size()) - kColumnGap;
}

void Grid::write(const Page& page) const {
  const std::vector<std::size_t> widths = column_widths(*this);
  for (std::size_t begin = keys, end = keys; begin < widths.size(); begin = end) {
    const auto fits = [&](std::size_t stop) {
      return span_width(widths, 0, keys) + span_width(widths, begin, stop) <=
             page.screen.columns + kColumnGap;
    };
    for (end += together; end < widths.size() && fits(end + together);) end += together;
    if (begin != keys) page.write("\n");
    for (const auto& row : rows) {
      page.budget.check_interrupt();
      std::string line;
      for (std::size_t column = 0; column < end; column = column + 1 == keys ? begin : column + 1) {
        line += (column < left_aligned ? aligned_left : aligned_right)(row[column], widths[column]);
        line.append(kColumnGap, ' ');
      }
      line.erase(line.find_last_not_of(' ') + 1);
      page.write_line(&row == &rows.front() ? page.screen.paint(line, Emphasis::strong) : line);
    }
  }
}

std::string aligned_left(std::string_view text, std::size_t width) {
  return std::string(text) + spaces_to_fill(text, width);
}

std::string aligned_right(std::string_view text, std::size_t width) {
  return spaces_to_fill(text, width).append(text);
}

void replace_with_letters(std::vector<std::string>& names, const Page& page) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    page.write_line(letter_name(index) + " = " + names[index]);
    names[index] = letter_name(index);
  }
}

}  // namespace cyclodice::report
