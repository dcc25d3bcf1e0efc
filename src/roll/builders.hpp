// Builders that simplify but check nothing, for operands that are known to be valid.
#pragma once

#include <vector>

#include "roll/node.hpp"

namespace cyclodice::tree {

Roll fair_die(const Integer& first, const Integer& last);
Roll added(const Roll& a, const Roll& b);
Roll subtracted(const Roll& a, const Roll& b);
Roll scaled(const Roll& roll, const Integer& factor);
Roll multiplied(const Roll& a, const Roll& b);
Roll divided(const Roll& a, const Roll& b);
Roll repeated(const Roll& count, const Roll& roll);
Roll raised(const Roll& base, const Integer& exponent);
Roll absolute(const Roll& roll);

Rational total_weight(const std::vector<Entry>& entries);

/// As weighted(), for weights of which none is negative and one is positive.
Roll choice(const std::vector<Entry>& entries);

/// The sum of the dice that come after the `skip` highest, up to `keep` of them.
Roll kept(const std::vector<Copies>& dice, Integer skip, Integer keep);

/// The integers that pass a test: those in `interval`, or with `is_negated` all the others.
struct Passing {
  Range interval;
  bool is_negated = false;
};
Passing passing(const Test& test);

/// 1 if `roll` passes `test`, else 0.
Roll tested(const Roll& roll, const Test& test);

}  // namespace cyclodice::tree
