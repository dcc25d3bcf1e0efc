#include "algebra/prime_field.hpp"

#include <bit>

namespace cyclodice::algebra {
namespace {

constexpr std::uint64_t kLongestTransform = std::uint64_t{1} << 28U;

// Blocks up to this length stay in the first-level cache, and are finished level by level.
constexpr std::size_t kCachedBlock = 1024;

// One level of butterflies, over blocks of 2 * half residues. Each block takes the next root.
void split_blocks(PrimeField field, Residue* block, const Residue* end, std::size_t half,
                  const Residue* roots) {
  for (; block != end; block += 2 * half) {
    const Residue root = *roots++;
    for (std::size_t i = 0; i < half; ++i) {
      const Residue low = block[i];
      const Residue high = field.multiply(block[half + i], root);
      block[i] = field.add(low, high);
      block[half + i] = field.subtract(low, high);
    }
  }
}

void join_blocks(PrimeField field, Residue* block, const Residue* end, std::size_t half,
                 const Residue* roots) {
  for (; block != end; block += 2 * half) {
    const Residue root = *roots++;
    for (std::size_t i = 0; i < half; ++i) {
      const Residue low = block[i];
      const Residue high = block[half + i];
      block[i] = field.add(low, high);
      block[half + i] = field.multiply(low - high + 2 * field.prime(), root);
    }
  }
}

}  // namespace

std::vector<std::uint64_t> fourier_primes(std::size_t count) {
  std::vector<std::uint64_t> primes;
  for (std::uint64_t candidate = (std::uint64_t{1} << 62U) + 1; primes.size() < count;) {
    candidate -= kLongestTransform;
    if (n_is_prime(candidate) != 0) primes.push_back(candidate);
  }
  return primes;
}

PrimeField::PrimeField(std::uint64_t prime)
    : prime_(prime),
      prime_inverse_(prime),
      one_(-prime % prime),
      one_squared_(static_cast<std::uint64_t>(Wide{one_} * one_ % prime)) {
  // Newton's step doubles the correct bits, and an odd number is its own inverse to 3 bits.
  for (int step = 0; step < 5; ++step) prime_inverse_ *= 2 - prime * prime_inverse_;
}

Residue PrimeField::from_integer(const fmpz* value) const {
  return from_word(COEFF_IS_MPZ(*value) ? fmpz_fdiv_ui(value, prime_) : *value);
}

Residue PrimeField::power(Residue base, std::uint64_t exponent) const {
  Residue result = one_;
  multiply_by_powers({&result, 1}, &base, exponent);
  return result;
}

void PrimeField::multiply_by_powers(std::span<Residue> values, Residue* bases,
                                    std::uint64_t exponent) const {
  const PrimeField field = *this;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = field.multiply(values[i], bases[i]);
      }
    }
    if (exponent == 1) break;
    for (std::size_t i = 0; i < values.size(); ++i) bases[i] = field.multiply(bases[i], bases[i]);
  }
}

Fourier::Fourier(std::uint64_t prime, std::size_t size, const support::Budget& budget)
    : field_(prime), roots_(size / 2), budget_(budget) {
  Residue non_square = field_.one();
  while (field_.to_word(field_.power(non_square, prime / 2)) == 1) {
    non_square = field_.add(non_square, field_.one());
  }
  roots_[0] = field_.one();
  const PrimeField field = field_;
  for (std::size_t known = 1; known < roots_.size(); known *= 2) {
    const Residue root = field.power(non_square, (prime - 1) / (4 * known));
    for (std::size_t i = 0; i < known; ++i) {
      roots_[known + i] = field.least(field.multiply(roots_[i], root));
    }
  }
}

void Fourier::evaluate(Residue* coefficients, std::size_t length) const {
  // The first levels would only copy a short polynomial into each block.
  const std::size_t block = std::bit_ceil(std::clamp<std::size_t>(length, 2, size()));
  for (std::size_t index = size() / block; index-- > 0;) {
    if (index > 0) std::copy_n(coefficients, block, coefficients + index * block);
    if (index % kCachedBlock == 0) budget_.check_interrupt();
    descend(coefficients + index * block, block, index);
  }
}

void Fourier::descend(Residue* block, std::size_t length, std::size_t index) const {
  if (length <= kCachedBlock) {
    for (std::size_t half = length / 2; half > 0; half /= 2, index *= 2) {
      split_blocks(field_, block, block + length, half, &roots_[index]);
    }
    return;
  }
  budget_.check_interrupt();
  split_blocks(field_, block, block + length, length / 2, &roots_[index]);
  descend(block, length / 2, 2 * index);
  descend(block + length / 2, length / 2, 2 * index + 1);
}

// Joining with the same roots, not their inverses, is what reverses the order of the result.
void Fourier::ascend(Residue* block, std::size_t length, std::size_t index) const {
  if (length <= kCachedBlock) {
    for (std::size_t half = 1; half < length; half *= 2) {
      join_blocks(field_, block, block + length, half, &roots_[index * (length / 2 / half)]);
    }
    return;
  }
  ascend(block, length / 2, 2 * index);
  ascend(block + length / 2, length / 2, 2 * index + 1);
  budget_.check_interrupt();
  join_blocks(field_, block, block + length, length / 2, &roots_[index]);
}

}  // namespace cyclodice::algebra
