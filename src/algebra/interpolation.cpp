#include "algebra/interpolation.hpp"

#include <atomic>
#include <bit>
#include <cmath>
#include <memory>

#include "algebra/costs.hpp"
#include "algebra/sizes.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"

namespace cyclodice::algebra {
namespace {

// The Chinese remainder theorem as a tree: with M the product of some primes, the sum of
// r[i] * M / prime[i].
class RemainderTree {
 public:
  explicit RemainderTree(std::span<const std::uint64_t> primes) : count_(primes.size()) {
    if (count_ <= kPrimesOfALeaf) {
      for (const std::uint64_t prime : primes) modulus_ *= prime;
      for (const std::uint64_t prime : primes) cofactors_.emplace_back(modulus_ / prime);
    } else {
      low_ = std::make_unique<RemainderTree>(primes.first(count_ / 2));
      high_ = std::make_unique<RemainderTree>(primes.subspan(count_ / 2));
      modulus_ = low_->modulus_ * high_->modulus_;
    }
  }

  const Integer& modulus() const { return modulus_; }

  // The result goes to scratch[0], and each level below takes two more entries.
  void combine(const mp_limb_t* residues, Integer* scratch) const {
    Integer& sum = scratch[0];
    if (low_) {
      low_->combine(residues, scratch + 2);
      sum = scratch[2] * high_->modulus_;
      high_->combine(residues + low_->count_, scratch + 2);
      scratch[1] = scratch[2] * low_->modulus_;
      sum += scratch[1];
      return;
    }
    sum = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      mpz_addmul_ui(sum.get_mpz_t(), cofactors_[i].get_mpz_t(), residues[i]);
    }
  }

 private:
  static constexpr std::size_t kPrimesOfALeaf = 24;

  std::size_t count_;
  Integer modulus_ = 1;
  std::vector<Integer> cofactors_;
  std::unique_ptr<RemainderTree> low_;
  std::unique_ptr<RemainderTree> high_;
};

// The coefficients while they are computed. Each holds its residues in the limbs that will hold its
// value, so the residues take no memory of their own.
class ResidueRows {
 public:
  ResidueRows(const Interpolation& shape, const support::Budget& budget)
      : shape_(shape), primes_(fourier_primes(shape.primes())), rows_(shape.wanted) {
    limbs_.reserve(shape.wanted);
    for (std::uint64_t row = 0; row < shape.wanted; ++row) {
      if (row % 4096 == 0) budget.check_interrupt();
      limbs_.push_back(
          mpz_limbs_write(_fmpz_promote(rows_[row]), static_cast<mp_size_t>(primes_.size())));
    }
  }

  const std::vector<std::uint64_t>& primes() const { return primes_; }

  // Takes what Fourier::interpolate left, and scales it as RemainderTree needs.
  void store(std::size_t index, const Fourier& fourier, const Residue* values) {
    const PrimeField field = fourier.field();
    Residue divisor = field.from_word(fourier.size());
    for (const std::uint64_t other : primes_) {
      if (other != field.prime()) divisor = field.multiply(divisor, field.from_word(other));
    }
    const std::uint64_t scale = field.to_word(field.inverse(divisor));
    const std::uint64_t first = -static_cast<std::uint64_t>(shape_.lowest);
    const std::uint64_t mask = fourier.size() - 1;
    for (std::uint64_t row = 0; row < limbs_.size(); ++row) {
      // Each row is a cache line of its own.
      if (row + 16 < limbs_.size()) __builtin_prefetch(limbs_[row + 16] + index, 1);
      limbs_[row][index] = field.least(field.multiply(values[(first - row) & mask], scale));
    }
  }

  void combine(std::uint64_t begin, std::uint64_t end, const RemainderTree& tree,
               const support::Budget& budget) {
    std::vector<Integer> scratch(2 * std::bit_width(primes_.size()) + 2);
    for (std::uint64_t row = begin; row < end; ++row) {
      if (primes_.size() > 256) budget.check_interrupt();
      tree.combine(limbs_[row], scratch.data());
      scratch[1] = scratch[0] % tree.modulus();
      mpz_set(COEFF_TO_PTR(*rows_[row]), scratch[1].get_mpz_t());
    }
  }

  Polynomial finish() {
    for (std::uint64_t row = 0; row < shape_.wanted; ++row) _fmpz_demote_val(rows_[row]);
    return rows_.finish();
  }

 private:
  Interpolation shape_;
  std::vector<std::uint64_t> primes_;
  PolynomialBuilder rows_;
  std::vector<mp_limb_t*> limbs_;
};

}  // namespace

std::uint64_t Interpolation::points() const {
  return std::bit_ceil(std::max<std::uint64_t>(span, 2));
}

// Each prime exceeds 2^61.9.
std::uint64_t Interpolation::primes() const { return bits * 10 / 619 + 1; }

Integer Interpolation::bytes(unsigned threads) const {
  // A thread holds values, spare values and half as many roots.
  return bytes_of(wanted, 64 * (primes() + 1)) + to_integer(20 * points()) * threads +
         bytes_of(64, 64 * primes());
}

double Interpolation::multiplications_of_a_transform() const { return 0.75 * std::log2(points()); }

double Interpolation::nanoseconds(double multiplications) const {
  const auto words = static_cast<double>(primes());
  const double each_point = (multiplications + multiplications_of_a_transform()) * cost::kModular;
  const double each_row = 150 + 12 * words + 1.6 * cost::of_multiplication(words);
  return words * (cost::kFindingAPrime + static_cast<double>(points()) * each_point) +
         static_cast<double>(wanted) * each_row;
}

Polynomial interpolate(const Interpolation& shape, const Evaluation& evaluate,
                       const support::Budget& budget) {
  unsigned threads = cost::threads_for(shape.nanoseconds(0), budget);
  while (threads > 1 && !support::fits_memory(shape.bytes(threads), budget)) --threads;
  support::require_memory(shape.bytes(threads), budget);
  ResidueRows rows(shape, budget);

  std::vector<std::vector<Residue>> arrays(std::size_t{2} * threads);
  std::atomic<std::uint64_t> done = 0;
  const auto report = [&](std::string_view activity, std::uint64_t steps) {
    budget.report({activity, static_cast<double>(++done) / static_cast<double>(steps)});
  };
  support::parallel_for(shape.primes(), threads, [&](std::size_t index, unsigned worker) {
    const Fourier fourier(rows.primes()[index], shape.points(), budget);
    std::vector<Residue>& values = arrays[worker];
    values.resize(fourier.size());
    evaluate(fourier, values.data(), arrays[threads + worker]);
    fourier.interpolate(values.data());
    rows.store(index, fourier, values.data());
    report("evaluating modulo primes", shape.primes());
  });
  arrays.clear();

  constexpr std::uint64_t kRowsOfABatch = 256;
  const std::uint64_t batches = (shape.wanted + kRowsOfABatch - 1) / kRowsOfABatch;
  const RemainderTree tree(rows.primes());
  done = 0;
  support::parallel_for(batches, threads, [&](std::size_t batch, unsigned) {
    const std::uint64_t begin = batch * kRowsOfABatch;
    rows.combine(begin, std::min(begin + kRowsOfABatch, shape.wanted), tree, budget);
    report("combining residues", batches);
  });
  return rows.finish();
}

Polynomial product_by_interpolation(const std::vector<RaisedPolynomial>& factors,
                                    const Interpolation& shape, const support::Budget& budget) {
  const auto evaluate = [&](const Fourier& fourier, Residue* values, std::vector<Residue>& spare) {
    const PrimeField field = fourier.field();
    std::fill_n(values, fourier.size(), field.one());
    for (const auto& [base, exponent] : factors) {
      spare.assign(fourier.size(), 0);
      for (std::int64_t i = 0; i < base->length(); ++i) {
        spare[i] = field.from_integer(base->get()->coeffs + i);
      }
      fourier.evaluate(spare.data(), base->length());
      const std::size_t block = std::min<std::size_t>(fourier.size(), 1024);
      for (std::size_t i = 0; i < fourier.size(); i += block) {
        budget.check_interrupt();
        field.multiply_by_powers({values + i, block}, &spare[i], exponent);
      }
    }
  };
  return interpolate(shape, evaluate, budget);
}

}  // namespace cyclodice::algebra
