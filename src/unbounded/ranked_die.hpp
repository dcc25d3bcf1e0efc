// The highest, the lowest or the k-th of several rolls. Its chance to reach a value is a polynomial
// in theirs, so its tails are sums of termwise products of their tails.
#pragma once

#include <vector>

#include "unbounded/generating_function.hpp"

namespace cyclodice::unbounded {

struct UnboundedDice {
  GeneratingFunction die;
  Integer count;
};
/// The die that comes after the `skip` highest.
GeneratingFunction ranked(const std::vector<UnboundedDice>& pool, const Integer& skip,
                          const Budget& budget);

}  // namespace cyclodice::unbounded
