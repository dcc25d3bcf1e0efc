// Reading and replacing the checkpoint file, so that a crash at any moment leaves a whole one.
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "search/checkpoint.hpp"

namespace cyclodice::search {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_file(const std::string& action, const std::string& file, int code) {
  throw FileError("can't " + action + " the checkpoint " + file + ": " +
                  std::generic_category().message(code));
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string read_checkpoint_bytes(const std::string& file) {
  constexpr std::size_t kMostBytes = 1U << 30U;
  std::error_code ignored;
  if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
    throw FileError("can't use " + file + " as a checkpoint: it is not a regular file");
  }
  const OpenFile stream(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!stream && errno == ENOENT) return {};
  if (!stream) fail_on_file("read", file, errno);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stream.get())) {
    bytes.append(block.data(), size);
    // The start is enough to refuse some other, large file.
    if (bytes.find("cyclodice checkpoint") > 3 || bytes.size() > kMostBytes) break;
  }
  if (std::ferror(stream.get()) != 0) fail_on_file("read", file, errno);
  return bytes;
}

// The draft has a fixed name, so one that a crash leaves behind is used up by the next save. A lock
// keeps two runs from mixing their drafts; where the file system has none, it goes without.
OpenFile open_draft(const fs::path& path) {
  for (;;) {
    OpenFile stream(std::fopen(path.c_str(), "ab"), std::fclose);
    if (!stream || flock(fileno(stream.get()), LOCK_EX) != 0) return stream;
    struct stat locked = {};
    struct stat named = {};
    if (fstat(fileno(stream.get()), &locked) != 0) return stream;
    // Otherwise the run that held the lock has renamed this file.
    if (stat(path.c_str(), &named) == 0 && named.st_ino == locked.st_ino) return stream;
  }
}

bool write_durably(std::FILE* stream, const std::string& bytes) {
  return ftruncate(fileno(stream), 0) == 0 &&
         std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
         std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}

std::string shortened(const std::string& question) {
  return question.size() > 200 ? question.substr(0, 200) + "..." : question;
}

}  // namespace

Checkpoint load_checkpoint(const std::string& file, const std::string& question) {
  const std::string bytes = read_checkpoint_bytes(file);
  if (bytes.empty()) return {question};
  try {
    Checkpoint checkpoint = parse_checkpoint(bytes);
    if (checkpoint.question == question) return checkpoint;
    throw InputError("is for another question, " + shortened(checkpoint.question) + ", not for " +
                     shortened(question));
  } catch (const InputError& error) {
    throw InputError("the file " + file + " " + error.what() +
                     "; it was left as it is, so give another name to start anew");
  }
}

void save_checkpoint(const std::string& file, const Checkpoint& checkpoint) {
  std::error_code failure;
  fs::path target = fs::canonical(file, failure);  // A link stays a link.
  if (failure) target = file;
  const fs::path draft = target.string() + ".cyclodice-draft";
  const OpenFile stream = open_draft(draft);
  if (stream && write_durably(stream.get(), format_checkpoint(checkpoint)) &&
      std::rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int code = errno;
  fs::remove(draft, failure);
  fail_on_file("write", file, code);
}

}  // namespace cyclodice::search
