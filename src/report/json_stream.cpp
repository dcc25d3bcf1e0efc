#include "report/json_stream.hpp"

#include <algorithm>

#include "report/number_text.hpp"
#include "report/quoting.hpp"

namespace cyclodice::report {
namespace {

bool is_safe(std::int64_t value) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 53;
  return value >= -kLargest && value <= kLargest;
}

bool is_plain(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }

std::string json_escape(char ascii) {
  constexpr std::string_view kHex = "0123456789abcdef";
  if (is_control(ascii)) return {'\\', 'u', '0', '0', kHex[ascii / 16], kHex[ascii % 16]};
  return is_plain(ascii) ? std::string{ascii} : std::string{'\\', ascii};
}

}  // namespace

JsonStream& JsonStream::key(std::string_view name) {
  string(name);
  pending_ += ':';
  after_value_ = false;
  return *this;
}

void JsonStream::string(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_plain)) return quoted(text);
  quoted(escaped_text(text, json_escape));
}

void JsonStream::integer(std::int64_t value) {
  is_safe(value) ? literal(std::to_string(value)) : quoted(std::to_string(value));
}

void JsonStream::integer(const Integer& value) {
  fits_int64(value) ? integer(to_int64(value)) : digits(value);
}

void JsonStream::ascending_integers(std::span<const std::int64_t> values) {
  if (values.empty() || !is_safe(values.front()) || !is_safe(values.back())) {
    return array(values, [&](std::int64_t value) { integer(value); });
  }
  array([&] { append_integers(pending_, values, ','); });
}

void JsonStream::literal(std::string_view text) {
  if (std::exchange(after_value_, true)) pending_ += ',';
  pending_ += text;
}

void JsonStream::quoted(std::string_view escaped) {
  if (std::exchange(after_value_, true)) pending_ += ',';
  ((pending_ += '"') += escaped) += '"';
}

void JsonStream::open(char bracket) {
  if (std::exchange(after_value_, false)) pending_ += ',';
  pending_ += bracket;
  ++depth_;
}

void JsonStream::close(char bracket) {
  constexpr std::size_t kMostPending = 4096;
  pending_ += bracket;
  after_value_ = --depth_ > 0;
  if (depth_ == 0) pending_ += '\n';
  // A line of a table can be too long to hold, so it goes out between its rows.
  if (depth_ == 0 || (bracket == '}' && pending_.size() > kMostPending)) {
    sink_(pending_);
    pending_.clear();
  }
}

}  // namespace cyclodice::report
