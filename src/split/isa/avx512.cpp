// The walker for AVX-512.
#include "split/isa/prelude.hpp"

#ifdef __x86_64__
#include <immintrin.h>

CYCLODICE_BEGIN_TARGET("avx512bw")
#include "split/isa/lane_walker.hpp"

namespace cyclodice::split {
namespace {

struct Avx512 {
  static constexpr std::int64_t kBytes = 64;
  static bool any_bit(auto vector) {
    const auto bits = reinterpret_cast<__m512i>(vector);
    return _mm512_test_epi32_mask(bits, bits) != 0;
  }
};

}  // namespace

std::unique_ptr<search::Walker> make_avx512_walker(const SplitPlan& plan) {
  return make_lane_walker<Avx512>(plan);
}

}  // namespace cyclodice::split
CYCLODICE_END_TARGET
#endif
