// A re-labelling question, reduced to one about polynomials.
//
// Each die is a *shape*, a divisor of the target's polynomial with no negative coefficient, with
// every face repeated to reach its number of faces, and moved up from the least face by a *shift*.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cyclodice/relabel.hpp"
#include "roll/plain_sum.hpp"
#include "split/basis.hpp"

namespace cyclodice::search {

/// This many dice have this many faces; 0 faces means any number.
struct FaceClass {
  std::uint64_t faces;
  std::int64_t dice;
};

struct Question {
  /// Why there is no solution, if that is plain. Only `text` is certain to be set then.
  std::string obstacle;

  /// The question in a canonical form, for checkpoints.
  std::string text;

  /// The target's own dice, if they add up to it.
  std::vector<tree::FairDice> own_dice;

  /// The dice that the user gave. All that follows is about the remaining ones.
  std::vector<tree::FairDice> given_dice;

  /// In x^stride: where the target's outcomes are that far apart, so are the faces of its dice.
  Basis basis;
  std::uint64_t stride = 1;

  std::vector<FaceClass> classes;  ///< By number of faces.
  std::int64_t dice = 0;

  std::int64_t min_face = 1;
  std::int64_t total_shift = 0;

  /// The greatest face less the least, as far as the options or the target allow.
  std::int64_t height = 0;

  bool distinct_dice = false;

  /// The greatest shift of a die with this degree, given that it fits.
  std::int64_t most_shift(std::uint64_t degree) const;
};

/// Throws InputError if the options contradict each other or the target. `also_given`, if it has
/// faces, joins the dice of `options.with`.
Question ask(const Roll& target, const RelabelOptions& options, const support::Budget& budget,
             const std::vector<tree::FaceRun>& also_given = {});

/// Equal dice within a solution.
struct Group {
  Exponents shape;
  std::uint64_t faces;  ///< As in its FaceClass.
  std::int64_t dice;
};

}  // namespace cyclodice::search
