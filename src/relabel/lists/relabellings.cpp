// The lazy list of solutions: leaves of the search, shifted in every way, written out in batches.
#include <deque>

#include "cyclodice/relabel.hpp"
#include "relabel/lists/labeller.hpp"
#include "search/leaves.hpp"
#include "support/parallel.hpp"

namespace cyclodice {

using namespace search;

class Relabellings::State {
 public:
  State(const Roll& target, const RelabelOptions& options, const Context& context)
      : budget_(context), left_(options.limit.value_or(UINT64_MAX)) {
    search_.emplace(ask(target, options, budget_), options.shard, budget_);
    leaves_.emplace(*search_);
    if (search_->units() == 0) return;
    labeller_.emplace(target, search_->question(), budget_);
    for (const auto& dice : dice_only_given(target, options, budget_)) {
      ready_.push_back(labeller_->single(list_faces(dice.faces)));
    }
  }

  std::optional<Solution> next() {
    if (left_ == 0) return std::nullopt;
    while (ready_.empty()) {
      budget_.report({"searching", leaves_->share_done(), Integer(given_out_)});
      const bool made = search_->question().distinct_dice ? make_dice() : make_solutions();
      if (!made && !leaves_->search_more()) return std::nullopt;
    }
    Solution solution = std::move(ready_.front());
    ready_.pop_front();
    --left_;
    ++given_out_;
    return solution;
  }

 private:
  // Moves on to the next leaf that is ready, with its first sharing of the shift.
  bool start_leaf() {
    const std::optional<Path> leaf = leaves_->take_ready();
    if (!leaf) return false;
    const Question& question = search_->question();
    groups_ = std::make_shared<const std::vector<Group>>(search_->job().groups(*leaf));
    bytes_ = labeller_->bytes(*groups_);
    shifts_.emplace(shift_groups(question, *groups_), question.total_shift);
    return true;
  }

  bool make_solutions() {
    constexpr std::size_t kMostInABatch = 256;
    constexpr int kBatchBytes = 8 << 20;
    std::vector<Draft> drafts;
    Integer bytes = 0;
    while (drafts.size() < std::min<std::uint64_t>(kMostInABatch, left_) &&
           (shifts_ || start_leaf())) {
      bytes += bytes_;
      if (!drafts.empty() && (bytes > kBatchBytes || !budget_.allows(bytes))) break;
      require_room_to_list(bytes, budget_);
      drafts.push_back({groups_, shifts_->current()});
      if (!shifts_->next()) shifts_.reset();
    }
    std::vector<Solution> solutions(drafts.size());
    support::parallel_for(
        drafts.size(), bytes > kBatchBytes / 32 ? search_->threads() : 1,
        [&](std::size_t i, unsigned) { solutions[i] = labeller_->solution(drafts[i]); });
    std::move(solutions.begin(), solutions.end(), std::back_inserter(ready_));
    return !drafts.empty();
  }

  // Each shape is verified as part of one solution, and then shown with each of its shifts.
  bool make_dice() {
    if (shown_.empty()) {
      if (!shifts_ && !start_leaf()) return false;
      require_room_to_list(bytes_, budget_);
      labeller_->solution({groups_, shifts_->current()});
      shifts_.reset();
      for (std::size_t g = 0; g < search_->job().shown(*groups_); ++g) {
        shown_.push_back({g, shifts_of_one_die(search_->question(), (*groups_)[g].shape)});
      }
      return true;
    }
    auto& [group, shifts] = shown_.front();
    ready_.push_back(labeller_->single(labeller_->faces((*groups_)[group], shifts.low)));
    if (shifts.low == shifts.high) {
      shown_.pop_front();
    } else {
      ++shifts.low;
    }
    return true;
  }

  struct Shown {
    std::size_t group;
    Interval shifts;
  };

  support::Budget budget_;
  std::uint64_t left_;
  std::uint64_t given_out_ = 0;
  std::optional<Search> search_;
  std::optional<LeafStream> leaves_;
  std::optional<Labeller> labeller_;

  // The current leaf.
  std::shared_ptr<const std::vector<Group>> groups_;
  Integer bytes_;
  std::optional<Shifts> shifts_;
  std::deque<Shown> shown_;

  std::deque<Solution> ready_;
};

Relabellings::Relabellings(const Roll& target, const RelabelOptions& options,
                           const Context& context)
    : state_(std::make_unique<State>(target, options, context)) {}
Relabellings::Relabellings(Relabellings&&) noexcept = default;
Relabellings& Relabellings::operator=(Relabellings&&) noexcept = default;
Relabellings::~Relabellings() = default;

std::optional<Solution> Relabellings::next() { return state_->next(); }

}  // namespace cyclodice
