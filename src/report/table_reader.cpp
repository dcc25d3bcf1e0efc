#include "report/table_reader.hpp"

#include <utility>

namespace cyclodice::cli {

Counting read_counting(const Invocation& call) {
  if (call.has("--at-least") && call.has("--at-most")) {
    throw InputError("--at-least and --at-most are different tables; ask for one at a time");
  }
  if (call.has("--at-least")) return Counting::at_least;
  return call.has("--at-most") ? Counting::at_most : Counting::exactly;
}

TableReader::TableReader(std::shared_ptr<Table> table, const Context& context,
                         std::string_view activity)
    : table_(std::move(table)),
      context_(&context),
      activity_(activity),
      below_(table_->omitted_below()) {
  table_->rewind();
  advance();
}

void TableReader::advance() {
  constexpr unsigned kRowsBetweenReports = 256;
  below_ += row_.ways;
  more_ = table_->next(row_);
  if (context_->interrupted && context_->interrupted()) throw Interrupted();
  if (more_ && ++rows_read_ % kRowsBetweenReports == 0) {
    const auto from_first = [&](std::int64_t value) {
      return static_cast<double>(static_cast<std::uint64_t>(value) -
                                 static_cast<std::uint64_t>(table_->first()));
    };
    report_step(*context_, activity_, from_first(row_.value) / from_first(table_->last()));
  }
}

Integer TableReader::ways(Counting counting) const {
  if (counting == Counting::at_least) return table_->total() - below_;
  return counting == Counting::at_most ? below_ + row_.ways : row_.ways;
}

std::optional<Survey> survey_table(TableReader reader, std::uint64_t most_words) {
  constexpr std::uint64_t kWordsOfOverhead = 16;
  const Table& table = reader.table();
  const Integer tail = table.total() / 10'000;
  const Integer before_upper_tail = table.total() - tail;
  const std::uint64_t most_rows =
      most_words / (mpz_size(table.total().get_mpz_t()) + kWordsOfOverhead);

  Survey survey{0, table.total(), 0, 0, {table.first(), table.first()}};
  Integer value;
  for (; reader.more(); reader.advance()) {
    if (++survey.rows > most_rows) return std::nullopt;
    const Outcome& row = reader.row();
    if (row.ways < survey.fewest_ways) survey.fewest_ways = row.ways;
    if (row.ways > survey.most_ways) survey.most_ways = row.ways;
    value = row.value;
    mpz_addmul(survey.sum_of_values.get_mpz_t(), row.ways.get_mpz_t(), value.get_mpz_t());
    if (reader.ways_below() <= tail) survey.core.first = row.value;
    if (reader.ways_below() < before_upper_tail) survey.core.last = row.value;
  }
  survey.core.last = std::max(survey.core.first, survey.core.last);
  return survey;
}

// Tables that might not fit beside the others are made twice: now, and when they are read.
Tables::Tables(const Invocation& call, const Questions& questions) : call_(call) {
  constexpr std::size_t kBytesOfARow = 32;
  Integer room = memory_limit(call) / 2;
  for (const Question& question : questions.all) {
    if (question.number() != nullptr) continue;
    questions.naming_errors(question, [&] {
      const std::shared_ptr<Table> table = of(question);
      const Integer bytes =
          (Integer(table->last()) - table->first() + 1) *
          (kBytesOfARow + sizeof(mp_limb_t) * mpz_size(table->total().get_mpz_t()));
      if (bytes > room && &question != &questions.all.back()) return;
      room -= bytes;
      kept_[&question] = table;
    });
  }
}

std::shared_ptr<Table> Tables::of(const Question& question) const {
  const auto found = kept_.find(&question);
  if (found != kept_.end()) return found->second;
  return std::make_shared<Table>(question.roll(), call_.digits, call_.context);
}

}  // namespace cyclodice::cli
