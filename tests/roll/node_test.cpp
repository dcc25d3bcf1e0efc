// What a node knows without computing: bounds, tails, depth and the uses of stand-ins.
#include <doctest/doctest.h>

#include <memory>

#include "helpers/every_kind.hpp"

using namespace every_kind;

TEST_CASE("bounds follow from the operands, and say when an end may be a gap") {
  const Roll signs = fair_die(-2, 3);
  const Roll streak = make(Geometric{ratio(1, 2)});
  CHECK(range(multiplied(signs, signs)) == Range{-6, 9});
  CHECK(range(subtracted(signs, streak)) == Range{{}, 3});
  CHECK(range(repeated(streak, signs)) == Range{});
  CHECK(range(divided(signs, added(streak, 1))) == Range{-2, 3});
  CHECK(range(kept({{streak, 1}, {signs, 2}}, 1, 2)) == Range{-4, 6});
  CHECK(node(tested(signs, {Relation::at_least, 1})).is_tight);
  CHECK(!node(tested(signs, {Relation::equal, 1})).is_tight);
  CHECK(!node(added(absolute(signs), 1)).is_tight);
}

TEST_CASE("open ends are simple if they come from sums, chains and choices") {
  const Roll streak = make(Geometric{ratio(1, 2)});
  CHECK(is_simply_unbounded(choice({{repeated(streak, fair_die(1, 4))}, {scaled(streak, 3)}})));
  CHECK(!is_simply_unbounded(added(multiplied(streak, streak), 1)));
  CHECK(!is_simply_unbounded(fair_die(1, 4)));
}

TEST_CASE("a roll with one value becomes a constant, unless it holds dice") {
  CHECK(is<Constant>(tested(fair_die(1, 6), {Relation::at_most, 6})));
  CHECK(is<Constant>(make(Die{{{3, 3, 2}}})));
  CHECK(is<Die>(fair_die(1, 1)));
  CHECK(is<Repeat>(repeated(3, fair_die(1, 1))));
}

TEST_CASE("a stand-in is used as often as it is rolled") {
  const Roll name = make(StandIn{fair_die(1, 6)});
  const Roll d4 = fair_die(1, 4);
  const auto times = [&](const Roll& roll) { return node(roll).uses.at(&node(name)); };
  CHECK(times(repeated(name, d4)) == 1);
  CHECK(times(repeated(d4, name)) == 2);
  CHECK(times(choice({{name}, {scaled(name, 2)}})) == 1);
  CHECK(times(kept({{name, 1}, {d4, 2}}, 0, 1)) == 1);
  CHECK(times(kept({{name, 2}, {d4, 1}}, 0, 1)) == 2);
  CHECK(times(divided(name, name)) == 2);
  // The builders rewrite these so that one look is enough.
  CHECK(times(added(repeated(name, d4), name)) == 1);
  CHECK(times(multiplied(name, name)) == 1);
  CHECK_THROWS_AS(require_no_stand_in(added(name, 1)), OutcomeNeeded);
  CHECK_NOTHROW(require_no_stand_in(detached(name)));
}

TEST_CASE("a long sum is shallow, and dies without recursion") {
  auto coin = std::make_shared<const Node>(Die{{{0, 1, 1}}});
  const std::weak_ptr<const Node> watched = coin;
  Roll sum = Node::handle(std::move(coin));
  for (int i = 0; i < 100'000; ++i) sum = scaled(added(sum, 1), -1);
  CHECK(node(sum).depth == 1);
  CHECK(node(sum).height == 200'000);
  sum = 0;
  CHECK(watched.expired());
}
