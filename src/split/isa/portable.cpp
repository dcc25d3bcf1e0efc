// The walkers that any processor runs.
#include "split/isa/lane_walker.hpp"

namespace cyclodice::search {
namespace {

struct Scalar {
  static constexpr std::int64_t kBytes = 0;
  static bool any_bit(auto vector) { return vector[0] != 0; }
};

struct Portable {
  static constexpr std::int64_t kBytes = 16;
  using Words = std::uint64_t __attribute__((vector_size(kBytes)));
  static bool any_bit(auto vector) {
    const auto words = reinterpret_cast<Words>(vector);
    return (words[0] | words[1]) != 0;
  }
};

}  // namespace

std::unique_ptr<Walker> make_scalar_walker(const SplitPlan& plan) {
  return make_lane_walker<Scalar>(plan);
}

std::unique_ptr<Walker> make_portable_walker(const SplitPlan& plan) {
  return make_lane_walker<Portable>(plan);
}

}  // namespace cyclodice::search
