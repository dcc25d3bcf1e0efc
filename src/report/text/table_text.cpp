#include "report/text/table_text.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "report/text/grid.hpp"
#include "report/text/merged_rows.hpp"
#include "report/number_text.hpp"
#include "report/text/roll_column.hpp"
#include "report/quoting.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

constexpr std::size_t kMostRowsOnATerminal = 1000;
constexpr std::size_t kLongestTotalShown = 12;
constexpr std::size_t kShortestBar = 4;
constexpr std::size_t kLongestBar = 60;

std::size_t value_width(const std::vector<RollColumn>& columns) {
  std::size_t width = 0;
  for (const RollColumn& column : columns) {
    width = std::max({width, std::to_string(column.table()->first()).size(),
                      std::to_string(column.table()->last()).size()});
  }
  return width;
}

// As many rolls as fit side by side, and how they are printed.
class TextTable {
 public:
  TextTable(const Invocation& call, const Questions& questions)
      : call_(call), questions_(questions) {}

  bool on_terminal() const { return terminal_.interactive; }

  /// Returns false, and leaves the table as it was, if there is no room beside the others.
  bool add(const RollColumn& column) {
    columns_.push_back(column);
    if (columns_.size() == 1 ||
        width_without_bars() + columns_.size() * (1 + kShortestBar) <= terminal_.columns) {
      return true;
    }
    columns_.pop_back();
    return false;
  }

  void write_and_clear() {
    MergedRows rows = merged_rows();
    std::vector<MergedRow> ranges;
    if (summarised()) {
      for (MergedRow row; rows.next(row);) ranges.push_back(row);
    }
    lay_out(ranges);
    write_heading();
    for (const MergedRow& row : ranges) write_row(range_label(row), row.ways);
    for (MergedRow row; rows.next(row);) write_row(std::to_string(row.first), row.ways);
    write_rest(rows);
    write_means();
    write_footnotes();
    columns_.clear();
  }

 private:
  bool summarised() const {
    return terminal_.interactive &&
           std::any_of(columns_.begin(), columns_.end(), [](const RollColumn& column) {
             return column.survey()->rows > kMostRowsOnATerminal;
           });
  }

  std::string label_heading() const {
    if (counting_ == Counting::exactly) return "value";
    return counting_ == Counting::at_least ? "at least" : "at most";
  }

  std::size_t label_width() const {
    const bool ranges = summarised() && counting_ == Counting::exactly;
    const std::size_t width = value_width(columns_);
    return std::max(label_heading().size(), ranges ? 2 * width + 2 : width);
  }

  std::size_t width_without_bars() const {
    std::size_t width = label_width();
    for (const RollColumn& column : columns_) width += 2 + column.width();
    return width;
  }

  std::string range_label(const MergedRow& row) const {
    if (counting_ == Counting::at_most) return std::to_string(row.last);
    if (counting_ == Counting::at_least || row.first == row.last) return std::to_string(row.first);
    return std::to_string(row.first) + ".." + std::to_string(row.last);
  }

  MergedRows merged_rows() const {
    const bool in_ranges = summarised();
    std::vector<TableReader> readers;
    ValueRange whole;
    ValueRange core;
    for (const RollColumn& column : columns_) {
      readers.emplace_back(column.table(), call_.context, "writing the table");
      whole.include({column.table()->first(), column.table()->last()});
      if (in_ranges) core.include(column.survey()->core);
    }
    return {std::move(readers), counting_,
            in_ranges ? round_range_ends(whole, core) : std::vector<std::int64_t>()};
  }

  void lay_out(const std::vector<MergedRow>& ranges) {
    tallest_ = counting_ == Counting::exactly ? 0 : 1;
    bool surveyed = true;
    for (std::size_t roll = 0; roll < columns_.size(); ++roll) {
      RollColumn& column = columns_[roll];
      surveyed = surveyed && column.survey();
      Integer most = column.survey() ? column.survey()->most_ways : 0;
      if (!ranges.empty()) column.forget_rare_rows();
      for (const MergedRow& row : ranges) {
        column.make_room(row.ways[roll].value_or(0));
        most = std::max(most, row.ways[roll].value_or(0));
      }
      tallest_ = std::max(tallest_, approximate(most, column.table()->total()));
    }
    label_width_ = label_width();
    std::size_t used = width_without_bars();

    total_ = columns_.size() == 1 ? columns_.front().table()->total().get_str() : "";
    ways_width_ = std::max<std::size_t>(2 * total_.size() + 1, 4);
    if (total_.empty() || total_.size() > kLongestTotalShown ||
        used + 2 + ways_width_ + 1 + kShortestBar > terminal_.columns) {
      ways_width_ = 0;
    } else {
      used += 2 + ways_width_;
    }
    const std::size_t each =
        (terminal_.columns - std::min(used, terminal_.columns)) / columns_.size();
    bar_width_ = surveyed && each > kShortestBar ? std::min(each - 1, kLongestBar) : 0;
  }

  std::size_t cell_width(const RollColumn& column) const {
    return column.width() + (bar_width_ > 0 ? 1 + bar_width_ : 0);
  }

  std::string line_start(const std::string& label, const std::string& ways) const {
    return aligned_right(label, label_width_) +
           (ways_width_ > 0 ? aligned_right(ways, 2 + ways_width_) : "");
  }

  void write_heading() const {
    std::string line = line_start(label_heading(), "ways");
    if (columns_.size() == 1) {
      const std::string title = questions_.label(columns_.front().question());
      write_line(call_.out, terminal_.paint(title, Style::strong));
      return write_line(call_.out, line + "  " + aligned_right("chance", columns_.front().width()));
    }
    std::vector<std::string> labels;
    bool too_long = false;
    // The steps of one sweep share their expression.
    const bool one_expression = !questions_.sweep.empty() && questions_.per_point() == 1;
    for (const RollColumn& column : columns_) {
      labels.push_back(one_expression ? questions_.sweep.describe(column.question().point)
                                      : questions_.label(column.question()));
      too_long = too_long || text_width(labels.back()) > cell_width(column);
    }
    if (one_expression) {
      const std::string title = cut_to_width(questions_.all.front().expression, terminal_.columns);
      write_line(call_.out, terminal_.paint(title, Style::strong));
    }
    for (std::size_t roll = 0; roll < columns_.size(); ++roll) {
      if (too_long) write_line(call_.out, letter_name(roll) + " = " + labels[roll]);
      const std::string name = too_long ? letter_name(roll) : labels[roll];
      line += "  " + padded(terminal_.paint_series(name, roll), text_width(name), columns_[roll]);
    }
    write_line(call_.out, line);
  }

  // Escape sequences take no room, so the caller says how wide `cell` looks.
  std::string padded(std::string cell, std::size_t width, const RollColumn& column) const {
    return cell.append(cell_width(column) - std::min(width, cell_width(column)), ' ');
  }

  void write_row(const std::string& label, const std::vector<std::optional<Integer>>& ways) const {
    std::string line = line_start(
        label, ways_width_ > 0 && ways.front() ? ways.front()->get_str() + "/" + total_ : "");
    for (std::size_t roll = 0; roll < columns_.size(); ++roll) {
      const RollColumn& column = columns_[roll];
      line += "  ";
      if (!ways[roll] || *ways[roll] == 0) {
        line += aligned_left(ways[roll] ? "" : column.aligned_on_point("..."), cell_width(column));
        continue;
      }
      const Integer& total = column.table()->total();
      std::string cell = column.percentage_cell(*ways[roll]);
      std::size_t width = cell.size();
      if (bar_width_ > 0) {
        const long double share = std::min(approximate(*ways[roll], total) / tallest_, 1.0L);
        const std::string bar =
            bar_of(share * static_cast<long double>(bar_width_), terminal_.unicode);
        cell += " " + terminal_.paint_series(bar, roll);
        width += 1 + text_width(bar);
      }
      line += padded(std::move(cell), width, column);
    }
    write_line(call_.out, std::move(line));
  }

  bool unbounded() const {
    return std::any_of(columns_.begin(), columns_.end(),
                       [](const RollColumn& column) { return column.table()->omitted() != 0; });
  }

  void write_rest(const MergedRows& rows) const {
    if (!unbounded() || counting_ != Counting::exactly) return;
    std::vector<std::optional<Integer>> rest;
    for (std::size_t roll = 0; roll < columns_.size(); ++roll)
      rest.emplace_back(rows.unshown(roll));
    write_row("rest", rest);
  }

  void write_means() const {
    std::string cells;
    std::string exact;
    for (const RollColumn& column : columns_) {
      const std::optional<Rational> average = column.mean();
      const std::string text = average ? to_decimal(*average, call_.digits) : "";
      cells += "  " + aligned_left(column.aligned_on_point(text), cell_width(column));
      if (average && ways_width_ > 0) exact = average->get_str();
    }
    if (cells.find_first_not_of(' ') == std::string::npos) return;
    write_line(call_.out, line_start("mean", exact.size() <= ways_width_ ? exact : "") + cells);
  }

  void write_footnotes() const {
    const auto footnote = [&](const std::string& text) {
      write_line(call_.out,
                 terminal_.paint(support::wrapped(text, terminal_.columns), Style::faint));
    };
    if (unbounded()) {
      footnote("Values are listed until less than 10^-" + std::to_string(call_.digits) +
               " remains; raise --digits for more.");
    }
    if (summarised()) {
      std::uint64_t rows = 0;
      for (const RollColumn& column : columns_) rows = std::max(rows, column.survey()->rows);
      footnote(support::with_commas(std::to_string(rows)) +
               " rows are summarised; redirect the output to get every one.");
    }
    if (!total_.empty() && ways_width_ == 0) {
      footnote("The exact ways, out of a " + support::with_commas(std::to_string(total_.size())) +
               "-digit total, are in --format json or csv.");
    }
  }

  const Invocation& call_;
  const Questions& questions_;
  const Counting counting_ = read_counting(call_);
  const Terminal terminal_ = describe_terminal(STDOUT_FILENO);
  std::vector<RollColumn> columns_;

  // Set by lay_out(). A width of 0 leaves the part out.
  std::string total_;
  std::size_t label_width_ = 0;
  std::size_t ways_width_ = 0;
  std::size_t bar_width_ = 0;
  long double tallest_ = 1;
};

}  // namespace

void write_text_tables(const Invocation& call, const Questions& questions, const Tables& tables,
                       const std::vector<const Question*>& rolls) {
  TextTable text(call, questions);
  for (const Question* roll : rolls) {
    const RollColumn column(call, *roll, tables.of(*roll), text.on_terminal());
    if (text.add(column)) continue;
    text.write_and_clear();
    call.out.write("\n");
    text.add(column);
  }
  if (!rolls.empty()) text.write_and_clear();
}

}  // namespace cyclodice::cli
