// Turns shapes and shifts into dice with faces, and verifies them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "relabel/lists/verifier.hpp"
#include "relabel/question.hpp"

namespace cyclodice::search {

/// A solution before its faces are written out.
struct Draft {
  std::shared_ptr<const std::vector<Group>> groups;
  std::vector<std::int64_t> shifts;  ///< One for each die, group by group.
};

/// Thread-safe.
class Labeller {
 public:
  Labeller(const Roll& target, const Question& question, const support::Budget& budget);

  /// What writing out a solution of these groups takes.
  Integer bytes(const std::vector<Group>& groups) const;

  /// Throws Error if the dice fail verification, which would be a fault in the search.
  Solution solution(const Draft& draft) const;

  Faces faces(const Group& group, std::int64_t shift) const;

  /// For distinct dice.
  Solution single(Faces faces) const;

 private:
  const Question& question_;
  Integer given_faces_;
  std::optional<Verifier> verifier_;
  std::vector<Faces> given_;
};

void require_room_to_list(const Integer& bytes, const support::Budget& budget);

Faces list_faces(const std::vector<tree::FaceRun>& runs);

}  // namespace cyclodice::search
