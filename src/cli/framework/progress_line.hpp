// Keeps a long command alive to the eye: buffered output trickles out, and after a second a
// terminal gets a line of progress.
#pragma once

#include <functional>
#include <string>

#include "cli/framework/output.hpp"
#include "cyclodice/context.hpp"

namespace cyclodice::cli {

/// Calls `work`, and meanwhile shows the progress that is reported to `context`.
void showing_progress(Output& out, Context& context, const std::function<void()>& work);

/// Such as "40 s", "12 min" or "3 days".
std::string describe_duration(double seconds);

}  // namespace cyclodice::cli
