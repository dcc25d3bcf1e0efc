// The walker for AVX2.
#include "split/isa/prelude.hpp"

#ifdef __x86_64__
#include <immintrin.h>

CYCLODICE_BEGIN_TARGET("avx2")
#include "split/isa/lane_walker.hpp"

namespace cyclodice::split {
namespace {

struct Avx2 {
  static constexpr std::int64_t kBytes = 32;
  static bool any_bit(auto vector) {
    const auto bits = reinterpret_cast<__m256i>(vector);
    return _mm256_testz_si256(bits, bits) == 0;
  }
};

}  // namespace

std::unique_ptr<search::Walker> make_avx2_walker(const SplitPlan& plan) {
  return make_lane_walker<Avx2>(plan);
}

}  // namespace cyclodice::split
CYCLODICE_END_TARGET
#endif
