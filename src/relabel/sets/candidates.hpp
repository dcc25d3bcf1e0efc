// The dice that can occur in a solution with any number of dice. The other dice of a solution
// multiply to a polynomial with no negative coefficient, so the two-way search finds them all.
//
// A candidate is a row of integers: a 1 for its class of faces, then its exponents. A solution is a
// multiset of rows that add up to the target's row.
#pragma once

#include <cstdint>
#include <vector>

#include "relabel/question.hpp"

namespace cyclodice::relabel {

class Candidates {
 public:
  Candidates(const Question& question, const support::Budget& budget);

  std::size_t size() const { return size_; }
  std::size_t width() const { return target_.size(); }
  const std::vector<std::int32_t>& target() const { return target_; }

  /// In decreasing lexicographic order.
  const std::int32_t* row(std::size_t i) const { return &rows_[i * width()]; }

  /// The first row after i that differs from it in a column up to `column`.
  std::size_t next_different(std::size_t i, std::size_t column) const {
    return skips_[i * width() + column];
  }

  /// Bounds on each column among the rows from i on, for i below size().
  const std::int32_t* least_from(std::size_t i) const { return &least_[i * width()]; }
  const std::int32_t* most_from(std::size_t i) const { return &most_[i * width()]; }

  /// The index of this row, or size().
  std::size_t find(const std::int32_t* values) const { return slots_[slot_of(values)]; }

  EqualDice group(std::size_t i, std::int64_t dice) const;

 private:
  void add(std::size_t face_class, const split::Exponents& exponents);
  void search_class(std::size_t face_class, const support::Budget& budget);
  void sort_rows();
  void index_rows();
  std::size_t slot_of(const std::int32_t* values) const;

  const Question& question_;
  std::vector<std::size_t> places_;  ///< In the basis, of each column of exponents.
  std::vector<std::int32_t> target_;
  std::size_t size_ = 0;
  std::vector<std::int32_t> rows_;
  std::vector<std::int32_t> least_;
  std::vector<std::int32_t> most_;
  std::vector<std::uint32_t> skips_;
  std::vector<std::uint32_t> slots_;  ///< An open hash table of indices.
};

}  // namespace cyclodice::relabel
