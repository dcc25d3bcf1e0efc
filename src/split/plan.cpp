#include "split/plan.hpp"

#include <algorithm>

namespace cyclodice::search {
namespace {

// Turns a form in the exponents into the same form in the powers.
std::vector<std::int64_t> in_powers(const Basis& basis, const std::vector<std::int64_t>& form) {
  std::vector<std::int64_t> result(basis.size());
  for (std::size_t i = 0; i < basis.size(); ++i) {
    for (const std::size_t j : basis.multiples(i)) result[j] += form[i];
  }
  return result;
}

std::vector<Interval> power_ranges(const Basis& basis, const std::vector<Interval>& exponents) {
  std::vector<Interval> box(basis.size());
  for (std::size_t i = 0; i < basis.size(); ++i) {
    for (const auto& [place, sign] : basis.moebius(i)) {
      box[i].low += sign > 0 ? exponents[place].low : -exponents[place].high;
      box[i].high += sign > 0 ? exponents[place].high : -exponents[place].low;
    }
  }
  return box;
}

}  // namespace

std::int64_t valuation(const Integer& number, std::uint64_t prime) {
  Integer rest;
  return static_cast<std::int64_t>(
      mpz_remove(rest.get_mpz_t(), number.get_mpz_t(), Integer(prime).get_mpz_t()));
}

SplitPlan::SplitPlan(const Basis& basis, SplitRequest request, const support::Budget& budget)
    : basis_(basis),
      request_(std::move(request)),
      budget_(budget),
      target_degree_(basis.degree(basis.exponents())) {
  request_.most_degree = std::min(request_.most_degree, target_degree_);
  compile_levels();
  if (request_.least_degree > request_.most_degree) feasible_ = false;
  if (!feasible_ || basis_.all_nonnegative()) return;
  choose_lanes();
  if (lane_bits_ != 0) place_windows();
}

std::vector<Interval> SplitPlan::exponent_ranges() const {
  std::vector<Interval> ranges;
  for (std::size_t i = 0; i < basis_.size(); ++i) {
    auto most = static_cast<std::int64_t>(std::min<std::uint64_t>(
        basis_.exponents()[i], request_.most_degree / basis_.factor_degree(i)));
    for (const auto& [prime, range] : request_.valuations) {
      const std::int64_t each = valuation(basis_.factor_value(i), prime);
      if (each > 0) most = std::min(most, range.high / each);
    }
    ranges.push_back({0, most});
  }
  return ranges;
}

void SplitPlan::compile_levels() {
  const std::size_t size = basis_.size();
  const std::vector<Interval> exponents = exponent_ranges();
  const std::vector<Interval> box = power_ranges(basis_, exponents);

  std::vector<Constraint> constraints;
  for (std::size_t i = 0; i < size; ++i) {
    constraints.push_back({std::vector<std::int64_t>(size), exponents[i]});
    for (const std::size_t j : basis_.multiples(i)) constraints.back().coefficients[j] = 1;
  }
  std::vector<std::int64_t> form(size);
  for (const auto& [prime, range] : request_.valuations) {
    for (std::size_t i = 0; i < size; ++i) form[i] = valuation(basis_.factor_value(i), prime);
    constraints.push_back({in_powers(basis_, form), range});
  }
  if (request_.most_faces == 0 && request_.dice > 2) {
    // With any faces, each die has two or more, and so needs a factor that is above 1 at 1.
    std::int64_t in_target = 0;
    for (std::size_t i = 0; i < size; ++i) {
      form[i] = basis_.factor_value(i) > 1 ? 1 : 0;
      in_target += form[i] * basis_.exponents()[i];
    }
    const Constraint one_each = {in_powers(basis_, form), {1, in_target - (request_.dice - 1)}};
    if (fits_in_rooms(one_each, box)) constraints.push_back(one_each);
  }
  for (std::size_t i = 0; i < size; ++i) {
    form[i] = static_cast<std::int64_t>(basis_.factor_degree(i));
  }
  // The walker tests the degree at each leaf, so this constraint is only there to prune.
  const Constraint degree = {in_powers(basis_, form),
                             {static_cast<std::int64_t>(request_.least_degree),
                              static_cast<std::int64_t>(request_.most_degree)}};
  const bool binds = request_.least_degree > 1 || request_.most_degree + 1 < target_degree_;
  if (binds && fits_in_rooms(degree, box)) constraints.push_back(degree);

  ConstraintChain chain = compile_constraints(std::move(constraints), box);
  feasible_ = chain.feasible;
  rooms_ = std::move(chain.rooms);
  const Powers totals = basis_.to_powers(basis_.exponents());
  for (std::size_t k = 0; k < size; ++k) {
    // An even share first: for standard dice, that leads to the standard solution.
    levels_.push_back({std::move(chain.steps[k]),
                       static_cast<std::int32_t>(totals[k] / request_.dice), totals[k],
                       static_cast<std::uint64_t>(degree.coefficients[k])});
    if (!levels_.back().forced) forced_from_ = k + 1;
  }
}

// A lane holds a coefficient modulo its width, and reads as negative if its top bit is set. No
// coefficient of A or B exceeds the target's greatest, and none of A exceeds A(1). A choice moves
// a coefficient by the power at most, so with that margin no true split is ever misread.
void SplitPlan::choose_lanes() {
  constexpr std::uint64_t kNarrow = 1U << 15U;
  constexpr std::uint64_t kWide = 1U << 31U;
  std::uint64_t margin = 0;
  for (const Level& level : levels_) {
    margin =
        std::max<std::uint64_t>(margin, level.range.high - level.range.low + std::abs(level.total));
  }
  const auto width_for = [&](std::uint64_t greatest) {
    if (greatest >= kWide - margin) return 0;
    return greatest + margin < kNarrow ? 16 : 32;
  };
  if (basis_.value_bits(basis_.exponents()) < 128) {
    const Integer value = basis_.value(basis_.exponents());
    if (value.fits_slong_p()) {
      budget_.require(Integer(target_degree_ + 1) * 16, "the search for dice of this size");
      const auto ways = basis_.series(basis_.exponents(), target_degree_ + 1);
      lane_bits_ = width_for(*std::max_element(ways.begin(), ways.end()));
      tests_cofactor_ = lane_bits_ != 0;
      lanes_decide_ = tests_cofactor_ && basis_.others() == 0;
      target_value_ = value.get_ui();
    }
  }
  if (lane_bits_ == 0 && request_.most_faces != 0) lane_bits_ = width_for(request_.most_faces);
}

void SplitPlan::place_windows() {
  // The powers after the last free one are forced, so testing them one by one prunes nothing.
  std::uint64_t reach = tests_cofactor_ ? target_degree_ / 2 + 1 : 1;
  std::uint64_t done = 1;
  for (std::size_t k = basis_.others(); k < levels_.size(); ++k) {
    const std::uint64_t step = basis_.step(k);
    budget_.require(Integer(step) * 16, "the search for dice of this size");
    Level& level = levels_[k];
    level.step = static_cast<std::int64_t>(step);
    if (k >= forced_from_) continue;
    level.gap = static_cast<std::int64_t>(done);
    // Up to x^(2 step), the coefficients are linear in the power.
    done = k + 1 < levels_.size() ? std::min(2 * step, basis_.step(k + 1)) : step + 1;
    level.end = static_cast<std::int64_t>(done);
    reach = std::max(reach, done);
  }
  tested_to_ = static_cast<std::int64_t>(done);
  length_ = static_cast<std::int64_t>((reach + 63) / 64 * 64);
  budget_.require(bytes_per_walker(), "the search for dice of this size");
}

bool SplitPlan::confirm(const std::int32_t* powers) const {
  if (basis_.all_nonnegative()) return true;
  const Exponents exponents = basis_.to_exponents(powers);
  return basis_.is_nonnegative(exponents, budget_) &&
         (request_.dice > 2 || basis_.is_nonnegative(basis_.cofactor(exponents), budget_));
}

std::uint64_t SplitPlan::bytes_per_layer() const { return 2 * (length_ + 128) * lane_bits_ / 8; }

Integer SplitPlan::bytes_per_walker() const {
  // The two starting series are made in 64-bit words.
  return Integer(bytes_per_layer()) * (levels_.size() / 2 + 2) + Integer(length_) * 24;
}

}  // namespace cyclodice::search
