// Checkpoints as release 0.1.0 wrote them, in the middle of a unit. Every release must finish them,
// so a change to the work units or their order needs a migration, not new text here.
#include <doctest/doctest.h>

#include "helpers/scratch_folder.hpp"
#include "listing.hpp"

using namespace cyclodice;

TEST_CASE("checkpoints of format version 1 resume") {
  const testing::ScratchFolder folder;
  const std::string pairs = folder.write("pairs", R"(cyclodice checkpoint 1
question 2d720
running 1161 239621413849001122 4 1746
task 1 4 9 0 -1 0 0 0 0 0 0 0 1 0 0 0 0 0 0 -2 0 0 0 0 0 0 0 1 0 0 0
check 3633084657181495312
)");
  CHECK(count_relabellings(dice(2, 720), {}, {}, pairs) == 150953);

  const std::string sets = folder.write("sets", R"(cyclodice checkpoint 1
question 4d60 --shard 40/100
running 10 2056183390572112656 1 683
task 0 1 2 0 39 1 678 1 763 1
check 4205644734550034373
)");
  CHECK(count_relabellings(dice(4, 60), {.shard = {40, 100}}, {}, sets) == 3768);

  const std::string range = folder.write("range", R"(cyclodice checkpoint 1
question up to 721 sides from 2d718 --max-face 1000
count 1
count 1
running 1161 239621413849001122 4 1502
task 1 4 9 0 -1 0 0 0 0 0 0 0 1 0 0 0 -1 -1 0 0 1 1 0 -1
check 16917770992760406076
)");
  std::uint64_t counted = 0;
  const auto same_as_afresh = [&](std::uint64_t sides, const Integer& count) {
    CHECK(count == count_relabellings(dice(2, sides), {.max_face = 1000}));
    ++counted;
  };
  count_relabellings(SidesRange{718, 721}, same_as_afresh, {.max_face = 1000}, {}, range);
  CHECK(counted == 4);
}
