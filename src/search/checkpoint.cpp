#include "search/checkpoint.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/stable_hash.hpp"

namespace cyclodice::search {
namespace {

constexpr std::string_view kSignature = "cyclodice checkpoint ";
constexpr std::string_view kFormatVersion = "1";

[[noreturn]] void damaged(const std::string& cause) { throw InputError("is damaged: " + cause); }

std::string checksum_line(std::string_view body) {
  return "check " + std::to_string(support::stable_hash(body)) + "\n";
}

// Reads lines of the form "keyword word word ...".
class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text) {}

  bool at_end() const { return text_.empty() && line_.empty(); }
  bool has_word() const { return !line_.empty(); }

  bool start(std::string_view keyword) {
    if (has_word()) fail();
    if (!text_.starts_with(keyword)) return false;
    const std::size_t end = text_.find('\n');
    line_ = text_.substr(keyword.size(), end - keyword.size());
    text_.remove_prefix(end + 1);
    ++number_;
    return true;
  }

  std::string rest() { return std::string(std::exchange(line_, {})); }

  template <class Number>
  Number number() {
    const std::string_view digits = word();
    Number value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size()) fail();
    return value;
  }

  Integer count() {
    const std::string digits(word());
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) fail();
    return Integer(digits, 10);
  }

  [[noreturn]] void fail() const {
    damaged("it makes no sense at or after line " + std::to_string(number_));
  }

 private:
  std::string_view word() {
    const std::string_view first = line_.substr(0, line_.find(' '));
    line_.remove_prefix(std::min(first.size() + 1, line_.size()));
    return first;
  }

  std::string_view text_;
  std::string_view line_;
  std::size_t number_ = 0;
};

Checkpoint::Running parse_running(Lines& lines) {
  Checkpoint::Running running;
  running.units = lines.number<std::uint64_t>();
  running.fingerprint = lines.number<std::uint64_t>();
  Account& account = running.account;
  account.next_unit = lines.number<std::uint64_t>();
  account.found = lines.count();
  if (account.next_unit > running.units) lines.fail();
  while (lines.start("task ")) {
    Task& task = account.unfinished.emplace_back();
    task.unit = lines.number<std::uint64_t>();
    task.end = lines.number<std::uint64_t>();
    task.fixed = lines.number<std::size_t>();
    task.skip = lines.number<unsigned>() != 0;
    while (lines.has_word()) task.position.push_back(lines.number<std::int32_t>());
    if (task.unit >= task.end || task.end > account.next_unit ||
        task.fixed > task.position.size()) {
      lines.fail();
    }
  }
  return running;
}

}  // namespace

std::string format_checkpoint(const Checkpoint& checkpoint) {
  std::string text = std::string(kSignature).append(kFormatVersion);
  text.append("\nquestion ").append(checkpoint.question).append("\n");
  for (const Integer& count : checkpoint.counts) text += "count " + count.get_str() + "\n";
  const auto add = [&](auto... each) { (text.append(" ").append(std::to_string(each)), ...); };
  if (const auto& running = checkpoint.running) {
    text += "running";
    add(running->units, running->fingerprint, running->account.next_unit);
    text.append(" ").append(running->account.found.get_str()).append("\n");
    for (const Task& task : running->account.unfinished) {
      text += "task";
      add(task.unit, task.end, task.fixed, task.skip ? 1 : 0);
      for (const std::int32_t entry : task.position) add(entry);
      text += "\n";
    }
  }
  return text + checksum_line(text);
}

Checkpoint parse_checkpoint(std::string_view stored) {
  // A copy by way of Windows may have gained a byte-order mark and carriage returns.
  std::string text(stored.substr(stored.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::erase(text, '\r');
  if (!text.starts_with(kSignature)) throw InputError("is not a cyclodice checkpoint");
  text.erase(text.find_last_not_of(" \t\n") + 1).append("\n");
  const std::size_t last_line = text.rfind('\n', text.size() - 2) + 1;
  if (last_line == 0) damaged("it is cut short");

  const std::string_view body(text.data(), last_line);
  Lines lines(body);
  if (!lines.start(kSignature)) damaged("it names no format version");
  if (const std::string version = lines.rest(); version != kFormatVersion) {
    throw InputError("has format version " + version.substr(0, 20) + ", and this release reads " +
                     std::string(kFormatVersion));
  }
  if (text.substr(last_line) != checksum_line(body)) damaged("its checksum doesn't match");

  if (!lines.start("question ")) lines.fail();
  Checkpoint checkpoint = {lines.rest()};
  while (lines.start("count ")) checkpoint.counts.push_back(lines.count());
  if (lines.start("running ")) checkpoint.running = parse_running(lines);
  if (!lines.at_end()) lines.fail();
  return checkpoint;
}

}  // namespace cyclodice::search
