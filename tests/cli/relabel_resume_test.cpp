// Checkpoints, with real signals.
#include <doctest/doctest.h>

#include "helpers/stopping.hpp"

using namespace cyclodice::testing;

TEST_CASE("a count survives kill -9 and Ctrl-C") {
  const ScratchFolder folder;
  const auto command = [&](const char* threads) {
    return Words{"relabel",   kSlowSides, "--count", "--checkpoint", folder.path("state"),
                 "--threads", threads};
  };
  CHECK(stop_after_progress(command("2"), folder, SIGKILL) == -SIGKILL);
  CHECK(stop_after_progress(command("1"), folder, SIGINT) == 130);
  CHECK(run(command("3")).out == kSlowCount);
  CHECK(run(command("1")).out == kSlowCount);
}

TEST_CASE("a full disk is an error that leaves the last good state") {
  const ScratchFolder folder;
  const Words command = {"relabel", kSlowSides, "--count", "--checkpoint", folder.path("state")};
  stop_after_progress(command, folder, SIGKILL);
  const std::string saved = folder.read("state");
  const Finished full = run(command, {.file_bytes = 20});
  CHECK(full.status == 1);
  CHECK(full.out.empty());
  CHECK(folder.read("state") == saved);
}
