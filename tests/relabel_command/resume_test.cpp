// Checkpoints and MPI, with real signals and real ranks.
#include <doctest/doctest.h>

#include "helpers/process.hpp"
#include "helpers/scratch_folder.hpp"

using namespace cyclodice::testing;

namespace {

using Words = std::vector<std::string>;

// Starts the command, and ends it with `signal` once it has saved work that is under way.
int stop_after_progress(const Words& command, const ScratchFolder& folder, int signal,
                        const Launch& launch = {}) {
  const std::string before = folder.read("state");
  Process process(command, launch);
  REQUIRE(process.wait_until([&] {
    const std::string now = folder.read("state");
    return now != before && now.find("\ntask ") != std::string::npos;
  }));
  process.send_signal(signal);
  return process.finish().status;
}

}  // namespace

TEST_CASE("a count survives kill -9 and Ctrl-C" * doctest::test_suite("threads")) {
  const ScratchFolder folder;
  const auto command = [&](const char* threads) {
    return Words{"relabel",   "1440", "--count", "--checkpoint", folder.path("state"),
                 "--threads", threads};
  };
  CHECK(stop_after_progress(command("2"), folder, SIGKILL) == -SIGKILL);
  CHECK(stop_after_progress(command("1"), folder, SIGINT) == 130);
  CHECK(run(command("3")).out == "1148566\n");
  CHECK(run(command("1")).out == "1148566\n");
}

TEST_CASE("a full disk is an error that leaves the last good state") {
  const ScratchFolder folder;
  const Words command = {"relabel", "1440", "--count", "--checkpoint", folder.path("state")};
  stop_after_progress(command, folder, SIGKILL);
  const std::string saved = folder.read("state");
  const Finished full = run(command, {.file_bytes = 20});
  CHECK(full.status == 1);
  CHECK(full.out.empty());
  CHECK(folder.read("state") == saved);
}

#ifdef CYCLODICE_MPI_PROGRAM
namespace {

Finished run_on_ranks(int ranks, Words arguments) {
  arguments.insert(arguments.begin(), {"-n", std::to_string(ranks), CYCLODICE_MPI_PROGRAM});
  return run(arguments, {.program = CYCLODICE_MPI_LAUNCHER});
}

}  // namespace

TEST_CASE("MPI counts agree on 1, 2 and 3 ranks") {
  const std::string range = run({"relabel", "1..100", "--count"}).out;
  for (int ranks = 1; ranks <= 3; ++ranks) {
    CAPTURE(ranks);
    CHECK(run_on_ranks(ranks, {"relabel", "720", "--count"}).out == "150953\n");
    CHECK(run_on_ranks(ranks, {"relabel", "3d48", "--count"}).out == "14648\n");
    CHECK(run_on_ranks(ranks, {"relabel", "1..100", "--count"}).out == range);
  }
}

TEST_CASE("MPI and the plain program resume each other's checkpoints") {
  const ScratchFolder folder;
  const Words command = {"relabel", "1440", "--count", "--checkpoint", folder.path("state")};
  stop_after_progress(command, folder, SIGKILL);
  stop_after_progress(command, folder, SIGKILL, {.program = CYCLODICE_MPI_PROGRAM});
  stop_after_progress(command, folder, SIGKILL);
  CHECK(run_on_ranks(3, command).out == "1148566\n");
}

TEST_CASE("MPI reports bad input once, and a launcher that is not its own") {
  const Finished refused = run_on_ranks(3, {"relabel", "6"});
  CHECK(refused.status == 2);
  CHECK(refused.err.find("--count") != std::string::npos);
  CHECK(refused.err.find("--count") == refused.err.rfind("--count"));
  const Launch foreign = {.program = CYCLODICE_MPI_PROGRAM,
                          .environment = {"OMPI_COMM_WORLD_SIZE=4"}};
  CHECK(run({"relabel", "6", "--count"}, foreign).status == 2);
}
#endif
