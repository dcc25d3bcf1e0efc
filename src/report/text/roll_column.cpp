#include "report/text/roll_column.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "report/text/grid.hpp"
#include "report/number_text.hpp"
#include "cyclodice/queries.hpp"

namespace cyclodice::cli {
namespace {

// 512 MiB of ways, or 4 million short rows: a few tenths of a second.
constexpr std::uint64_t kMostWordsSurveyed = std::uint64_t{1} << 26;

std::size_t whole_part_width(const std::string& number) {
  return std::min(number.find_first_of(".e%"), number.size());
}

}  // namespace

RollColumn::RollColumn(const Invocation& call, const Question& question,
                       std::shared_ptr<Table> table, bool patient)
    : call_(&call),
      question_(&question),
      table_(std::move(table)),
      survey_(survey_table({table_, call.context, "measuring the table"},
                           patient ? UINT64_MAX : kMostWordsSurveyed)) {
  const bool peak_known = survey_ && read_counting(call) == Counting::exactly;
  make_room(peak_known ? survey_->most_ways : table_->total());
  make_room(survey_ ? survey_->fewest_ways : 1);
  make_room(table_->omitted());
}

void RollColumn::make_room(const Integer& ways) {
  const std::string text = percentage(ways, table_->total(), call_->digits);
  whole_width_ = std::max(whole_width_, whole_part_width(text));
  fraction_width_ = std::max(fraction_width_, text.size() - whole_part_width(text));
}

void RollColumn::forget_rare_rows() {
  fraction_width_ = 0;
  make_room(table_->omitted());
}

std::string RollColumn::percentage_cell(const Integer& ways) const {
  return aligned_on_point(percentage(ways, table_->total(), call_->digits));
}

std::string RollColumn::aligned_on_point(const std::string& number) const {
  const std::size_t indent = whole_width_ - std::min(whole_width_, whole_part_width(number));
  return aligned_left(std::string(indent, ' ') + number, width());
}

std::optional<Rational> RollColumn::mean() const {
  if (!survey_) return std::nullopt;
  if (table_->omitted() == 0) return ratio(survey_->sum_of_values, table_->total());
  try {
    return cyclodice::mean(question_->roll(), call_->context);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

std::string bar_of(long double length, bool unicode) {
  constexpr std::array kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::lround(length * 8));
  std::string bar;
  for (std::size_t full = 0; full < (unicode ? eighths : eighths + 4) / 8; ++full) {
    bar += unicode ? "█" : "#";
  }
  return unicode ? bar + kEighths[eighths % 8] : bar;
}

}  // namespace cyclodice::cli
