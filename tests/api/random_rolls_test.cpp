// Seeded random expressions, built once with the library and once by enumeration.
#include <algorithm>
#include <random>

#include "helpers/die_showing.hpp"
#include "helpers/enumerated_rolls.hpp"
#include "support/int64.hpp"

using namespace oracle;

namespace {

struct Sample {
  Roll roll;
  Chances chances;
  std::string text;
};

class Sampler {
 public:
  Sampler(unsigned seed, bool explodes) : random_(seed), explodes_(explodes) {}

  Sample any(int depth) {
    if (depth == 0) return leaf();
    const Sample a = any(depth - 1);
    const Sample b = any(pick(0, depth - 1));
    const auto binary = [&](const char* name, const Roll& roll, const auto& f) {
      return Sample{roll, pairs(a.chances, b.chances, f),
                    name + ("(" + a.text + ", " + b.text) + ")"};
    };
    const std::int64_t k = pick(2, 4);
    switch (pick(0, explodes_ ? 10 : 13)) {
      case 0: return binary("add", a.roll + b.roll, std::plus());
      case 1: return binary("subtract", a.roll - b.roll, std::minus());
      case 2:
        return binary("max", max(a.roll, b.roll),
                      [](std::int64_t x, std::int64_t y) { return std::max(x, y); });
      case 3:
        return binary("min", min(a.roll, b.roll),
                      [](std::int64_t x, std::int64_t y) { return std::min(x, y); });
      case 4: return binary("less", a.roll < b.roll, std::less());
      case 5:
        return binary("distance", abs(a.roll - b.roll),
                      [](std::int64_t x, std::int64_t y) { return std::abs(x - y); });
      case 6:
        return binary("scale", k * a.roll - b.roll,
                      [&](std::int64_t x, std::int64_t y) { return k * x - y; });
      case 7:
        return binary("divide", floor_divide(a.roll + b.roll, k),
                      [&](std::int64_t x, std::int64_t y) { return floored(x + y, k); });
      case 8: return binary("unequal", a.roll != b.roll, std::not_equal_to());
      case 9:
        return {
            weighted({{a.roll, 1}, {b.roll, 2}}),
            then(fair({0, 1, 1}), [&](std::int64_t i) { return i == 0 ? a.chances : b.chances; }),
            "choose(" + a.text + ", " + b.text + ")"};
      case 10:
        return {repeat(faces({0, 2}), a.roll), repeated(fair({0, 2}), a.chances),
                "repeat(" + a.text + ")"};
      case 11: return binary("multiply", a.roll * b.roll, std::multiplies());
      case 12:
        return binary("over", ceil_divide(a.roll, 2 * b.roll + 1),
                      [](std::int64_t x, std::int64_t y) { return -floored(-x, 2 * y + 1); });
      default:
        return binary("square", power(a.roll, 2) + b.roll,
                      [](std::int64_t x, std::int64_t y) { return x * x + y; });
    }
  }

 private:
  int pick(int first, int last) { return first + static_cast<int>(random_() % (last - first + 1)); }

  Sample leaf() {
    if (explodes_ && pick(0, 2) > 0) return exploding();
    std::vector<std::int64_t> values(static_cast<std::size_t>(pick(1, 4)));
    std::string text = "d{";
    for (std::int64_t& value : values) text += std::to_string(value = pick(-3, 5)) + ",";
    Sample one{die_showing(values), fair(values), text + "}"};
    switch (pick(0, 3)) {
      case 0: return {dice(2, 3), repeated(fair({2}), fair({1, 2, 3})), "2d3"};
      case 1:
        return {repeat(die(2), one.roll), repeated(fair({1, 2}), one.chances), "(d2)" + one.text};
      default: return one;
    }
  }

  Sample exploding() {
    constexpr int kDepth = 11;
    const std::int64_t top = pick(2, 4);
    const std::vector<std::int64_t> values{pick(-1, 0), 1, top};
    Chances cut;
    for (int depth = 0; depth < kDepth; ++depth) {
      cut = then(fair(values), [&](std::int64_t face) {
        return face == top ? pairs(cut, fair({top}), std::plus()) : fair({face});
      });
    }
    return {Pool(1, die_showing(values)).explode(), cut,
            "d{" + std::to_string(values[0]) + ",1," + std::to_string(top) + "}!"};
  }

  std::mt19937 random_;
  bool explodes_;
};

Rational up_to(const Chances& chances, std::int64_t value) {
  return mass({chances.begin(), chances.upper_bound(value)});
}

}  // namespace

TEST_CASE("every question about a random finite roll agrees with enumeration") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Sample sample = Sampler(seed, false).any(2);
    const Roll& roll = sample.roll;
    const Chances& chances = sample.chances;
    INFO(seed, ": ", sample.text);
    CHECK(listed(roll) == chances);
    CHECK(least(roll) == chances.begin()->first);
    CHECK(greatest(roll) == chances.rbegin()->first);
    CHECK(moment(roll, 3) == moment_of(chances, 3));
    CHECK(central_moment(roll, 4) == moment_of(chances, 4, mean(roll)));
    CHECK(variance(roll) == moment_of(chances, 2, moment_of(chances, 1)));

    const std::int64_t middle = to_int64(quantile(roll, ratio(2, 5)));
    CHECK(up_to(chances, middle) >= ratio(2, 5));
    CHECK(up_to(chances, middle - 1) < ratio(2, 5));
    CHECK(probability(roll <= middle) == up_to(chances, middle));
    CHECK(probability(roll == middle) == chances.at(middle));
    const auto by_chance = [](const auto& a, const auto& b) { return a.second < b.second; };
    CHECK(mode(roll) == std::max_element(chances.begin(), chances.end(), by_chance)->first);

    // A window is handed down through the whole expression.
    const auto clamp = [&](std::int64_t value, std::int64_t) {
      return std::clamp(value, middle - 1, middle + 2);
    };
    const Roll wide = weighted({{roll}, {1'000'000}});
    CHECK(listed(min(max(wide, middle - 1), middle + 2)) == then(fair({0, 1}), [&](std::int64_t i) {
            return i == 0 ? pairs(chances, fair({0}), clamp) : fair({middle + 2});
          }));
  }
}

TEST_CASE("random exploding rolls lie between the bounds from a deep truncation") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Sample sample = Sampler(seed, true).any(seed % 3 == 0 ? 2 : 1);
    const Roll& roll = sample.roll;
    INFO(seed, ": ", sample.text);
    check_brackets(roll, sample.chances);

    const Chances rows = listed(roll, 20);
    const Rational tiny = ratio(1, 1'000'000'000);
    CHECK(abs(moment(roll, 2) - moment_of(rows, 2)) < tiny);
    CHECK(abs(mean(roll) - moment_of(rows, 1)) < tiny);
    const std::int64_t middle = to_int64(median(roll));
    CHECK(probability(roll <= middle) >= ratio(1, 2));
    CHECK(probability(roll < middle) < ratio(1, 2));
    CHECK(probability(roll == middle) == rows.at(middle));
    const Rational likeliest = rows.at(to_int64(mode(roll)));
    CHECK(std::all_of(rows.begin(), rows.end(),
                      [&](const auto& row) { return row.second <= likeliest; }));
    if (const auto first = least(roll)) CHECK(*first == rows.begin()->first);
    if (const auto last = greatest(roll)) CHECK(*last == rows.rbegin()->first);
  }
}
