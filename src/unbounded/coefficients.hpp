// Probabilities, tables and moments from a generating function.
#pragma once

#include "unbounded/generating_function.hpp"

namespace cyclodice::unbounded {

Rational at_most(const GeneratingFunction& function, const Integer& value, const Budget& budget);
/// The table with the values beyond `least` < `greatest` moved to them.
finite::WaysTable clamped(const GeneratingFunction& function, const Integer& least,
                          const Integer& greatest, const Budget& budget);
/// The Taylor series of E[exp(t roll)] below t^length.
RationalPolynomial moments(const GeneratingFunction& function, std::int64_t length,
                           const Budget& budget);

}  // namespace cyclodice::unbounded
