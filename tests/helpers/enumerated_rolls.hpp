// Distributions worked out roll by roll, with no code of the library. Explosions are cut off at a
// depth and what lies beyond is left out, so the chances that remain are lower bounds.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cyclodice/branching.hpp"
#include "cyclodice/pool.hpp"
#include "cyclodice/queries.hpp"
#include "cyclodice/table.hpp"
#include "support/int64.hpp"

namespace oracle {

using namespace cyclodice;

using Chances = std::map<std::int64_t, Rational>;

inline Rational fraction(const char* text) { return Rational(text); }

inline Chances fair(const std::vector<std::int64_t>& values) {
  Chances result;
  for (const std::int64_t value : values) result[value] += ratio(1, values.size());
  return result;
}

inline Rational mass(const Chances& chances) {
  Rational sum = 0;
  for (const auto& row : chances) sum += row.second;
  return sum;
}

/// Rolls `first`, and then what `next` gives for its outcome.
inline Chances then(const Chances& first, const std::function<Chances(std::int64_t)>& next) {
  Chances result;
  for (const auto& [value, chance] : first) {
    for (const auto& [outcome, share] : next(value)) result[outcome] += chance * share;
  }
  return result;
}

inline Chances pairs(const Chances& a, const Chances& b,
                     const std::function<std::int64_t(std::int64_t, std::int64_t)>& f) {
  Chances result;
  for (const auto& [x, p] : a) {
    for (const auto& [y, q] : b) result[f(x, y)] += p * q;
  }
  return result;
}

inline Chances repeated(const Chances& count, const Chances& each) {
  std::vector<Chances> totals{fair({0})};
  return then(count, [&](std::int64_t times) {
    while (std::ssize(totals) <= times) totals.push_back(pairs(totals.back(), each, std::plus()));
    return totals[static_cast<std::size_t>(times)];
  });
}

inline std::int64_t floored(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Rational moment_of(const Chances& chances, unsigned order, const Rational& centre = 0) {
  Rational sum = 0;
  for (const auto& [value, chance] : chances) {
    Rational term = chance;
    for (unsigned i = 0; i < order; ++i) term *= value - centre;
    sum += term;
  }
  return sum;
}

/// What the library lists for a roll.
inline Chances listed(const Roll& roll, unsigned digits = 7) {
  Table table(roll, digits);
  Chances result;
  for (Outcome row; table.next(row);) result[row.value] = ratio(row.ways, table.total());
  return result;
}

/// Checks that the library's chances lie between `cut` and `cut` plus all that was cut off. For a
/// finite roll nothing was, so they must be equal.
inline void check_brackets(const Roll& roll, const Chances& cut) {
  const Rational lost = 1 - mass(cut);
  REQUIRE(lost < ratio(1, 200));
  const Chances rows = listed(roll, 4);
  if (lost == 0) CHECK(rows == cut);
  bool is_bracketed = true;
  for (const auto& [value, chance] : rows) {
    const Rational known = cut.contains(value) ? cut.at(value) : 0;
    is_bracketed = is_bracketed && known <= chance && chance <= known + lost;
  }
  CHECK(is_bracketed);
  CHECK(1 - mass(rows) < ratio(1, 10'000));
}

}  // namespace oracle
