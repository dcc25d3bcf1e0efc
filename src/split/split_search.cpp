#include "split/split_search.hpp"

namespace cyclodice::search {

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas = {Isa::scalar, Isa::portable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512bw")) isas.push_back(Isa::avx512);
#endif
  return isas;
}

std::unique_ptr<Walker> make_walker(const SplitPlan& plan, Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return make_avx512_walker(plan);
  if (isa == Isa::avx2) return make_avx2_walker(plan);
#endif
  return isa == Isa::scalar ? make_scalar_walker(plan) : make_portable_walker(plan);
}

}  // namespace cyclodice::search
