// The values that --for runs through.
#pragma once

#include "cli/framework/command.hpp"

namespace cyclodice::cli {

report::Sweep read_sweep(const Arguments& arguments, const support::Budget& budget);

}  // namespace cyclodice::cli
