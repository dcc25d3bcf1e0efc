// Polynomials in x, written for people, for LaTeX or for PARI/GP.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "report/number_text.hpp"
#include "cli/framework/command.hpp"

namespace cyclodice::cli {

/// Takes the terms one at a time. Format::text leaves out the middle of a long polynomial; the
/// other formats are whole.
class PolynomialText {
 public:
  PolynomialText(Format format, NumberText& numbers) : format_(format), numbers_(numbers) {}

  void add_term(const Integer& coefficient, std::int64_t power);
  std::string finish() &&;

 private:
  void append_term(const Integer& coefficient, std::int64_t power);

  Format format_;
  NumberText& numbers_;
  std::string text_;
  std::uint64_t terms_ = 0;
  std::deque<std::pair<Integer, std::int64_t>> latest_;  ///< Held back, in case they are cut.
};

std::string power_text(const std::string& base, std::int64_t exponent, Format format);

/// `start` and then `formula`, broken before a +, - or * into indented lines that fit in `width`.
std::string wrapped_at_operators(const std::string& start, const std::string& formula,
                                 std::size_t width);

}  // namespace cyclodice::cli
