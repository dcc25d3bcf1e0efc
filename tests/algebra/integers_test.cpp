#include "algebra/integers.hpp"

#include <doctest/doctest.h>

using namespace cyclodice;
using namespace cyclodice::algebra;

TEST_CASE("a capped exponent keeps its parity, and takes 2 past the limit") {
  const Integer huge = Integer(1) << 64U;
  CHECK(capped_exponent(3, 32) == 3);
  CHECK(capped_exponent(huge, 32) == 6);
  CHECK(capped_exponent(huge + 1, 32) == 7);
  CHECK(capped_exponent(huge, 1) == 2);
}

TEST_CASE("roots are rounded down, for any exponent") {
  const Integer huge_odd = (Integer(1) << 64U) + 1;
  CHECK(floor_root(26, 3) == 2);
  CHECK(floor_root(-27, 3) == -3);
  CHECK(floor_root(-28, 3) == -4);
  CHECK(floor_root(0, huge_odd) == 0);
  CHECK(floor_root(32, huge_odd) == 1);
  CHECK(floor_root(-1, huge_odd) == -1);
  CHECK(floor_root(-32, huge_odd) == -2);
}
