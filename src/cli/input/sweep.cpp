#include "cli/input/sweep.hpp"

#include <algorithm>

#include "report/quoting.hpp"
#include "cyclodice/errors.hpp"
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
    if (!first->fits_slong_p() || !last->fits_slong_p()) {
      throw LimitError("the values of --for must fit in 64 bits, unlike " + in_quotes(item));
    }
    ranges.push_back({*first, *last});
  }
  return ranges;
}

std::string in_mebibytes(const Integer& bytes) {
  return to_decimal(ratio(bytes, 1 << 20), 1) + " MiB";
}

}  // namespace

Sweep::Sweep(const Invocation& call) {
  std::vector<std::vector<SweepRange>> lists;
  Integer points = 1;
  for (const std::string& text : call.values("--for")) {
    const std::size_t equals = text.find('=');
    const std::string name = support::lower_case(support::trimmed(text.substr(0, equals)));
    if (equals == std::string::npos || name.empty()) refuse_sweep(text);
    if (std::find(names_.begin(), names_.end(), name) != names_.end()) {
      throw InputError("--for gives " + in_quotes(name) + " twice; list all its values in one");
    }
    names_.push_back(name);
    Integer count = 0;
    for (const SweepRange& range :
         lists.emplace_back(parse_ranges(text.substr(equals + 1), text))) {
      count += range.last - range.first + 1;
    }
    points *= count;
  }
  if (empty()) return;
  require_rows(call, points, kBytesOfAPoint, "--for");
  points_ = points.get_ui();
  for (const auto& ranges : lists) {
    auto& values = values_.emplace_back();
    for (const SweepRange& range : ranges) {
      for (Integer value = range.first; value <= range.last; ++value) {
        values.push_back(value.get_si());
      }
    }
  }
}

std::vector<std::int64_t> Sweep::at(std::size_t point) const {
  std::vector<std::int64_t> chosen(names_.size());
  for (std::size_t name = names_.size(); name-- > 0; point /= values_[name].size()) {
    chosen[name] = values_[name][point % values_[name].size()];
  }
  return chosen;
}

std::vector<std::string> Sweep::cells(std::size_t point) const {
  std::vector<std::string> texts;
  for (const std::int64_t value : at(point)) texts.push_back(std::to_string(value));
  return texts;
}

std::string Sweep::describe(std::size_t point) const {
  std::vector<std::string> parts = cells(point);
  for (std::size_t name = 0; name < parts.size(); ++name)
    parts[name].insert(0, names_[name] + " = ");
  return support::joined(parts, ", ");
}

std::string Sweep::json_member(std::size_t point) const {
  if (empty()) return "";
  std::vector<std::string> members;
  for (const std::int64_t value : at(point)) {
    members.push_back(json_string(names_[members.size()]) + ":" + json_integer(value));
  }
  return ",\"for\":{" + support::joined(members, ",") + "}";
}

std::string Sweep::csv_header(const std::vector<std::string>& columns) const {
  std::string header;
  for (const std::string& name : names_) {
    const bool taken = std::find(columns.begin(), columns.end(), name) != columns.end();
    header += csv_field(taken ? "for " + name : name) + ",";
  }
  return header + support::joined(columns, ",") + "\n";
}

std::string Sweep::csv_prefix(std::size_t point) const {
  return empty() ? "" : support::joined(cells(point), ",") + ",";
}

void require_rows(const Invocation& call, const Integer& rows, std::size_t bytes_each,
                  const std::string& what) {
  constexpr int kMostRows = 100'000'000;
  const std::string count = support::with_commas(rows.get_str());
  if (rows > kMostRows) {
    throw LimitError(what + " would give " + count +
                     " rows, and the limit is 100 million; ask for fewer");
  }
  const Integer bytes = rows * bytes_each;
  if (bytes > memory_limit(call)) {
    throw LimitError(what + " would give " + count + " rows, which need about " +
                     in_mebibytes(bytes) + " of memory, and the limit is " +
                     in_mebibytes(memory_limit(call)) + "; ask for fewer at a time");
  }
}

std::uint64_t memory_limit(const Invocation& call) {
  return call.context.max_memory != 0 ? call.context.max_memory : default_max_memory();
}

}  // namespace cyclodice::cli
