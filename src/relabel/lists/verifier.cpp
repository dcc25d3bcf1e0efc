// A polynomial is packed as its value at 2^bits. No coefficient of a product of dice exceeds their
// ways, which are below 2^bits, so two such polynomials are equal exactly if their values are.
#include "relabel/lists/verifier.hpp"

#include <algorithm>
#include <numeric>

#include "cyclodice/table.hpp"
#include "finite/ways_table.hpp"

namespace cyclodice::relabel {
namespace {

class BitString {
 public:
  explicit BitString(std::uint64_t bits) : words_(bits / 64 + 3) {}

  void put(std::uint64_t offset, std::uint64_t word) {
    words_[offset / 64] |= word << (offset % 64);
    if (offset % 64 != 0) words_[offset / 64 + 1] |= word >> (64 - offset % 64);
  }

  Integer value() const {
    Integer result;
    mpz_import(result.get_mpz_t(), words_.size(), -1, sizeof words_[0], 0, 0, words_.data());
    return result;
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace

Verifier::Verifier(const Roll& target, const Integer& ways, const support::Budget& budget) {
  Table table(target, 0, budget.context());
  ways_ = ways != 0 ? ways : table.total();
  least_ = table.first();
  greatest_ = table.last();
  bits_ = mpz_sizeinbase(ways_.get_mpz_t(), 2);
  Outcome row;
  while (gap_ != 1 && table.next(row)) gap_ = std::gcd(gap_, distance(least_, row.value));
  gap_ = std::max<std::uint64_t>(gap_, 1);
  budget.require(bytes_per_call(), "verifying solutions of this size", "they can still be counted");
  // Otherwise no dice match, and neither does the zero that is left in packed_.
  if (ways_ % table.total() != 0) return;

  BitString packed((distance(least_, greatest_) / gap_ + 1) * bits_);
  for (table.rewind(); table.next(row);) {
    const std::uint64_t offset = distance(least_, row.value) / gap_ * bits_;
    for (std::size_t limb = 0; limb < mpz_size(row.ways.get_mpz_t()); ++limb) {
      packed.put(offset + limb * GMP_NUMB_BITS,
                 mpz_getlimbn(row.ways.get_mpz_t(), static_cast<mp_size_t>(limb)));
    }
  }
  packed_ = packed.value() * (ways_ / table.total());
}

Integer Verifier::bytes_per_call() const {
  // Eight copies of the product.
  return (to_integer(distance(least_, greatest_) / gap_) + 1) * bits_;
}

Integer Verifier::pack(const FaceList& faces) const {
  BitString packed((distance(faces.front(), faces.back()) / gap_ + 1) * bits_);
  for (auto face = faces.begin(); face != faces.end();) {
    const auto end = std::find_if(face, faces.end(), [&](std::int64_t f) { return f != *face; });
    std::uint64_t power = distance(faces.front(), *face);
    if (gap_ != 1) {
      if (power % gap_ != 0) return 0;
      power /= gap_;
    }
    packed.put(power * bits_, end - face);
    face = end;
  }
  return packed.value();
}

bool Verifier::accepts(const std::vector<FaceList>& dice) const {
  Integer ways = 1;
  Integer least = 0;
  Integer greatest = 0;
  for (const FaceList& faces : dice) {
    if (faces.empty() || !std::is_sorted(faces.begin(), faces.end())) return false;
    ways *= faces.size();
    least += faces.front();
    greatest += faces.back();
  }
  if (ways != ways_ || least != least_ || greatest != greatest_ || packed_ == 0) return false;

  Integer product = 1;
  for (auto die = dice.begin(); die != dice.end();) {
    const auto end = std::find_if(die, dice.end(), [&](const FaceList& f) { return f != *die; });
    Integer factor = pack(*die);
    if (end - die > 1) mpz_pow_ui(factor.get_mpz_t(), factor.get_mpz_t(), end - die);
    product *= factor;
    die = end;
  }
  return product == packed_;
}

}  // namespace cyclodice::relabel
