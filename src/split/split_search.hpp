// The search over a SplitPlan, on the widest vectors that the processor has. A path is the powers
// of A.
#pragma once

#include <memory>
#include <vector>

#include "search/walk.hpp"
#include "split/plan.hpp"

namespace cyclodice::search {

/// In order of width. `scalar` takes one coefficient at a time; `portable` is SSE2 or NEON.
enum class Isa { scalar, portable, avx2, avx512 };

/// Those that this processor runs, the fastest last.
std::vector<Isa> supported_isas();

std::unique_ptr<Walker> make_walker(const SplitPlan& plan, Isa isa = supported_isas().back());

// Defined in isa/.
std::unique_ptr<Walker> make_scalar_walker(const SplitPlan& plan);
std::unique_ptr<Walker> make_portable_walker(const SplitPlan& plan);
std::unique_ptr<Walker> make_avx2_walker(const SplitPlan& plan);
std::unique_ptr<Walker> make_avx512_walker(const SplitPlan& plan);

}  // namespace cyclodice::search
