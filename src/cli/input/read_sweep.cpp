#include "cli/input/read_sweep.hpp"

#include <algorithm>

#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

// About what one answer takes while it waits to be printed.
constexpr std::size_t kBytesOfAPoint = 256;

struct SweepRange {
  Integer first;
  Integer last;
};

[[noreturn]] void refuse_sweep(const std::string& text) {
  throw InputError("--for takes a name and whole numbers, such as n=1..10 or n=4,6,8, not " +
                   in_quotes(text));
}

std::vector<SweepRange> parse_ranges(const std::string& list, const std::string& text) {
  std::vector<SweepRange> ranges;
  for (const std::string& item : support::split(list, ',')) {
    const std::size_t dots = item.find("..");
    const auto first = parse_integer(support::trimmed(item.substr(0, dots)));
    const auto last =
        dots == std::string::npos ? first : parse_integer(support::trimmed(item.substr(dots + 2)));
    if (!first || !last) refuse_sweep(text);
    if (*first > *last) {
      throw InputError("the range " + in_quotes(item) + " of --for is empty; write " +
                       last->get_str() + ".." + first->get_str());
    }
    if (!fits_int64(*first) || !fits_int64(*last)) {
      throw LimitError("the values of --for must fit in 64 bits, unlike " + in_quotes(item));
    }
    ranges.push_back({*first, *last});
  }
  return ranges;
}

}  // namespace

report::Sweep read_sweep(const Arguments& arguments, const support::Budget& budget) {
  report::Sweep sweep;
  std::vector<std::vector<SweepRange>> lists;
  Integer points = 1;
  for (const std::string& text : arguments.values("--for")) {
    const std::size_t equals = text.find('=');
    const std::string name = support::lower_case(support::trimmed(text.substr(0, equals)));
    if (equals == std::string::npos || name.empty()) refuse_sweep(text);
    if (std::find(sweep.names.begin(), sweep.names.end(), name) != sweep.names.end()) {
      throw InputError("--for gives " + in_quotes(name) + " twice; list all its values in one");
    }
    sweep.names.push_back(name);
    Integer count = 0;
    for (const SweepRange& range :
         lists.emplace_back(parse_ranges(text.substr(equals + 1), text))) {
      count += range.last - range.first + 1;
    }
    points *= count;
  }
  if (!sweep.empty()) report::require_held_rows(points, kBytesOfAPoint, "--for", budget);
  for (const auto& ranges : lists) {
    auto& values = sweep.values.emplace_back();
    for (const SweepRange& range : ranges) {
      for (Integer value = range.first; value <= range.last; ++value) {
        values.push_back(to_int64(value));
      }
    }
  }
  return sweep;
}

}  // namespace cyclodice::cli
