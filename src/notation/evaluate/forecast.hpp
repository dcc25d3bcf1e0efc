// Refuses at once a number that is bound to grow too large, such as one squared forty times over.
// Arithmetic would refuse it too, but only after minutes spent on the steps that still fit.
#pragma once

#include "notation/syntax/syntax.hpp"

namespace cyclodice::notation {

/// Follows the logarithms of the numbers that `statement` is sure to compute, and throws
/// PlacedLimitError for the first that is too large. It decides no result.
void forecast_sizes(const Statement& statement, const Source& source, const Definitions& earlier,
                    const Arithmetic& arithmetic);

}  // namespace cyclodice::notation
