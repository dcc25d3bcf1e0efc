// Operands, hashes and likeness, which all come from a kind's fields.
#include <doctest/doctest.h>

#include <set>

#include "helpers/every_kind.hpp"

using namespace every_kind;

TEST_CASE("rolls that are built the same way are alike, but for stand-ins") {
  const auto first = examples();
  const auto second = examples();
  for (std::size_t i = 0; i < first.size(); ++i) {
    CAPTURE(i);
    CHECK(node(first[i]).kind.index() == i);
    CHECK(Alike()(first[i], first[i]));
    CHECK((Alike()(first[i]) == Alike()(second[i])) == !is<StandIn>(first[i]));
    for (std::size_t j = 0; j < second.size(); ++j) {
      CHECK(Alike()(first[i], second[j]) == (i == j && !is<StandIn>(first[i])));
    }
  }
}

TEST_CASE("a field that the hash ignores still tells rolls apart") {
  const auto differ = [](const RollKind& a, const RollKind& b) {
    return hash_of(a) == hash_of(b) && !Alike()(make(a), make(b));
  };
  const Roll die = fair_die(-3, 3);
  CHECK(differ(Geometric{ratio(1, 3)}, Geometric{ratio(1, 4)}));
  CHECK(differ(Within{die, {0, {}}}, Within{die, {{}, 0}}));
  CHECK(differ(Multiple{die, Integer(1) << 70U}, Multiple{die, Integer(1) << 71U}));
}

TEST_CASE("every field of a pool goes into its hash") {
  const Roll d6 = fair_die(1, 6);
  const std::set<std::size_t> hashes{hash_of(Kept{{{d6, 4}}, 0, 2}), hash_of(Kept{{{d6, 5}}, 0, 2}),
                                     hash_of(Kept{{{d6, 4}}, 1, 2}), hash_of(Kept{{{d6, 4}}, 0, 3}),
                                     hash_of(Kept{{{fair_die(1, 8), 4}}, 0, 2})};
  CHECK(hashes.size() == 5);
}

TEST_CASE("the operands are the fields that are rolls, in order") {
  const auto values = [](const RollKind& kind) {
    std::vector<Integer> all;
    for (const Roll& operand : operands(kind)) all.push_back(*operand.constant());
    return all;
  };
  CHECK(values(Constant{1}).empty());
  CHECK(values(Power{2, 9}) == std::vector<Integer>{2});
  CHECK(values(Division{3, 4}) == std::vector<Integer>{3, 4});
  CHECK(values(Choice{{{5, ratio(1, 2)}, {6, ratio(1, 2)}}}) == std::vector<Integer>{5, 6});
  CHECK(values(Kept{{{7, 2}, {8, 3}}, 1, 1}) == std::vector<Integer>{7, 8});
}

TEST_CASE("comparing two large graphs gives up, and doesn't follow every path") {
  const auto doubled = [](int times) {
    Roll roll = fair_die(1, 6);
    for (int i = 0; i < times; ++i) roll = added(roll, roll);
    return roll;
  };
  CHECK(Alike()(doubled(4), doubled(4)));
  CHECK(!Alike()(doubled(100), doubled(100)));
}
