// A solver's memory, so that an operand which many paths reach is worked out once.
#pragma once

#include <unordered_map>
#include <utility>

#include "roll/linear_form.hpp"
#include "support/budget.hpp"

namespace cyclodice::solve {

using namespace tree;  // Every solver speaks of every kind of roll.
using support::Budget;

template <class Answer>
class Memo {
 public:
  /// A roll, and which values or orders the question is about.
  using Key = std::pair<Roll, Range>;

  /// What `work` gave, or gives, for this question. It stays in place as long as the memo.
  template <class Work>
  const Answer& recall(const Key& key, const Budget& budget, const Work& work) {
    if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
    budget.check_interrupt();
    return answers_.emplace(key, work()).first->second;
  }

 private:
  struct SameKey {
    std::size_t operator()(const Key& key) const { return hashed(Alike()(key.first), key.second); }
    bool operator()(const Key& a, const Key& b) const {
      return a.second == b.second && Alike()(a.first, b.first);
    }
  };
  std::unordered_map<Key, Answer, SameKey, SameKey> answers_;
};

}  // namespace cyclodice::solve
