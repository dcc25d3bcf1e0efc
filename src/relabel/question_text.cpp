#include "relabel/question_text.hpp"

#include <algorithm>

#include "support/words.hpp"

namespace cyclodice::relabel {
namespace {

using support::joined, support::texts_of;

std::vector<std::string> sorted_terms(const std::vector<tree::FairDice>& all) {
  std::vector<std::string> terms = texts_of(all, [](const tree::FairDice& dice) {
    return (dice.count == 1 ? "" : dice.count.get_str()) + describe(dice.faces);
  });
  std::sort(terms.begin(), terms.end());
  return terms;
}

std::string fractions_of(const Integer& total) {
  if (total == 2) return "halves";
  const bool teen = total % 100 / 10 == 1;
  const Integer digit = teen ? 0 : Integer(total % 10);
  return total.get_str() + (digit == 1 ? "sts" : digit == 2 ? "nds" : digit == 3 ? "rds" : "ths");
}

}  // namespace

std::string describe(const tree::Runs& faces) {
  if (faces.size() == 1 && faces[0].first == 1 && faces[0].multiplicity == 1) {
    return "d" + faces[0].last.get_str();
  }
  std::vector<std::string> entries;
  for (const auto& run : faces) {
    std::string& entry = entries.emplace_back(run.first.get_str());
    if (run.last != run.first) entry.append("..").append(run.last.get_str());
    if (run.multiplicity != 1) entry.append(":").append(run.multiplicity.get_str());
  }
  return "d{" + joined(entries, ",") + "}";
}

std::string describe(const tree::PlainSum& sum) {
  std::vector<std::string> terms = sorted_terms(sum.dice);
  if (sum.constant != 0 || terms.empty()) terms.push_back(sum.constant.get_str());
  return joined(terms, " + ");
}

std::string describe(const algebra::IrreducibleFactors& factors, const Integer& least,
                     std::uint64_t stride) {
  std::vector<std::string> parts = {"least " + least.get_str(), "stride " + std::to_string(stride)};
  for (const auto& [index, exponent] : factors.cyclotomic) {
    parts.push_back("Phi" + std::to_string(index) + "^" + exponent.get_str());
  }
  for (const auto& [polynomial, exponent] : factors.others) {
    std::vector<std::string> coefficients;
    for (std::int64_t power = 0; power < polynomial.length(); ++power) {
      coefficients.push_back(polynomial.coefficient(power).get_str());
    }
    parts.push_back("(" + joined(coefficients, ",") + ")^" + exponent.get_str());
  }
  return "[" + joined(parts, " ") + "]";
}

std::string describe(const RelabelOptions& options, const std::vector<tree::FairDice>& given) {
  std::vector<std::uint64_t> faces = options.faces;
  std::sort(faces.begin(), faces.end());
  const auto numbers = texts_of(faces, [](std::uint64_t count) { return std::to_string(count); });
  std::string text = faces.empty() ? "" : " --faces " + joined(numbers, ",");
  if (options.any_faces) text += " --faces any";
  if (options.any_faces && options.dice) text += " --dice " + std::to_string(*options.dice);
  if (options.min_face != 1) text += " --min-face " + std::to_string(options.min_face);
  if (options.max_face) text += " --max-face " + std::to_string(*options.max_face);
  for (const std::string& dice : sorted_terms(given)) text += " --with " + dice;
  if (options.distinct_dice) text += " --distinct-dice";
  return text;
}

std::string describe_wrong_ways(const std::map<Integer, Integer>& dice_by_faces,
                                const split::Basis& target) {
  std::vector<std::string> factors;
  for (const auto& [faces, dice] : dice_by_faces) {
    if (dice > 4) {
      factors.push_back(faces.get_str() + "^" + dice.get_str());
    } else {
      factors.insert(factors.end(), to_uint64(dice), faces.get_str());
    }
  }
  const std::string start = joined(factors, " x ") + " ways can't give ";
  if (target.value_bits(target.exponents()) > 200) return start + "the target's probabilities";
  return start + "probabilities in " + fractions_of(target.value(target.exponents()));
}

}  // namespace cyclodice::relabel
