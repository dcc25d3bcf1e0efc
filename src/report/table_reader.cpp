#include "report/table_reader.hpp"

#include <utility>

#include "report/worksheet.hpp"

namespace cyclodice::report {

TableReader::TableReader(std::shared_ptr<Table> table, const support::Budget& budget,
                         std::string_view activity)
    : table_(std::move(table)),
      budget_(&budget),
      activity_(activity),
      below_(table_->omitted_below()) {
  table_->rewind();
  advance();
}

void TableReader::advance() {
  constexpr unsigned kRowsBetweenReports = 256;
  below_ += row_.ways;
  more_ = table_->next(row_);
  budget_->check_interrupt();
  if (more_ && ++rows_read_ % kRowsBetweenReports == 0) {
    report_step(*budget_, activity_, distance(table_->first(), row_.value),
                distance(table_->first(), table_->last()));
  }
}

const Integer& TableReader::ways(Counting counting) {
  if (counting == Counting::at_least) return cumulative_ = table_->total() - below_;
  if (counting == Counting::at_most) return cumulative_ = below_ + row_.ways;
  return row_.ways;
}

std::optional<Survey> survey_table(const std::shared_ptr<Table>& table,
                                   const support::Budget& budget, std::uint64_t most_words) {
  constexpr std::uint64_t kWordsOfOverhead = 16;
  const Integer& total = table->total();
  const Integer tail = total / 10'000;
  const Integer before_upper_tail = total - tail;
  const std::uint64_t most_rows = most_words / (mpz_size(total.get_mpz_t()) + kWordsOfOverhead);

  Survey survey{0, total, 0, 0, {table->first(), table->first()}};
  Integer value;
  for (TableReader reader(table, budget, "measuring the table"); reader.more(); reader.advance()) {
    if (++survey.rows > most_rows) return std::nullopt;
    const Outcome& row = reader.row();
    if (row.ways < survey.fewest_ways) survey.fewest_ways = row.ways;
    if (row.ways > survey.most_ways) survey.most_ways = row.ways;
    value = for_gmp(row.value);
    mpz_addmul(survey.sum_of_values.get_mpz_t(), row.ways.get_mpz_t(), value.get_mpz_t());
    if (reader.ways_below() <= tail) survey.core.first = row.value;
    if (reader.ways_below() < before_upper_tail) survey.core.last = row.value;
  }
  survey.core.last = std::max(survey.core.first, survey.core.last);
  return survey;
}

}  // namespace cyclodice::report
