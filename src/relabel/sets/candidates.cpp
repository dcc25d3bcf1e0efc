#include "relabel/sets/candidates.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>

#include "relabel/dice_search.hpp"
#include "search/leaves.hpp"
#include "split/split_search.hpp"

namespace cyclodice::relabel {

Candidates::Candidates(const Question& question, const support::Budget& budget)
    : question_(question) {
  const split::Basis& basis = question.basis;
  for (const auto& each : question.classes) target_.push_back(static_cast<std::int32_t>(each.dice));
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (basis.exponents()[i] == 0) continue;
    places_.push_back(i);
    target_.push_back(basis.exponents()[i]);
  }
  if (question.dice != 1) {
    for (std::size_t c = 0; c < question.classes.size(); ++c) search_class(c, budget);
  } else {
    add(0, basis.exponents());
  }
  sort_rows();
  index_rows();
}

void Candidates::add(std::size_t face_class, const split::Exponents& exponents) {
  for (std::size_t c = 0; c < question_.classes.size(); ++c) rows_.push_back(c == face_class);
  for (const std::size_t place : places_) rows_.push_back(exponents[place]);
  ++size_;
}

void Candidates::search_class(std::size_t face_class, const support::Budget& budget) {
  constexpr std::size_t kMostRows = INT32_MAX;
  const search::Workload splits(std::make_shared<split::SplitSearch>(
                                    plan_for(question_, question_.classes[face_class], budget)),
                                {}, budget);
  std::mutex adding;
  const auto keep = [&](search::PathView powers) {
    const split::Exponents exponents = question_.basis.to_exponents(powers.data());
    const std::lock_guard lock(adding);
    add(face_class, exponents);
    if (size_ % 1024 != 0) return;
    if (size_ > kMostRows - 1024) throw LimitError("more than 2^31 dice could occur in a solution");
    budget.require(Integer(rows_.size()) * 24, "the list of dice that can occur");
  };
  search::visit_leaves(splits, keep, "finding the dice that can occur", budget);
}

void Candidates::sort_rows() {
  std::vector<std::uint32_t> order(size_);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::lexicographical_compare(row(b), row(b) + width(), row(a), row(a) + width());
  });
  std::vector<std::int32_t> sorted;
  sorted.reserve(rows_.size());
  for (const std::size_t i : order) sorted.insert(sorted.end(), row(i), row(i) + width());
  rows_ = std::move(sorted);
}

void Candidates::index_rows() {
  least_ = most_ = rows_;
  skips_.assign(rows_.size(), static_cast<std::uint32_t>(size_));
  for (std::size_t next = size_; next-- > 1;) {
    bool same = true;
    for (std::size_t below = next * width(); below < (next + 1) * width(); ++below) {
      const std::size_t here = below - width();
      same = same && rows_[here] == rows_[below];
      skips_[here] = same ? skips_[below] : static_cast<std::uint32_t>(next);
      least_[here] = std::min(least_[here], least_[below]);
      most_[here] = std::max(most_[here], most_[below]);
    }
  }
  slots_.assign(std::bit_ceil(8 * size_ + 1), static_cast<std::uint32_t>(size_));
  for (std::size_t i = 0; i < size_; ++i) slots_[slot_of(row(i))] = static_cast<std::uint32_t>(i);
}

std::size_t Candidates::slot_of(const std::int32_t* values) const {
  std::uint64_t hash = 0;
  for (std::size_t j = 0; j < width(); ++j) hash = std::rotl(hash, 5) + values[j];
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = ((hash ^ hash >> 31U) * 0x9e3779b97f4a7c15 >> 30U) & mask;
  while (slots_[slot] != size_ && !std::equal(values, values + width(), row(slots_[slot]))) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

EqualDice Candidates::group(std::size_t i, std::int64_t dice) const {
  const std::int32_t* exponents = row(i) + question_.classes.size();
  const auto face_class = std::find(row(i), exponents, 1) - row(i);
  EqualDice result = {split::Exponents(question_.basis.size()), question_.classes[face_class].faces,
                      dice};
  for (std::size_t j = 0; j < places_.size(); ++j) result.shape[places_[j]] = exponents[j];
  return result;
}

}  // namespace cyclodice::relabel
