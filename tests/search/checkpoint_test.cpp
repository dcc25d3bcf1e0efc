// The text of a checkpoint.
#include "search/checkpoint.hpp"

#include <doctest/doctest.h>

using namespace cyclodice;

TEST_CASE("a checkpoint reads back as it was written, also with Windows line ends") {
  const search::Checkpoint state = {
      "queens",
      {Integer(1) << 80},
      {{9, UINT64_MAX, {5, 7, {{1, 2, {-1, 0, 3}, 2, true}, {4, 7}}}}}};
  std::string text = search::format_checkpoint(state);
  CHECK(search::parse_checkpoint(text) == state);
  for (auto at = text.find('\n'); at != text.npos; at = text.find('\n', at + 2))
    text.insert(at, "\r");
  CHECK(search::parse_checkpoint("\xEF\xBB\xBF" + text) == state);
}
