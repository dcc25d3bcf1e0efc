// Runs a program as a user would: with pipes or a terminal, signals and limits.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "helpers/instrumented.hpp"

namespace cyclodice::testing {

/// Sanitizers and emulators map far more than any cap allows, so there `memory_mb` is ignored.
inline constexpr bool kCanCapMemory = !kInstrumented;

struct Launch {
  std::string program = CYCLODICE_PROGRAM;
  std::string folder = ".";
  std::string input_file = "/dev/null";
  std::string output_file = {};               ///< Instead of a pipe; "/dev/full" is a full disk.
  std::vector<std::string> environment = {};  ///< "NAME=value", on top of a UTF-8 locale.
  unsigned short terminal_columns = 0;  ///< If not 0, all three streams are one pseudo-terminal.
  rlim_t memory_mb = 0;
  rlim_t file_bytes = RLIM_INFINITY;  ///< Writing past this size fails, as on a full disk.
};

struct Finished {
  int status = 0;  ///< Minus the signal, if one killed it.
  std::string out;
  std::string err;
};

class Process {
 public:
  explicit Process(std::vector<std::string> arguments, const Launch& launch = {}) {
    arguments.insert(arguments.begin(), launch.program);
    std::array<int, 2> out{-1, -1};
    std::array<int, 2> err{-1, -1};
    if (launch.terminal_columns != 0) {
      out[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
      const winsize size{24, launch.terminal_columns, 0, 0};
      require(grantpt(out[0]) == 0 && unlockpt(out[0]) == 0 &&
              ioctl(out[0], TIOCSWINSZ, &size) == 0);
      out[1] = open(ptsname(out[0]), O_RDWR | O_NOCTTY | O_CLOEXEC);
    } else {
      require(pipe(out.data()) == 0 && pipe(err.data()) == 0);
      for (const int end : {out[0], out[1], err[0], err[1]}) fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    id_ = fork();
    require(id_ >= 0);
    if (id_ == 0) become(arguments, launch, out[1], err[1]);
    close(out[1]);
    close(err[1]);
    streams_ = {pollfd{out[0], POLLIN, 0}, pollfd{err[0], POLLIN, 0}};
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (id_ > 0) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    for (const pollfd& stream : streams_) close(stream.fd);
  }

  void send_signal(int signal) const { kill(id_, signal); }

  /// Types at the terminal.
  void type(const std::string& keys) const {
    require(write(streams_[0].fd, keys.data(), keys.size()) == static_cast<ssize_t>(keys.size()));
  }

  /// Closes the reading end of standard output, as `head` does.
  void close_output() { close_stream(streams_[0]); }

  /// Reads output until `done()`. Returns false if the program ends or a minute passes first.
  bool wait_until(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!done()) {
      if (all_closed() || std::chrono::steady_clock::now() > deadline) return false;
      poll(streams_.data(), streams_.size(), 5);
      read_some(streams_[0], result_.out);
      read_some(streams_[1], result_.err);
    }
    return true;
  }

  /// Waits for `text` to appear in standard output, after the text last waited for.
  bool wait_for(const std::string& text) {
    if (!wait_until([&] { return result_.out.find(text, seen_) != std::string::npos; })) {
      return false;
    }
    seen_ = result_.out.find(text, seen_) + text.size();
    return true;
  }

  const std::string& out() const { return result_.out; }

  /// Reads the remaining output and waits for the end. Kills a program that hangs.
  Finished finish() {
    if (!wait_until([this] { return all_closed(); })) kill(id_, SIGKILL);
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = -1;
    result_.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return result_;
  }

 private:
  static void require(bool worked) {
    if (!worked) throw std::runtime_error("a system call failed while running a program");
  }

  [[noreturn]] static void become(std::vector<std::string>& arguments, Launch launch, int out,
                                  int err) {
    if (chdir(launch.folder.c_str()) != 0) _exit(127);
    const bool terminal = launch.terminal_columns != 0;
    if (terminal) {
      setsid();
      ioctl(out, TIOCSCTTY, 0);
    }
    dup2(terminal ? out : open(launch.input_file.c_str(), O_RDONLY), STDIN_FILENO);
    dup2(terminal ? out : err, STDERR_FILENO);
    if (!launch.output_file.empty()) {
      out = open(launch.output_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    }
    dup2(out, STDOUT_FILENO);

    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    for (std::string& setting : launch.environment) putenv(setting.data());
    const rlimit memory{launch.memory_mb << 20U, launch.memory_mb << 20U};
    if (kCanCapMemory && launch.memory_mb != 0) setrlimit(RLIMIT_DATA, &memory);
    const rlimit file_size{launch.file_bytes, launch.file_bytes};
    if (launch.file_bytes != RLIM_INFINITY) setrlimit(RLIMIT_FSIZE, &file_size);

    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t at = 0; at < arguments.size(); ++at) pointers[at] = arguments[at].data();
    execvp(pointers.front(), pointers.data());
    _exit(127);
  }

  static void close_stream(pollfd& stream) {
    close(stream.fd);
    stream = {-1, 0, 0};
  }

  static void read_some(pollfd& stream, std::string& text) {
    if (stream.revents == 0) return;
    std::array<char, 65536> bytes;
    const ssize_t count = read(stream.fd, bytes.data(), bytes.size());
    if (count <= 0) return close_stream(stream);
    text.append(bytes.data(), static_cast<std::size_t>(count));
  }

  bool all_closed() const { return streams_[0].fd < 0 && streams_[1].fd < 0; }

  pid_t id_ = -1;
  std::array<pollfd, 2> streams_{};
  Finished result_;
  std::size_t seen_ = 0;
};

/// Runs the cyclodice program, or `launch.program`, to its end.
inline Finished run(const std::vector<std::string>& arguments, const Launch& launch = {}) {
  return Process(arguments, launch).finish();
}

}  // namespace cyclodice::testing
