// The peer for large distributions: FLINT's own powers, products and compositions, on one thread.
// It makes the whole table and prints its lower quartile.
// usage: distribution_flint sum COUNT DIE [COUNT DIE]...
//        distribution_flint chain DIE...
// A DIE is a number of sides, or the ways of the faces 1, 2, ... with commas between.
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

#include "algebra/polynomial.hpp"

namespace {

using cyclodice::Integer;
using cyclodice::algebra::FlintInteger;
using cyclodice::algebra::Polynomial;

Polynomial read_die(const std::string& text) {
  Polynomial die;
  if (text.find(',') == std::string::npos) {
    for (slong face = std::stol(text); face > 0; --face) fmpz_poly_set_coeff_ui(die.get(), face, 1);
    return die;
  }
  std::istringstream list(text);
  slong face = 0;
  for (std::string ways; std::getline(list, ways, ',');) die.set_coefficient(++face, Integer(ways));
  return die;
}

FlintInteger total_of(const Polynomial& ways) {
  FlintInteger total;
  _fmpz_vec_sum(total.get(), ways.get()->coeffs, ways.length());
  return total;
}

Polynomial add_dice(const std::vector<std::string>& words) {
  Polynomial sum;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    const slong count = std::stol(words[i]);
    Polynomial power = read_die(words[i + 1]);
    fmpz_poly_shift_right(power.get(), power.get(), 1);
    fmpz_poly_pow(power.get(), power.get(), count);
    sum = i == 0 ? std::move(power) : sum * power;
    fmpz_poly_shift_left(sum.get(), sum.get(), count);
  }
  return sum;
}

Polynomial chain_dice(const std::vector<std::string>& words) {
  Polynomial counts = read_die(words.front());
  for (std::size_t i = 1; i < words.size(); ++i) {
    const Polynomial die = read_die(words[i]);
    const FlintInteger total = total_of(die);
    // A count below the greatest leaves dice unrolled, and their ways multiply its own.
    FlintInteger unrolled(1);
    for (fmpz* ways = counts.get()->coeffs + counts.length(); ways-- != counts.get()->coeffs;) {
      fmpz_mul(ways, ways, unrolled.get());
      fmpz_mul(unrolled.get(), unrolled.get(), total.get());
    }
    fmpz_poly_compose(counts.get(), counts.get(), die.get());
  }
  return counts;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argc > 3 ? argv[1] : "";
  if (mode != "sum" && mode != "chain") {
    std::fputs("usage: distribution_flint sum COUNT DIE... | chain DIE...\n", stderr);
    return 2;
  }
  const Polynomial ways = (mode == "sum" ? add_dice : chain_dice)({argv + 2, argv + argc});
  FlintInteger needed = total_of(ways);
  fmpz_cdiv_q_ui(needed.get(), needed.get(), 4);
  FlintInteger seen;
  slong value = 0;
  for (; fmpz_cmp(seen.get(), needed.get()) < 0; ++value) {
    fmpz_add(seen.get(), seen.get(), ways.get()->coeffs + value);
  }
  std::printf("%ld\n", value - 1);
}
