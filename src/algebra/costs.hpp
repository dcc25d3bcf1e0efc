// What the basic steps cost, in nanoseconds on one core. Dispatchers add these up for each method
// and take the cheapest, so no result depends on them. They were fitted to the output of
// bench/distribution_methods.cpp, which prints each method's time beside the method chosen.
#pragma once

#include <cmath>

#include "support/budget.hpp"

namespace cyclodice::algebra::cost {

/// A multiplication modulo a word-sized prime.
inline constexpr double kModular = 2.6;
inline constexpr double kFindingAPrime = 25'000;

/// A method that fits in memory stands in for one that doesn't if it is at most this much slower.
inline constexpr double kWorthOfMemory = 10;

/// Adding a small multiple of a number of `words` words to another.
inline double of_pass(double words) { return words <= 1 ? 8 : 25 + 1.8 * words; }

/// Multiplying two numbers of `words` words.
inline double of_multiplication(double words) {
  return std::fmin(0.8 * words * words,
                   std::fmin(5 * std::pow(words, 1.5), 32 * words * std::log2(words + 2)));
}

/// FLINT's product of two polynomials, by the size of the result.
inline double of_product(double length, double bits) {
  const double words = length * (bits + 8) / 64;
  // Long coefficients get a transform of their own, and short ones are packed into one integer.
  return 15 * length + 11 * words * std::pow(std::log2(words + 2), bits < 2000 ? 1.15 : 1);
}

/// Starting threads takes most of a millisecond, so short work goes without.
inline unsigned threads_for(double nanoseconds, const support::Budget& budget) {
  return nanoseconds < 3e6 ? 1 : budget.threads();
}

/// The time that work takes when it is shared out over threads.
inline double shared(double nanoseconds, const support::Budget& budget) {
  return nanoseconds / threads_for(nanoseconds, budget);
}

}  // namespace cyclodice::algebra::cost
