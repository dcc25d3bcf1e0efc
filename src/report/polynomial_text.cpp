#include "report/polynomial_text.hpp"

#include <algorithm>

#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

constexpr std::size_t kMostTermsShown = 60;
constexpr std::size_t kTermsAtEachEnd = 5;

}  // namespace

void PolynomialText::add_term(const Integer& coefficient, std::int64_t power) {
  if (coefficient == 0) return;
  if (++terms_ <= kTermsAtEachEnd || format_ != Format::text) {
    return append_term(coefficient, power);
  }
  latest_.emplace_back(coefficient, power);
  while (terms_ > kMostTermsShown && latest_.size() > kTermsAtEachEnd) latest_.pop_front();
}

std::string PolynomialText::finish() && {
  if (format_ == Format::text && terms_ > kMostTermsShown) {
    text_ +=
        " + ...[" + support::with_commas(std::to_string(terms_ - 2 * kTermsAtEachEnd)) + " terms]";
    numbers_.mark_shortened();
  }
  for (const auto& [coefficient, power] : latest_) append_term(coefficient, power);
  return std::move(text_);
}

void PolynomialText::append_term(const Integer& coefficient, std::int64_t power) {
  constexpr std::size_t kRoomForACoefficient = 40;
  if (!text_.empty()) {
    text_ += coefficient < 0 ? " - " : " + ";
  } else if (coefficient < 0) {
    text_ += "-";
  }
  const Integer size = abs(coefficient);
  if (size != 1 || power == 0) {
    text_ += format_ == Format::text ? numbers_.exact(size, kRoomForACoefficient) : size.get_str();
    if (power != 0 && (format_ == Format::pari || format_ == Format::csv)) text_ += "*";
  }
  if (power != 0) text_ += power_text("x", power, format_);
}

std::string power_text(const std::string& base, std::int64_t exponent, Format format) {
  if (exponent == 1) return base;
  const std::string digits = std::to_string(exponent);
  return base + (format == Format::latex ? "^{" + digits + "}" : "^" + digits);
}

std::string wrapped_at_operators(const std::string& start, const std::string& formula,
                                 std::size_t width) {
  std::string lines = start;
  std::size_t column = start.size();
  for (std::size_t at = 0, end = 0; at < formula.size(); at = end) {
    end = std::min(formula.find_first_of("+-*", at + 2), formula.size());
    while (end < formula.size() && formula[end - 1] != ' ') {
      end = std::min(formula.find_first_of("+-*", end + 1), formula.size());
    }
    if (end < formula.size()) --end;
    if (at > 0 && column + end - at > width) {
      column = start.size() - 1;
      lines.append("\n").append(column, ' ');
    }
    lines.append(formula, at, end - at);
    column += end - at;
  }
  return lines + "\n";
}

}  // namespace cyclodice::cli
