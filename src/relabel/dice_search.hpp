// The search for one question, whatever its method: a tree of work units whose leaves are sets of
// shapes. Counting, listing, checkpoints and MPI know no more than this.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "relabel/question.hpp"
#include "search/workload.hpp"
#include "split/plan.hpp"

namespace cyclodice::search {

/// A way to the whole count that lists nothing. It runs beside the walk, and the first to finish
/// gives the answer.
class Shortcut {
 public:
  virtual ~Shortcut() = default;

  /// Works for about a slice. Returns false if there is nothing more to try.
  virtual bool advance() = 0;

  const std::optional<Integer>& count() const { return count_; }

 protected:
  std::optional<Integer> count_;
};

/// Thread-safe. It refers to the Question and the Budget that it was made from.
class Job {
 public:
  virtual ~Job() = default;

  virtual const Units& units() const = 0;
  virtual std::unique_ptr<Walker> make_walker() const = 0;
  virtual Integer bytes_per_walker() const = 0;
  virtual std::vector<Group> groups(PathView leaf) const = 0;

  /// For distinct dice: how many of a leaf's groups, from the first, no other leaf shows.
  virtual std::size_t shown(const std::vector<Group>& groups) const = 0;

  /// The entries of a path for one choice, or 0 if a unit can't be shared between walkers.
  virtual std::size_t choice_length() const = 0;

  /// May be null.
  virtual std::unique_ptr<Shortcut> make_shortcut() const = 0;
};

/// For a question with no obstacle.
std::unique_ptr<Job> make_job(const Question& question, const support::Budget& budget);

std::unique_ptr<Job> make_pair_job(const Question& question, const support::Budget& budget);
std::unique_ptr<Job> make_set_job(const Question& question, const support::Budget& budget);

/// The splits whose A can be a die of this class.
SplitRequest request_for(const Question& question, const FaceClass& face_class);

/// The cut for a two-way search: more units for a deeper tree.
Cut cut_for(const SplitPlan& plan);

}  // namespace cyclodice::search
