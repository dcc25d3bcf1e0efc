// Distributions that may have no greatest or no least value, held exactly as rational generating
// functions: one for the values that run up, and one for those that run down.
#pragma once

#include <optional>
#include <vector>

#include "finite/ways_table.hpp"
#include "unbounded/placed_series.hpp"

namespace cyclodice::unbounded {

/// Every value of `down` is below every value of `up`. If only one end is open, its ray holds
/// everything; if none is, `up` does. While a mixture is built, the chances may add to less than 1.
struct Law {
  Ray up = {};
  Ray down = {};  ///< Holds the negatives of its values, so that it too ascends.
};

// law.cpp: making and combining laws.

Law law_of(const finite::Table& table, const Budget& budget);
Law certain(const Integer& value);
/// How often an event with this chance happens before it first fails.
Law geometric(const Rational& chance);

/// The chances of both rays together, wherever their values lie.
Law joined(Ray up, Ray down, const Budget& budget);
/// The values from `value` on as `up`, and the others as `down`, even where one of them is finite.
Law separated(const Law& law, const Integer& value, const Budget& budget);

/// The chances of `a`, plus `weight` times those of `b`.
Law mix(const Law& a, const Law& b, const Rational& weight, const Budget& budget);
Law scaled(const Law& law, const Integer& factor, const Budget& budget);
Law sum(const Law& a, const Law& b, const Budget& budget);
Law repeated(const Law& law, const Integer& count, const Budget& budget);
/// The total of `count` rolls of `each`. Nothing if the count has no greatest value and `each`
/// takes both signs: then the probabilities are in general irrational.
std::optional<Law> chain(const Law& count, const Law& each, const Budget& budget);
/// floor(law / divisor), for a divisor other than 0.
Law floor_quotient(const Law& law, const Integer& divisor, const Budget& budget);

// rank.cpp

struct Dice {
  Law die;
  Integer count;
};
/// The die that comes after the `skip` highest.
Law ranked(const std::vector<Dice>& pool, const Integer& skip, const Budget& budget);

// read.cpp: numbers and tables from a law.

Rational at_most(const Law& law, const Integer& value, const Budget& budget);
/// The table with the values beyond `least` < `greatest` moved to them.
finite::Table clamped(const Law& law, const Integer& least, const Integer& greatest,
                      const Budget& budget);
/// The Taylor series of E[exp(t law)] below t^length.
RationalPolynomial moments(const Law& law, std::int64_t length, const Budget& budget);

}  // namespace cyclodice::unbounded
