#include "cyclodice/factor.hpp"

#include "api/roll_polynomial.hpp"

namespace cyclodice {

Factorisation factor(const Roll& roll, const Context& context) {
  const support::Budget budget(context);
  const RollPolynomial generator(roll, budget);
  const algebra::IrreducibleFactors factors = generator.factors(1, budget);

  Integer coefficients = 0;
  for (const auto& entry : factors.cyclotomic) coefficients += n_euler_phi(entry.first) + 1;
  budget.require(coefficients * 64, "writing out the factors");

  Factorisation result{to_int64(generator.least()), {}};
  const auto append = [&](const algebra::Polynomial& polynomial, std::uint64_t index,
                          const Integer& exponent) {
    Factor& added = result.factors.emplace_back(Factor{{}, index, to_uint64(exponent)});
    added.coefficients.reserve(polynomial.length());
    for (std::int64_t power = 0; power < polynomial.length(); ++power) {
      added.coefficients.push_back(polynomial.coefficient(power));
    }
    budget.check_interrupt();
  };
  for (const auto& [index, exponent] : factors.cyclotomic) {
    append(algebra::cyclotomic_polynomial(index, budget), index, exponent);
  }
  for (const auto& [polynomial, exponent] : factors.others) append(polynomial, 0, exponent);
  return result;
}

}  // namespace cyclodice
