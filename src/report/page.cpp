#include "report/page.hpp"

#include <array>

#include "report/quoting.hpp"

namespace cyclodice::report {
namespace {

std::string with_escape(bool colour, std::string_view code, std::string_view text) {
  if (!colour || text.empty()) return std::string(text);
  return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
}

}  // namespace

std::string Screen::paint(std::string_view text, Emphasis emphasis) const {
  constexpr std::array kCodes{"1", "2", "1;31"};
  return with_escape(colour, kCodes.at(static_cast<std::size_t>(emphasis)), text);
}

std::string Screen::paint_series(std::string_view text, std::size_t index) const {
  constexpr std::array kCodes{"36", "33", "35", "32", "34"};
  return with_escape(colour, kCodes[index % kCodes.size()], text);
}

void Page::write_line(std::string line) const {
  line.erase(line.find_last_not_of(' ') + 1);
  write(line += '\n');
}

void Page::write_title(std::string_view title) const {
  write_line(screen.paint(cut_to_width(title, screen.columns), Emphasis::strong));
}

std::string Page::cutoff_note(unsigned digits) const {
  return "listed until less than 10^-" + std::to_string(digits) + " remains; raise " +
         controls.digits + " for more";
}

}  // namespace cyclodice::report
