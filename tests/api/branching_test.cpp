// let, if and given, on small rolls, on huge ones and on exploding ones.
#include "helpers/enumerated_rolls.hpp"

using namespace oracle;

namespace {

Roll pick(const Roll& condition, const Roll& a, const Roll& b) {
  return if_else(
      condition, [&] { return a; }, [&] { return b; });
}

Roll exploding_d6() { return dice(1, 6).explode(); }

}  // namespace

TEST_CASE("let sees one roll many times") {
  CHECK(listed(let(die(4), [](const Roll& x) { return x + x; })) == fair({2, 4, 6, 8}));
  const Roll hit = let(die(6), [](const Roll& x) { return pick(x > 4, dice(x, 2), -x); });
  CHECK(listed(hit) == then(fair({1, 2, 3, 4, 5, 6}), [](std::int64_t x) {
          return x > 4 ? repeated(fair({x}), fair({1, 2})) : fair({-x});
        }));
}

TEST_CASE("a branch that can't be reached is not built") {
  const auto broken = [] { return floor_divide(1, 0); };
  CHECK(listed(if_else(faces({1, 3}) == 2, broken, [] { return die(2); })) == fair({1, 2}));
  CHECK_THROWS_AS(if_else(die(3) == 2, broken, [] { return die(2); }), InputError);
  const auto guarded = [](const Roll& x) {
    return if_else(
        x == 1, [] { return Roll(0); }, [&] { return floor_divide(2, x - 1); });
  };
  CHECK(listed(let(die(3), guarded)) == fair({0, 2, 1}));
  CHECK(mean(let(die(1'000'000), guarded)) == ratio(3, 1'000'000));
  CHECK(mean(let(exploding_d6(), guarded)) == ratio(3, 6));
  CHECK_THROWS_AS(let(exploding_d6(), [](const Roll& x) { return floor_divide(2, x - 20); }),
                  InputError);
}

TEST_CASE("given renormalises over all the lets") {
  const auto with_total = [](int total) {
    return let(die(6), [&](const Roll& a) {
      return let(die(6), [&](const Roll& b) { return given(a + b >= total, [&] { return a; }); });
    });
  };
  CHECK(listed(with_total(10).roll()) == fair({4, 5, 5, 6, 6, 6}));
  CHECK_THROWS_AS(with_total(13).roll(), InputError);
  const Conditional beyond =
      let(exploding_d6(), [](const Roll& x) { return given(x > 12, [&] { return x; }); });
  CHECK(mean(beyond.roll()) == 12 + mean(exploding_d6()));
}

TEST_CASE("let over an exploding roll is exact") {
  const Roll ace = exploding_d6();
  CHECK(variance(let(ace, [](const Roll& x) { return x + x + die(2) - 3 * x; })) ==
        variance(ace - die(2)));
  CHECK(mean(let(ace, [](const Roll& x) { return x * x; })) == moment(ace, 2));
  CHECK(variance(let(ace, [](const Roll& x) { return dice(x, 6) + x - dice(x, 2); })) ==
        variance(repeat(ace, die(6) + 1 - die(2))));
  const Roll doubled = let(ace, [](const Roll& x) { return pick(x > 6, 2 * x, x); });
  CHECK(mean(doubled) == mean(ace) + (6 + mean(ace)) / 6);
  CHECK(variance(doubled + doubled) == 2 * variance(doubled));

  const Roll lead = ace - exploding_d6();
  const Roll margin = let(lead, [](const Roll& x) { return pick(x > 0, x, -x); });
  CHECK(variance(margin) == variance(abs(lead)));
  const Roll twice = let(ace, [](const Roll& x) { return logical_and(x > die(20), die(20) < x); });
  CHECK(probability(twice) == probability(ace > dice(2, 20).keep_highest()));
  const Roll nested = let(ace, [&](const Roll& x) {
    return let(x + die(2), [&](const Roll& y) { return pick(y > 4, x, y); });
  });
  // Only x = 1 and 2, and half of x = 3, give y.
  CHECK(mean(nested) == mean(ace) + ratio(3 + 3 + 1, 12));
}

TEST_CASE("a stand-in that is used twice is never taken for two rolls") {
  const Roll ace = exploding_d6();
  const auto is_even = [](const Roll& x) { return 2 * floor_divide(x, 2) == x; };
  CHECK_THROWS_AS(let(ace, is_even), LimitError);
  const auto margin = [&](const Roll& a) {
    return let(ace, [&](const Roll& b) { return pick(a > b, a - b, 0); });
  };
  CHECK_THROWS_AS(let(ace, margin), LimitError);
  CHECK(probability(let(faces({1, 2, 5001}), is_even)) == ratio(1, 3));
  CHECK_THROWS_AS(let(ace, [](const Roll& x) { return x * die(2) + x; }), LimitError);
  const Roll wide = faces({1, 2, 5000});
  CHECK(listed(let(wide, [](const Roll& x) { return Roll(Pool(2, x).keep_highest()); })) ==
        listed(wide));
  CHECK(mean(let(wide, [](const Roll& x) { return repeat(x, x); })) == moment(wide, 2));
}

TEST_CASE("a let costs no more than its outcomes, and far less where bounds settle it") {
  int calls = 0;
  const Integer sides("1000000000000");
  const Roll high = let(die(sides), [&](const Roll& x) {
    ++calls;
    return pick(x > 1000, x, 0);
  });
  CHECK(calls < 5000);
  CHECK(mean(high) == mean(die(sides)) - ratio(500'500, sides));

  calls = 0;
  const Roll unused = let(dice(1'000'000, sides), [&](const Roll&) { return Roll(++calls); });
  CHECK(unused.constant() == 1);

  const auto hopeless = [](const Roll& x) { return x * x + x; };
  CHECK_THROWS_WITH_AS(let(die(sides), hopeless), doctest::Contains("joint outcomes"), LimitError);
}
