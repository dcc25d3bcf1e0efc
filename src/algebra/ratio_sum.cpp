#include "algebra/ratio_sum.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "algebra/costs.hpp"
#include "algebra/integers.hpp"
#include "algebra/sizes.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"

namespace cyclodice::algebra {
namespace {

// For a run of terms: the term after it is the first times above / below, and its weighted sum is
// the first times sum / below.
struct RatioRun {
  Integer above = 1;
  Integer below = 1;
  Integer sum;
};

// Runs of leaf * 2^level terms, each gathered from two of the level below.
class RunGatherer {
 public:
  explicit RunGatherer(const RatioSum& series)
      : series_(series), leaf_(1024 / series.ratio_bits + 1) {
    // A run whose ratio is a fraction of the length of a term measured fastest.
    while (length() < series.count && 4 * bits_of_ratio() < static_cast<double>(series.term_bits)) {
      ++levels_;
    }
  }

  std::uint64_t length() const { return leaf_ << levels_; }
  std::uint64_t runs() const { return (series_.count + length() - 1) / length(); }

  // About the length of a run's ratio, once the factorials have cancelled.
  double bits_of_ratio() const {
    auto each = static_cast<double>(series_.ratio_bits);
    for (const std::uint64_t factors : series_.consecutive_factors) {
      const double cancelled = levels_ == 0 ? 0 : std::log2(factors * length()) - 3.5;
      each -= static_cast<double>(factors) * std::max(0.0, cancelled);
    }
    return std::max(each, 2.0) * static_cast<double>(length());
  }

  // When two runs of n terms join, the first's `above` and the second's `below` share (c n)!, less
  // what the levels below have already taken out of each.
  void find_common_factors() {
    for (unsigned level = 0; level < levels_; ++level) {
      Integer common = level == 0 ? Integer(1) : common_.back();
      for (const std::uint64_t factors : series_.consecutive_factors) {
        const std::uint64_t n = factors * (leaf_ << level);
        common *= level == 0 ? factorial(n) : binomial(n, n / 2);
      }
      common_.push_back(common);
    }
  }

  RatioRun gather(std::uint64_t run, const support::Budget& budget) const {
    return gather(run * length(), levels_, budget);
  }

 private:
  RatioRun gather(std::uint64_t begin, unsigned level, const support::Budget& budget) const {
    if (level == 0) return gather_leaf(begin);
    const std::uint64_t half = leaf_ << (level - 1);
    RatioRun run = gather(begin, level - 1, budget);
    if (begin + half >= series_.count) return run;
    RatioRun rest = gather(begin + half, level - 1, budget);
    budget.check_interrupt();
    if (begin + 2 * half < series_.count) {
      for (Integer* shared : {&run.above, &rest.below}) {
        mpz_divexact(shared->get_mpz_t(), shared->get_mpz_t(), common_[level - 1].get_mpz_t());
      }
    }
    run.sum *= rest.below;
    mpz_addmul(run.sum.get_mpz_t(), run.above.get_mpz_t(), rest.sum.get_mpz_t());
    run.above *= rest.above;
    run.below *= rest.below;
    return run;
  }

  // Term by term from the last, which spares allocations.
  RatioRun gather_leaf(std::uint64_t begin) const {
    RatioRun run;
    Integer above;
    Integer below;
    for (std::uint64_t j = std::min(begin + leaf_, series_.count); j-- > begin;) {
      if (j + 1 < series_.count) {
        series_.ratio(j, above, below);
        run.sum *= above;
        run.above *= above;
        run.below *= below;
      }
      const std::uint64_t weight = series_.weight ? series_.weight(j) : 1;
      mpz_addmul_ui(run.sum.get_mpz_t(), run.below.get_mpz_t(), weight);
    }
    return run;
  }

  const RatioSum& series_;
  std::uint64_t leaf_;
  unsigned levels_ = 0;
  std::vector<Integer> common_;
};

void scale_exactly(Integer& result, const Integer& value, const Integer& above,
                   const Integer& below) {
  result = value * above;
  mpz_divexact(result.get_mpz_t(), result.get_mpz_t(), below.get_mpz_t());
}

}  // namespace

double RatioSum::nanoseconds() const {
  const double words = static_cast<double>(std::max(term_bits, ratio_bits)) / 64 + 1;
  const auto terms = static_cast<double>(count);
  const auto runs = static_cast<double>(RunGatherer(*this).runs());
  return terms * (200 + static_cast<double>(ratio_bits)) +
         runs * (3 + 0.3 * std::log2(words)) * cost::of_multiplication(words);
}

Integer RatioSum::bytes() const { return bytes_of(24, to_integer(term_bits) + ratio_bits); }

Integer RatioSum::evaluate(const support::Budget& budget) const {
  if (count == 0) return 0;
  RunGatherer gatherer(*this);
  const std::uint64_t runs = gatherer.runs();
  unsigned threads = runs == 1 ? 1 : cost::threads_for(nanoseconds(), budget);
  while (threads > 1 && !support::fits_memory(bytes() * threads, budget)) --threads;
  support::require_memory(bytes() * threads, budget, "this probability");

  gatherer.find_common_factors();

  // Each part starts from a term of its own. Terms differ in length, so threads get several parts.
  const std::uint64_t parts =
      threads == 1 ? 1 : std::min<std::uint64_t>(runs, std::uint64_t{4} * threads);
  std::vector<Integer> sums(threads);
  std::atomic<std::uint64_t> done = 0;
  support::parallel_for(parts, threads, [&](std::size_t part, unsigned worker) {
    const std::uint64_t first = runs * part / parts;
    const std::uint64_t last = runs * (part + 1) / parts;
    Integer current = term(first * gatherer.length());
    Integer share;
    for (std::uint64_t i = first; i < last; ++i) {
      const RatioRun run = gatherer.gather(i, budget);
      scale_exactly(share, current, run.sum, run.below);
      sums[worker] += share;
      if (i + 1 < last) scale_exactly(current, current, run.above, run.below);
      if (runs == 1) continue;
      budget.report({"summing binomials", static_cast<double>(++done) / static_cast<double>(runs)});
    }
  });
  for (std::size_t i = 1; i < sums.size(); ++i) sums[0] += sums[i];
  return std::move(sums[0]);
}

RatioSum binomial_terms(std::uint64_t n, const Integer& hit, const Integer& miss,
                        std::uint64_t count, std::uint64_t bits) {
  RatioSum series;
  series.count = count;
  series.term = [=](std::uint64_t j) -> Integer {
    return binomial(n, j) * raised(hit, j) * raised(miss, n - j);
  };
  series.ratio = [=](std::uint64_t j, Integer& above, Integer& below) {
    above = hit * (n - j);
    below = miss * (j + 1);
  };
  series.term_bits = bits;
  series.ratio_bits = bits_of((hit + miss) * n);
  return series;
}

}  // namespace cyclodice::algebra
