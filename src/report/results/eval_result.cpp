#include "report/results.hpp"

namespace cyclodice::report {

// Tables that might not fit beside the others are made twice: now, and when they are read.
EvalResult::EvalResult(const Worksheet& worksheet, Counting asked, const Context& context)
    : sheet(worksheet), counting(asked), context_(context) {
  constexpr std::size_t kBytesOfARow = 32;
  Integer room = to_integer(support::Budget(context).max_memory() / 2);
  for (const Evaluated& roll : sheet.all) {
    if (roll.number() != nullptr) continue;
    sheet.naming_errors(roll, [&] {
      const std::shared_ptr<Table> made = table(roll);
      const Integer bytes =
          (ValueRange::of(*made).span() + 1) *
          (kBytesOfARow + sizeof(mp_limb_t) * mpz_size(made->total().get_mpz_t()));
      if (bytes > room && &roll != &sheet.all.back()) return;
      room -= bytes;
      kept_[&roll] = made;
    });
  }
}

std::shared_ptr<Table> EvalResult::table(const Evaluated& roll) const {
  const auto found = kept_.find(&roll);
  if (found != kept_.end()) return found->second;
  return std::make_shared<Table>(roll.roll(), sheet.digits, context_);
}

}  // namespace cyclodice::report
