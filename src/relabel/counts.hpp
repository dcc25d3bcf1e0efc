// The two forms of count_relabellings(), for any way to count.
#pragma once

#include "cyclodice/relabel.hpp"
#include "search/counting.hpp"

namespace cyclodice::relabel {

Integer count_target(const search::SeriesCounter& counter, const Roll& target,
                     const RelabelOptions& options, const Context& context,
                     const std::string& checkpoint);

void count_range(const search::SeriesCounter& counter, const SidesRange& range,
                 const std::function<void(std::uint64_t sides, const Integer& count)>& each,
                 const RelabelOptions& options, const Context& context,
                 const std::string& checkpoint);

}  // namespace cyclodice::relabel
