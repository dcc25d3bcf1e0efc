#include "relabel/lists/labeller.hpp"

#include <algorithm>

#include "solve/roll_polynomial.hpp"

namespace cyclodice::search {
namespace {

bool has_faces(const tree::FairDice& dice, const Faces& faces) {
  // The ends settle nearly every case without a look at the rest.
  return dice.faces.front().first == faces.front() && dice.faces.back().last == faces.back() &&
         tree::count_faces(dice.faces) == faces.size() && list_faces(dice.faces) == faces;
}

bool are_own_dice(const std::vector<tree::FairDice>& own, const std::vector<Faces>& dice) {
  Integer count = 0;
  for (const auto& kind : own) {
    const auto is_kind = [&](const Faces& faces) { return has_faces(kind, faces); };
    if (kind.count != std::count_if(dice.begin(), dice.end(), is_kind)) return false;
    count += kind.count;
  }
  return count == dice.size();
}

constexpr int kBytesPerFace = 16;
constexpr int kBytesPerDie = 128;

}  // namespace

void require_room_to_list(const Integer& bytes, const support::Budget& budget) {
  budget.require(bytes, "writing out dice of this size", "they can still be counted");
}

Faces list_faces(const std::vector<tree::FaceRun>& runs) {
  Faces faces;
  for (const auto& run : runs) {
    const std::int64_t first = run.first.get_si();
    for (std::int64_t i = 0, last = run.last.get_si() - first; i <= last; ++i) {
      faces.insert(faces.end(), run.multiplicity.get_ui(), first + i);
    }
  }
  return faces;
}

Labeller::Labeller(const Roll& target, const Question& question, const support::Budget& budget)
    : question_(question) {
  std::vector<std::pair<Integer, Integer>> sizes;  // Faces, and dice that have so many.
  for (const auto& dice : question.given_dice) {
    sizes.emplace_back(tree::count_faces(dice.faces), dice.count);
    given_faces_ += sizes.back().first * dice.count;
  }
  for (const FaceClass& each : question.classes) sizes.emplace_back(each.faces, each.dice);
  Integer bytes = 0;
  for (const auto& [faces, dice] : sizes) bytes += dice * (faces * kBytesPerFace + kBytesPerDie);
  require_room_to_list(bytes, budget);

  Integer ways = 1;
  for (auto [faces, dice] : sizes) {
    mpz_pow_ui(faces.get_mpz_t(), faces.get_mpz_t(), dice.get_ui());
    ways *= faces;
  }
  verifier_.emplace(target, ways, budget);
  for (const auto& dice : question.given_dice) {
    given_.insert(given_.end(), dice.count.get_ui(), list_faces(dice.faces));
  }
}

Integer Labeller::bytes(const std::vector<Group>& groups) const {
  Integer total = verifier_->bytes_per_call() + given_faces_ * kBytesPerFace;
  for (const auto& [shape, faces, dice] : groups) {
    const Integer each = faces != 0 ? Integer(faces) : question_.basis.value(shape);
    total +=
        dice * (each * kBytesPerFace + kBytesPerDie) + Integer(question_.basis.degree(shape)) * 16;
  }
  return total;
}

Faces Labeller::faces(const Group& group, std::int64_t shift) const {
  const Basis& basis = question_.basis;
  // The coefficients are at most the number of faces, so their residues are exact.
  const auto ways = basis.series(group.shape, basis.degree(group.shape) + 1);
  const std::uint64_t sum = basis.value(group.shape).get_ui();
  const std::uint64_t repeats = group.faces != 0 ? group.faces / sum : 1;
  Faces faces(sum * repeats);
  auto next = faces.begin();
  for (std::size_t power = 0; power < ways.size(); ++power) {
    const auto face =
        question_.min_face + (shift + static_cast<std::int64_t>(power * question_.stride));
    const auto room = static_cast<std::uint64_t>(faces.end() - next);
    next = std::fill_n(next, std::min(ways[power] * repeats, room), face);
  }
  return faces;
}

Solution Labeller::solution(const Draft& draft) const {
  Solution solution = {given_};
  auto shift = draft.shifts.begin();
  for (const Group& group : *draft.groups) {
    for (std::int64_t n = 0; n < group.dice; ++n, ++shift) {
      const bool repeats = n > 0 && *shift == shift[-1];
      solution.dice.push_back(repeats ? solution.dice.back() : faces(group, *shift));
    }
  }
  std::sort(solution.dice.begin(), solution.dice.end());
  if (!verifier_->accepts(solution.dice)) {
    throw Error("internal error: a solution for " + question_.text +
                " failed verification; please report this");
  }
  solution.standard = are_own_dice(question_.own_dice, solution.dice);
  return solution;
}

Solution Labeller::single(Faces faces) const {
  const bool standard = std::any_of(question_.own_dice.begin(), question_.own_dice.end(),
                                    [&](const auto& dice) { return has_faces(dice, faces); });
  return {{std::move(faces)}, standard};
}

}  // namespace cyclodice::search
