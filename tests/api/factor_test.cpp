#include "cyclodice/factor.hpp"

#include <doctest/doctest.h>

#include "cyclodice/pool.hpp"

using namespace cyclodice;

namespace {

std::string outline(const Roll& roll) {
  const Factorisation found = factor(roll);
  std::string text = "x^" + std::to_string(found.shift);
  for (const Factor& each : found.factors) {
    text += each.cyclotomic != 0 ? " Phi" + std::to_string(each.cyclotomic) : " ";
    for (const Integer& term : each.coefficients) {
      if (each.cyclotomic == 0) text += "[" + term.get_str() + "]";
    }
    text += "^" + std::to_string(each.exponent);
  }
  return text;
}

}  // namespace

TEST_CASE("standard dice factorise into cyclotomic polynomials") {
  CHECK(outline(dice(2, 6)) == "x^2 Phi2^2 Phi3^2 Phi6^2");
  CHECK(outline(dice(1'000'000'000, 2) - die(3)) == "x^999999997 Phi2^1000000000 Phi3^1");
  CHECK(outline(3 * die(2)) == "x^3 Phi2^1 Phi6^1");
  CHECK(outline(Roll(-4)) == "x^-4");
  CHECK(factor(die(6)).factors.back().coefficients == std::vector<Integer>{1, -1, 1});
}

TEST_CASE("other rolls are factorised too, with their cyclotomic factors named") {
  CHECK(outline(faces({1, 3, 4, 5, 6, 8})) == "x^1 Phi2^1 Phi3^1 Phi6^2");
  CHECK(outline(repeat(2, faces({0, 1, 5}))) == "x^0 Phi3^2 [1][0][-1][1]^2");
  CHECK(outline(max(die(2), die(2))) == "x^1 [1][3]^1");
}
