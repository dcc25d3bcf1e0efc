// The relabel command, through the program.
#include <doctest/doctest.h>

#include "helpers/process.hpp"

using namespace cyclodice::testing;

TEST_CASE("solutions come as text, JSON and CSV") {
  CHECK(run({"relabel", "4"}).out ==
        "d{1,2,3,4} + d{1,2,3,4}  # standard\nd{1,2,2,3} + d{1,3,3,5}\n");
  CHECK(run({"relabel", "4", "--format", "json"}).out ==
        "{\"dice\":[[1,2,3,4],[1,2,3,4]],\"standard\":true}\n"
        "{\"dice\":[[1,2,2,3],[1,3,3,5]],\"standard\":false}\n");
  CHECK(run({"relabel", "2", "--format", "csv"}).out == "solution,die,faces\n1,1,1 2\n1,2,1 2\n");
  CHECK(run({"relabel", "d{1,9007199254740993}", "--format", "json"}).out ==
        "{\"dice\":[[1,\"9007199254740993\"]],\"standard\":true}\n");
}

TEST_CASE("counts come as text, JSON and CSV") {
  CHECK(run({"relabel", "8", "--dice", "3", "--count"}).out == "10\n");
  CHECK(run({"relabel", "10..12", "--count"}).out == "10 2\n11 1\n12 8\n");
  CHECK(run({"relabel", "6", "--count", "--format", "json"}).out ==
        "{\"target\":\"2d6\",\"count\":\"2\"}\n");
  CHECK(run({"relabel", "5..6", "--count", "--format", "csv"}).out ==
        "target,count\n2d5,1\n2d6,2\n");
}

TEST_CASE("no solution is an answer, with its reason") {
  const Finished done = run({"relabel", "2d6", "--faces", "5,7"});
  CHECK(done.status == 0);
  CHECK(done.out.empty());
  CHECK(done.err.find("5 x 7 ways can't give probabilities in 36ths") != std::string::npos);
}

TEST_CASE("bad arguments get status 2, and work past a limit status 3") {
  const std::vector<std::pair<int, std::vector<std::string>>> cases = {
      {2, {}},
      {2, {"0"}},
      {2, {"six"}},
      {2, {"3/2"}},
      {2, {"d4", "+", "d6"}},
      {2, {"1..6"}},
      {2, {"6..1", "--count"}},
      {2, {"6", "--faces", "4,,9"}},
      {2, {"6", "--shard", "3/2"}},
      {2, {"6", "--shard", "1/1", "--limit", "1"}},
      {2, {"6", "--checkpoint", "state"}},
      {2, {"6", "--with", "3"}},
      {2, {"4d6kh3"}},
      {3, {"1000000000000000000"}},
      {3, {"d6!", "--faces", "any"}},
      {3, {"99999999999999999999d6"}}};
  for (auto [status, arguments] : cases) {
    arguments.insert(arguments.begin(), "relabel");
    const Finished done = run(arguments);
    INFO(done.err);
    CHECK(done.status == status);
    CHECK(done.out.empty());
    CHECK_FALSE(done.err.empty());
  }
}

TEST_CASE("a list ends quietly when its pipe closes") {
  Process listing({"relabel", "1440"});
  REQUIRE(listing.wait_for("\n"));
  listing.close_output();
  const Finished done = listing.finish();
  CHECK(done.status == 0);
  CHECK(done.err.empty());
}
