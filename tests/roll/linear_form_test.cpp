// Sums with their brackets opened, and dice as runs of faces.
#include "roll/linear_form.hpp"

#include <doctest/doctest.h>

#include "cyclodice/pool.hpp"
#include "roll/faces.hpp"

using namespace cyclodice;
using namespace cyclodice::tree;

TEST_CASE("flattening counts like terms, however many paths reach them") {
  Roll sum = die(6) + 1;
  for (int i = 0; i < 100; ++i) sum = sum + sum;
  const LinearForm form = flatten(3 * sum);
  REQUIRE(form.terms.size() == 1);
  CHECK(form.constant == Integer(3) << 100U);
  CHECK(form.terms[0].count == Integer(1) << 100U);
  CHECK(form.terms[0].factor == 3);
}

TEST_CASE("multiples inside a sum are opened only on request") {
  const Roll sum = 2 * (die(4) + die(6)) - 1;
  CHECK(flatten(sum).terms.size() == 2);
  CHECK(flatten(sum, false).is_one_roll());
  CHECK(range(to_roll(flatten(sum).terms)) == Range{4, 20});
}

TEST_CASE("runs of faces are merged, cut and scaled without being listed") {
  const Runs runs = as<Die>(merge_faces({{die(6), 6}, {uniform(5, 8), 4}, {9, 1}}))->runs;
  CHECK(runs == Runs{{1, 4, 1}, {5, 6, 2}, {7, 9, 1}});
  CHECK(count_faces(runs) == 11);
  CHECK(count_values(runs) == 9);
  CHECK(even_spacing(runs) == 0);
  CHECK(even_spacing({{1, 6, 2}}) == 1);
  CHECK(even_spacing({{1, 1, 2}, {4, 4, 2}, {7, 7, 2}}) == 3);
  CHECK(even_spacing({{1, 1, 2}, {4, 4, 2}, {7, 7, 1}}) == 0);
  CHECK(faces_in(runs, {6, {}}) == Runs{{6, 6, 2}, {7, 9, 1}});
  CHECK(scale_faces({{1, 2, 3}}, -2) == Runs{{-4, -4, 3}, {-2, -2, 3}});
}

TEST_CASE("a plain sum gives its dice as they were written") {
  const auto sum = as_plain_sum(dice(2, 6) + 3 + faces({1, 1, 2, 2}) + die(6) - die(4) + die(1));
  REQUIRE(sum);
  CHECK(sum->constant == 3);
  REQUIRE(sum->dice.size() == 4);
  CHECK(sum->dice[0].faces == Runs{{-4, -1, 1}});
  CHECK(sum->dice[1].faces == Runs{{1, 1, 1}});
  CHECK(sum->dice[2].faces == Runs{{1, 2, 2}});
  CHECK(sum->dice[3].count == 3);
  CHECK(!as_plain_sum(dice(die(2), 6)));
  CHECK(!as_plain_sum(dice(2, 6).keep_highest()));
  CHECK(!as_plain_sum(dice(1, 6).reroll({Relation::equal, 1})));
}
