// Exact numbers as they are printed.
#pragma once

#include <string>

#include "cyclodice/numbers.hpp"

namespace cyclodice::cli {

/// `{"exact":"1/3","decimal":"0.3333333"}` without its braces.
std::string json_number_members(const Rational& value, unsigned digits);

/// "1/3,0.3333333".
std::string csv_number_fields(const Rational& value, unsigned digits);

/// ways / total as a decimal. It skips the reduction to lowest terms, the slow part of a table.
std::string decimal_share(const Integer& ways, const Integer& total, unsigned digits);
std::string percentage(const Integer& ways, const Integer& total, unsigned digits);

/// The square root of `square`, cut off so far out that to_decimal(root, digits) is the correctly
/// rounded decimal of the true root. It is exact if the root is rational.
Rational root_for_rounding(const Rational& square, unsigned digits);

/// For drawing only. Infinite if it is out of range.
long double approximate(const Integer& numerator, const Integer& denominator);

/// Writes numbers for people to read, and remembers whether it had to shorten any.
class NumberText {
 public:
  explicit NumberText(unsigned digits) : digits_(digits) {}

  /// Past `room` characters, long parts become "1416610262...[779 digits]".
  std::string exact(const Rational& value, std::size_t room = 100);

  /// In scientific notation if the whole part is too long to read.
  std::string decimal(const Rational& value) const;

  /// "7", or "7/2 (3.5000000)".
  std::string exact_and_decimal(const Rational& value);

  void mark_shortened() { shortened_ = true; }

  /// A line on how to get every digit, or nothing if none was left out.
  std::string footnote() const;

 private:
  unsigned digits_;
  bool shortened_ = false;
};

}  // namespace cyclodice::cli
