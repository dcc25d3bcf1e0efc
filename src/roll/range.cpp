#include "roll/range.hpp"

#include <utility>

namespace cyclodice::tree {

Range operator+(const Range& a, const Range& b) {
  Range sum;
  if (a.least && b.least) sum.least = *a.least + *b.least;
  if (a.greatest && b.greatest) sum.greatest = *a.greatest + *b.greatest;
  return sum;
}

Range operator*(const Range& range, const Integer& factor) {
  if (factor == 0) return {0, 0};
  Range product;
  if (range.least) product.least = *range.least * factor;
  if (range.greatest) product.greatest = *range.greatest * factor;
  if (factor < 0) std::swap(product.least, product.greatest);
  return product;
}

Range operator*(const Range& a, const Range& b) {
  // What `a` becomes as its factor runs off towards an open end of `b`.
  const auto runaway = [&](int sign) {
    const Range towards = a * sign;
    Range reach;
    if (towards.is_at_least(0)) reach.least = towards.least;
    if (towards.is_at_most(0)) reach.greatest = towards.greatest;
    return reach;
  };
  // An open end is followed from the other end, or from 1 or -1 where that lies on the way.
  const auto up = [&] { return runaway(1) * (b.is_at_least(1) ? *b.least : Integer(1)); };
  const auto down = [&] { return runaway(-1) * (b.is_at_most(-1) ? Integer(-*b.greatest) : 1); };
  return hull(b.least ? a * *b.least : down(), b.greatest ? a * *b.greatest : up());
}

Range intersection(const Range& a, const Range& b) {
  return {!b.least || a.is_at_least(*b.least) ? a.least : b.least,
          !b.greatest || a.is_at_most(*b.greatest) ? a.greatest : b.greatest};
}

Range hull(const Range& a, const Range& b) {
  return {!a.least || b.is_at_least(*a.least) ? a.least : b.least,
          !a.greatest || b.is_at_most(*a.greatest) ? a.greatest : b.greatest};
}

Range closed(const Range& range, const Integer& reach) {
  const Integer centre = range.least ? *range.least : range.greatest.value_or(0);
  return {range.least.value_or(centre - reach), range.greatest.value_or(centre + reach)};
}

}  // namespace cyclodice::tree
