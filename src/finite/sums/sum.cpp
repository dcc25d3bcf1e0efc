// The dense methods for sums, and the choice among them.
#include "finite/sums/sum.hpp"

#include <algorithm>

#include <cmath>
#include <map>

#include "algebra/costs.hpp"
#include "algebra/products.hpp"
#include "algebra/sizes.hpp"
#include "finite/construction.hpp"
#include "support/pace.hpp"
#include "support/parallel.hpp"

namespace cyclodice::finite {
namespace {

WaysTable table_from_computed_rows(const SumPlan& plan, Polynomial ways) {
  if (!plan.symmetric) return WaysTable::dense(plan.least, plan.step, std::move(ways));
  // By Gauss's lemma, a product of tables in lowest terms is in lowest terms.
  return WaysTable::mirrored(plan.least, plan.step, to_uint64(plan.rows), std::move(ways),
                             plan.total());
}

algebra::Interpolation shape_of_sum(const SumPlan& plan) {
  return {to_uint64(plan.rows), 0, plan.rows_to_compute(), to_uint64(plan.bits)};
}

struct RecurrencePlan {
  std::vector<algebra::SparsePower> factors;
  unsigned ends;
  std::uint64_t rows_of_an_end;
  double nanoseconds;
  Integer bytes;

  RecurrencePlan(const SumPlan& plan, const Budget& budget) : factors(plan.factors()) {
    const std::uint64_t rows = plan.rows_to_compute();
    nanoseconds =
        algebra::Recurrence::nanoseconds(factors, static_cast<double>(rows), plan.bits.get_d());
    ends = plan.symmetric ? 1 : std::min(2U, algebra::cost::threads_for(nanoseconds, budget));
    nanoseconds /= ends;
    rows_of_an_end = (rows + ends - 1) / ends;
    const Integer held = algebra::Recurrence::numbers_held(factors, rows_of_an_end);
    bytes = plan.bytes_of_dice + algebra::bytes_of(rows + ends * held, plan.bits);
  }
};

double interpolation_nanoseconds(const SumPlan& plan, const Budget& budget) {
  const algebra::Interpolation shape = shape_of_sum(plan);
  double multiplications = 0;
  for (const auto& [die, count] : plan.dice) {
    const double share = static_cast<double>(die.rows()) / static_cast<double>(shape.points());
    multiplications +=
        0.75 * std::log2(die.degree() * (die.stride() / plan.step) + 1) +
        1.5 * std::log2(count.get_d()) + 2 +
        share * static_cast<double>(algebra::words_of(algebra::bits_of(die.total())));
  }
  return algebra::cost::shared(shape.nanoseconds(multiplications), budget);
}

// The last product dominates, and costs half if it is a square.
double products_nanoseconds(const SumPlan& plan) {
  const Integer& count = plan.dice.front().count;
  const double last = algebra::cost::of_product(plan.rows.get_d(), plan.bits.get_d());
  if (plan.dice.size() > 1) return (plan.dice.size() == 2 ? 1.1 : 1.6) * last;
  return (count == 2 ? 0.5 : count <= 4 ? 0.8 : 1.1) * last;
}

// With more changes of weight than this from face to face, a recurrence is never the fastest, nor
// even worth the time to cost.
bool has_very_uneven_die(const SumPlan& plan) {
  constexpr std::size_t kMostChanges = 400;
  return std::any_of(plan.dice.begin(), plan.dice.end(), [](const Dice& term) {
    std::size_t changes = 0;
    for (std::size_t row = 1; row < term.die.rows() && changes <= kMostChanges; ++row) {
      changes += fmpz_equal(term.die.raw_ways(row), term.die.raw_ways(row - 1)) == 0 ? 1 : 0;
    }
    return changes > kMostChanges;
  });
}

}  // namespace

SumMethod choose_sum_method(const SumPlan& plan, const Budget& budget) {
  struct Option {
    SumMethod method;
    double nanoseconds;
    Integer bytes;
  };
  algebra::require_table(plan.rows_to_compute(), plan.bits, budget);
  // Such a sum is done in less time than the costing takes.
  if (plan.rows * plan.bits < 4096) return SumMethod::products;
  std::vector<Option> options{{SumMethod::interpolation, interpolation_nanoseconds(plan, budget),
                               shape_of_sum(plan).bytes(1)},
                              {SumMethod::products, products_nanoseconds(plan),
                               algebra::bytes_of_product(plan.rows, plan.bits)}};
  if (!has_very_uneven_die(plan)) {
    const RecurrencePlan recurrence(plan, budget);
    options.push_back({SumMethod::recurrence, recurrence.nanoseconds, recurrence.bytes});
  }
  std::sort(options.begin(), options.end(),
            [](const Option& a, const Option& b) { return a.nanoseconds < b.nanoseconds; });
  const Option* smallest = &options.front();
  for (const Option& option : options) {
    if (option.nanoseconds > algebra::cost::kWorthOfMemory * options.front().nanoseconds) break;
    if (support::fits_memory(option.bytes, budget)) return option.method;
    if (option.bytes < smallest->bytes) smallest = &option;
  }
  return smallest->method;
}

bool is_best_streamed(const SumPlan& plan, const Budget& budget) {
  const Integer table_bytes = algebra::bytes_of(plan.rows, plan.bits);
  const bool table_fits = support::fits_memory(2 * table_bytes, budget);
  if (table_fits && has_very_uneven_die(plan)) return false;
  const std::vector<algebra::SparsePower> factors = plan.factors();
  if (algebra::Recurrence::numbers_held(factors, to_uint64(plan.rows)) >= plan.rows) return false;
  if (!table_fits) return true;
  // It is worth some time not to hold a large table.
  const double allowance = table_bytes > 256U << 20U ? 3 : 1;
  return algebra::Recurrence::nanoseconds(factors, plan.rows.get_d(), plan.bits.get_d()) <
         allowance * std::min(interpolation_nanoseconds(plan, budget), products_nanoseconds(plan));
}

WaysTable sum_by_recurrence(const SumPlan& plan, const Budget& budget) {
  const RecurrencePlan work(plan, budget);
  support::require_memory(work.bytes, budget);
  const std::uint64_t count = plan.rows_to_compute();
  algebra::PolynomialBuilder rows(count);
  const auto words_of_a_row =
      static_cast<std::uint64_t>(work.nanoseconds / static_cast<double>(work.rows_of_an_end));
  support::run_workers(work.ends, [&](unsigned end) {
    const std::uint64_t length = end == 0 ? work.rows_of_an_end : count - work.rows_of_an_end;
    algebra::Recurrence recurrence(end == 0 ? work.factors : plan.factors(true), length);
    support::Pace pace(budget, end == 0 ? "adding dice" : "", length);
    for (std::uint64_t i = 0; i < length; ++i) {
      fmpz_set(rows[end == 0 ? i : count - 1 - i], recurrence.next());
      pace.at(i, words_of_a_row);
    }
  });
  return table_from_computed_rows(plan, rows.finish());
}

WaysTable sum_by_interpolation(const SumPlan& plan, const Budget& budget) {
  std::vector<Polynomial> bases;
  bases.reserve(plan.dice.size());
  std::vector<algebra::RaisedPolynomial> factors;
  for (const auto& [die, count] : plan.dice) {
    bases.push_back(to_polynomial(die, die.least(), plan.step, budget));
    factors.push_back({&bases.back(), to_uint64(count)});
  }
  return table_from_computed_rows(
      plan, algebra::product_by_interpolation(factors, shape_of_sum(plan), budget));
}

WaysTable sum_by_products(const SumPlan& plan, const Budget& budget) {
  std::multimap<std::int64_t, Polynomial> by_length;
  const auto insert = [&](Polynomial ways) { by_length.emplace(ways.length(), std::move(ways)); };
  for (const auto& [die, count] : plan.dice) {
    if (plan.dice.size() == 1 || count == 1) {
      insert(power(to_polynomial(die, die.least(), plan.step, budget), to_uint64(count), budget));
    } else {
      const WaysTable part =
          sum({{die.placed(0, 1), count}}, budget).placed(0, die.stride() / plan.step);
      insert(to_polynomial(part, 0, 1, budget));
    }
  }
  const auto take = [&] { return std::move(by_length.extract(by_length.begin()).mapped()); };
  while (by_length.size() > 1) {
    const Polynomial first = take();
    insert(multiply(first, take(), budget));
  }
  return WaysTable::dense(plan.least, plan.step, take());
}

WaysTable sum(const std::vector<Dice>& terms, const Budget& budget) {
  const SumPlan plan(terms);
  if (plan.dice.empty()) return WaysTable(plan.least);
  if (plan.dice.size() == 1 && plan.dice.front().count == 1) {
    return plan.dice.front().die.placed(plan.least, plan.step);
  }
  if (plan.is_sparse()) return sum_sparsely(plan, budget);
  switch (choose_sum_method(plan, budget)) {
    case SumMethod::recurrence: return sum_by_recurrence(plan, budget);
    case SumMethod::interpolation: return sum_by_interpolation(plan, budget);
    case SumMethod::products: break;
  }
  return sum_by_products(plan, budget);
}

}  // namespace cyclodice::finite
