// Checks dice against the target by multiplying them out. It shares no code with the search and
// knows nothing of factors: it reads the target's table, and compares two large integers.
#pragma once

#include <cstdint>
#include <vector>

#include "cyclodice/roll.hpp"
#include "support/budget.hpp"

namespace cyclodice::relabel {

using FaceList = std::vector<std::int64_t>;

class Verifier {
 public:
  /// `ways` is the product of the numbers of faces in any solution; 0 for the target's own ways.
  Verifier(const Roll& target, const Integer& ways, const support::Budget& budget);

  /// Whether the sum of these dice, each with ascending faces, has the target's probabilities.
  bool accepts(const std::vector<FaceList>& dice) const;

  /// What accepts() needs while it runs.
  Integer bytes_per_call() const;

 private:
  Integer pack(const FaceList& faces) const;

  Integer ways_;
  std::int64_t least_ = 0;
  std::int64_t greatest_ = 0;
  std::uint64_t gap_ = 0;
  std::uint64_t bits_ = 0;
  Integer packed_;
};

}  // namespace cyclodice::relabel
