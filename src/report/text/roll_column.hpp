// One roll's column in a text table: percentages aligned on their points, and bars.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "report/table_reader.hpp"

namespace cyclodice::cli {

class RollColumn {
 public:
  /// Reads the table once, for its widest and tallest rows. Unless `patient`, it gives up on a
  /// very large one, which can then start to print at once, without bars.
  RollColumn(const Invocation& call, const Question& question, std::shared_ptr<Table> table,
             bool patient);

  const Question& question() const { return *question_; }
  const std::shared_ptr<Table>& table() const { return table_; }
  const std::optional<Survey>& survey() const { return survey_; }

  /// Of a percentage, without its bar.
  std::size_t width() const { return whole_width_ + fraction_width_; }

  /// Widens the column so that `ways` fits.
  void make_room(const Integer& ways);

  /// For a summary, whose rows are ranges: forgets the room made for the rarest single value.
  void forget_rare_rows();

  std::string percentage_cell(const Integer& ways) const;
  std::string aligned_on_point(const std::string& number) const;

  /// Nothing if it would take long, or has no exact method.
  std::optional<Rational> mean() const;

 private:
  const Invocation* call_;
  const Question* question_;
  std::shared_ptr<Table> table_;
  std::optional<Survey> survey_;
  std::size_t whole_width_ = 0;
  std::size_t fraction_width_ = 0;
};

/// `length` is in characters; Unicode has blocks for eighths of one.
std::string bar_of(long double length, bool unicode);

}  // namespace cyclodice::cli
