#include "cyclodice/relabel.hpp"

#include "search/counting.hpp"

namespace cyclodice {

Integer count_relabellings(const Roll& target, const RelabelOptions& options,
                           const Context& context, const std::string& checkpoint) {
  Integer result;
  search::run_count(
      search::request_count(target, options, checkpoint),
      [&](std::uint64_t, const Integer& count) { result = count; }, context);
  return result;
}

void count_relabellings(const SidesRange& range,
                        const std::function<void(std::uint64_t, const Integer&)>& each,
                        const RelabelOptions& options, const Context& context,
                        const std::string& checkpoint) {
  search::run_count(
      search::request_count(range, options, checkpoint),
      [&](std::uint64_t index, const Integer& count) { each(range.first + index, count); },
      context);
}

std::string why_no_relabelling(const Roll& target, const RelabelOptions& options,
                               const Context& context) {
  return search::ask(target, options, support::Budget(context)).obstacle;
}

}  // namespace cyclodice
