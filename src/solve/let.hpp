// A let goes through the outcomes of its roll and mixes what the body gives. Where they are too
// many it first tries the body on a stand-in for a range of them: bounds often settle every
// comparison there, and a body that then looks at the stand-in at most once is exact.
#pragma once

#include <functional>

#include "cyclodice/roll.hpp"

namespace cyclodice::solve {

/// It gives a roll, weighted by the chance that its `given` holds.
using LetBody = std::function<Entry(const Roll&)>;
Entry run_let(const Roll& roll, const LetBody& body, const Context& context);

/// As if_else(), for a condition that looks at a stand-in.
Roll branch_on_stand_in(const Roll& condition, const Roll& then, const Roll& otherwise,
                        const Context& context);

}  // namespace cyclodice::solve
