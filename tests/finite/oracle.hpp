// Plain ways to get the right answer, which share no method with the library: maps from outcomes to
// probabilities, and FLINT's own powers and compositions.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "cyclodice/errors.hpp"
#include "finite/construction.hpp"

namespace cyclodice::finite::testing {

using Chances = std::map<std::int64_t, Rational>;
using Random = std::mt19937_64;

inline const Budget& one_thread() {
  static const Budget budget(Context{.threads = 1});
  return budget;
}

inline std::int64_t between(Random& random, std::int64_t least, std::int64_t greatest) {
  return least + static_cast<std::int64_t>(random() % (greatest - least + 1));
}

inline WaysTable fair_die(std::int64_t sides) { return uniform(1, for_gmp(sides), one_thread()); }

inline WaysTable die_with(std::initializer_list<std::int64_t> faces) {
  OutcomeCollector tally(one_thread());
  for (const std::int64_t face : faces)
    tally.add(face, FlintInteger(1).get(), FlintInteger(1).get());
  return tally.finish();
}

/// Fair, uneven, strided, with holes or with very long weights; with `far`, also sparse.
inline WaysTable random_die(Random& random, std::int64_t most_faces, bool far = false,
                            std::int64_t lowest = -3) {
  const std::int64_t kind = between(random, 0, far ? 5 : 4);
  const std::int64_t stride = kind == 2 ? between(random, 2, 3) : 1;
  std::int64_t face = between(random, lowest, 3);
  OutcomeCollector tally(one_thread());
  for (std::int64_t left = between(random, 1, most_faces); left > 0; --left) {
    Integer ways = for_gmp(kind == 0 ? 1 : between(random, 1, 3));
    if (kind == 4) ways = (ways << between(random, 0, 70)) + 1;
    tally.add(face, FlintInteger(ways).get(), FlintInteger(1).get());
    face += stride * (kind == 3 ? between(random, 1, 3) : 1);
    if (kind == 5 && random() % 2 == 0) face += between(random, 1, 1'000'000'000'000);
  }
  return tally.finish();
}

/// Also checks what every table promises.
inline Chances chances_of(const WaysTable& table) {
  Chances chances;
  Integer total = 0;
  Integer common = 0;
  Integer stride = 0;
  bool ascends = true;
  table.for_each([&](std::int64_t value, const Integer& ways) {
    ascends = ascends && ways > 0 && (chances.empty() || chances.rbegin()->first < value);
    chances[value] = ratio(ways, table.total());
    total += ways;
    common = gcd(common, ways);
    stride = gcd(stride, to_integer(value) - table.least());
  });
  CHECK((ascends && total == table.total() && common == 1 && stride == table.stride()));
  CHECK((chances.begin()->first == table.least() && chances.rbegin()->first == table.greatest()));
  return chances;
}

inline Chances pairwise(const Chances& a, const Chances& b,
                        const std::function<std::int64_t(std::int64_t, std::int64_t)>& function) {
  Chances result;
  for (const auto& [x, p] : a) {
    for (const auto& [y, q] : b) result[function(x, y)] += p * q;
  }
  return result;
}

inline Chances add_one_by_one(const std::vector<Dice>& terms) {
  Chances result{{0, 1}};
  for (const auto& [die, count] : terms) {
    for (int i = 0; i < count; ++i) result = pairwise(result, chances_of(die), std::plus<>());
  }
  return result;
}

inline WaysTable sum_by_plain_flint(const std::vector<Dice>& terms) {
  Polynomial product;
  fmpz_poly_one(product.get());
  std::int64_t least = 0;
  for (const auto& [die, count] : terms) {
    Polynomial power = to_polynomial(die, die.least(), 1, one_thread());
    fmpz_poly_pow(power.get(), power.get(), to_uint64(count));
    product = product * power;
    least += to_int64(count) * die.least();
  }
  return WaysTable::dense(least, 1, std::move(product));
}

}  // namespace cyclodice::finite::testing
