#include "report/results.hpp"

namespace cyclodice::report {

FactorResult::FactorResult(const Worksheet& worksheet, bool expand, const Context& context)
    : sheet(worksheet) {
  for (const Evaluated& source : sheet.all) {
    const Roll roll = source.roll();
    sheet.naming_errors(source, [&] {
      rolls.push_back({&source, factor(roll, context)});
      if (expand) rolls.back().table = std::make_shared<Table>(roll, sheet.digits, context);
    });
  }
}

}  // namespace cyclodice::report
