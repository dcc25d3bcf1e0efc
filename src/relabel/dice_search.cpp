#include "relabel/dice_search.hpp"

#include <algorithm>

namespace cyclodice::search {

std::unique_ptr<Job> make_job(const Question& question, const support::Budget& budget) {
  return question.dice == 2 ? make_pair_job(question, budget) : make_set_job(question, budget);
}

SplitRequest request_for(const Question& question, const FaceClass& face_class) {
  const Basis& basis = question.basis;
  SplitRequest request = {.valuations = {}, .most_faces = face_class.faces, .dice = question.dice};

  // A(1) divides the die's faces, and B(1) the product of the other dice's.
  std::map<std::uint64_t, std::int64_t> in_all_dice;
  for (const FaceClass& other : question.classes) {
    for (const auto& [prime, times] : algebra::prime_factors(other.faces)) {
      in_all_dice[prime] += times * other.dice;
    }
  }
  for (const auto& [prime, in_all] : in_all_dice) {
    std::int64_t in_target = 0;
    for (std::size_t i = 0; i < basis.size(); ++i) {
      in_target += basis.exponents()[i] * valuation(basis.factor_value(i), prime);
    }
    const std::int64_t in_die = valuation(face_class.faces, prime);
    request.valuations.push_back(
        {prime,
         {std::max<std::int64_t>(in_target - (in_all - in_die), 0), std::min(in_die, in_target)}});
  }

  const Integer degree = basis.degree(basis.exponents());
  const Integer each_least = face_class.faces == 0 ? 1 : 0;
  const Integer each_most = question.height / question.stride;
  const Integer others = question.dice - 1;
  request.least_degree = std::max<Integer>(each_least, degree - others * each_most).get_ui();
  request.most_degree = std::min<Integer>(each_most, degree - others * each_least).get_ui();
  return request;
}

Cut cut_for(const SplitPlan& plan) {
  const std::size_t levels = plan.levels().size();
  return {.wanted = std::size_t{8} << std::min<std::size_t>(levels / 4, 14),
          .most_depth = levels > 0 ? levels - 1 : 0};
}

}  // namespace cyclodice::search
