// Builders that simplify but check nothing, for operands that are known to be valid.
#pragma once

#include <vector>

#include "roll/node.hpp"

namespace cyclodice::tree {

Roll scaled(const Roll& roll, const Integer& factor);
Roll repeated(const Roll& count, const Roll& roll);
Roll within(const Roll& roll, const Range& interval);
Roll raised(const Roll& base, const Integer& exponent);
Roll quotient(const Roll& a, const Roll& b);

/// How often an event with a chance strictly between 0 and 1 happens before it first fails.
Roll geometric(const Rational& chance);

/// As weighted(), for weights of which none is negative and one is positive.
Roll choice(const std::vector<Entry>& entries);

/// `count` independent rolls of `roll`, each a die of a pool.
struct Copies {
  Roll roll;
  Integer count;
};

/// The sum of the dice that come after the `skip` highest, up to `keep` of them.
Roll kept(const std::vector<Copies>& dice, Integer skip, Integer keep);

/// The integers that pass a test: those in `interval`, or with `is_negated` all the others.
struct Passing {
  Range interval;
  bool is_negated = false;
};
Passing passing(const Test& test);

}  // namespace cyclodice::tree
