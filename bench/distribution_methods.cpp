// Times each method for large distributions beside the dispatcher's choice and plain FLINT, on
// inputs on both sides of the cut-offs. The costs in src/distribution/finite/costs.hpp are fitted
// to this output. usage: distribution_methods sums|products|chains|tails|pools [THREADS]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

#include "algebra/products.hpp"
#include "finite/chains/chain.hpp"
#include "finite/construction.hpp"
#include "finite/keeps/keep.hpp"
#include "finite/sums/fair_ways.hpp"
#include "finite/sums/sum.hpp"

namespace {

using cyclodice::Integer;
using namespace cyclodice::finite;

struct Method {
  const char* name;
  std::function<void()> run;
  bool applies = true;
};

// Prints the best of up to five runs of each method, in milliseconds.
void race(const std::string& input, std::initializer_list<Method> methods) {
  using Clock = std::chrono::steady_clock;
  std::printf("%-28s", input.c_str());
  for (const Method& method : methods) {
    double best = 0;
    for (int runs = 0; method.applies && runs < 5 && runs * best < 30; ++runs) {
      const auto start = Clock::now();
      method.run();
      const double time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
      best = runs == 0 ? time : std::min(best, time);
    }
    if (method.applies) std::printf("  %s %8.3f", method.name, best);
  }
  std::puts("");
}

struct Die {
  int sides;
  bool fair;

  WaysTable table(const Budget& budget) const {
    std::mt19937 random(sides);
    OutcomeCollector tally(budget);
    for (int face = 1; face <= sides; ++face)
      tally.add(face, FlintInteger(fair ? 1 : 1 + random() % 9).get(), FlintInteger(1).get());
    return tally.finish();
  }
  std::string times(int count) const {
    return std::to_string(count) + (fair ? "d" : " uneven d") + std::to_string(sides);
  }
};

void race_sums(const Budget& budget) {
  const std::pair<int, Die> inputs[] = {
      {3, {6, true}},       {100, {6, true}},     {2000, {6, true}},   {2, {100'000, true}},
      {30, {1000, true}},   {2000, {6, false}},   {10, {20, false}},   {100, {20, false}},
      {500, {20, false}},   {10, {100, false}},   {60, {100, false}},  {200, {100, false}},
      {2, {1000, false}},   {4, {1000, false}},   {8, {1000, false}},  {40, {1000, false}},
      {2, {50'000, false}}, {3, {50'000, false}}, {6, {20'000, false}}};
  for (const auto& input : inputs) {
    const std::vector<Dice> terms{{input.second.table(budget), input.first}};
    const SumPlan plan(terms);
    const Polynomial die = to_polynomial(terms[0].die, 1, 1, budget);
    race(input.second.times(input.first),
         {{"chosen", [&] { sum(terms, budget); }},
          {"FLINT", [&] { fmpz_poly_pow(Polynomial().get(), die.get(), input.first); }},
          {"interpolation", [&] { sum_by_interpolation(plan, budget); }},
          {"products", [&] { sum_by_products(plan, budget); }},
          {"recurrence", [&] { sum_by_recurrence(plan, budget); },
           input.second.fair || input.second.sides <= 100}});
  }
}

void race_products(const Budget& budget) {
  gmp_randclass random(gmp_randinit_default);
  for (const auto& [length, bits] : {std::pair{100, 30},
                                     {100, 1000},
                                     {1000, 30},
                                     {1000, 300},
                                     {1000, 3000},
                                     {1000, 20'000},
                                     {12'000, 30},
                                     {12'000, 300},
                                     {12'000, 3000},
                                     {100'000, 30},
                                     {100'000, 300}}) {
    Polynomial a;
    Polynomial b;
    for (int i = 0; i < 2 * length; ++i) {
      (i % 2 == 0 ? a : b).set_coefficient(i / 2, random.get_z_bits(bits));
    }
    const std::uint64_t span = 2 * length - 1;
    const cyclodice::algebra::Interpolation shape{span, 0, span,
                                                  static_cast<std::uint64_t>(2 * bits + 20)};
    race(std::to_string(length) + " terms of " + std::to_string(bits) + " bits",
         {{"chosen", [&] { multiply(a, b, budget); }},
          {"FLINT", [&] { fmpz_poly_mul(Polynomial().get(), a.get(), b.get()); }},
          {"interpolation", [&] {
             cyclodice::algebra::product_by_interpolation({{&a, 1}, {&b, 1}}, shape, budget);
           }}});
  }
}

void race_chains(const Budget& budget) {
  const std::pair<Die, int> inputs[] = {
      {{4, true}, 6},      {{20, true}, 20},   {{4, true}, 10'000},
      {{300, true}, 20},   {{2000, true}, 2},  {{20, false}, 20},
      {{100, false}, 100}, {{400, false}, 10}, {{1500, false}, 3}};
  for (const auto& [first, sides] : inputs) {
    const WaysTable count = first.table(budget);
    const WaysTable die = uniform(1, sides, budget);
    race("(" + first.times(1) + ")d" + std::to_string(sides),
         {{"chosen",
           [&] {
             chain({count, die}, budget);
           }},
          {"interpolation",
           [&] {
             chain_by_interpolation({count, die}, budget);
           }},
          {"composition", [&] { chain_by_composition(count, die, budget); }},
          {"counts", [&] { chain_by_counts(count, die, budget); }, first.sides <= 400}});
  }
}

void race_tails(const Budget& budget) {
  for (const FairSum& dice :
       {FairSum{{10, 6}}, FairSum{{300, 6}}, FairSum{{10'000, 6}}, FairSum{{10'000, 2}},
        FairSum{{1000, 100}}, FairSum{{300, 1000}}, FairSum{{100, 6}, {90, 8}},
        FairSum{{1000, 6}, {2, 20}}, FairSum{{10, 10'000}, {10, 7000}}}) {
    std::string name;
    Integer value = 0;
    for (const auto& [count, sides] : dice) {
      name += count.get_str() + "d" + sides.get_str() + " ";
      value += count * (sides - 1) * 49 / 100;
    }
    const FairWays ways(dice, budget);
    race(name, {{"chosen", [&] { probability_at_most(dice, value, budget); }},
                {"binomials", [&] { ways.by_binomials(value, Counted::at_most); }},
                {"recurrence", [&] { ways.by_recurrence(value, Counted::at_most); }}});
  }
}

void race_pools(const Budget& budget) {
  struct Input {
    int count;
    Die die;
    int skip;
    int keep;
  };
  for (const Input& input :
       {Input{100, {20, true}, 0, 50}, Input{30, {100, true}, 0, 15}, Input{400, {6, true}, 0, 399},
        Input{400, {6, true}, 0, 390}, Input{100, {20, true}, 0, 99},
        Input{100, {10, false}, 0, 50}, Input{100, {10, false}, 0, 97},
        Input{100, {10, false}, 0, 90}, Input{7, {100, true}, 2, 3}, Input{30, {20, true}, 10, 10},
        Input{40, {20, true}, 5, 30}, Input{60, {6, true}, 10, 40},
        Input{300, {20, true}, 140, 10}}) {
    const std::vector<Dice> pool{{input.die.table(budget), input.count}};
    const Ranks ranks{input.skip, input.keep};
    const KeepPlan plan(pool, ranks, budget);
    const bool highest = input.skip == 0;
    race(input.die.times(input.count) + " skip " + std::to_string(input.skip) + " keep " +
             std::to_string(input.keep),
         {{"chosen", [&] { kept_sum(pool, ranks, budget); }},
          {"fair", [&] { keep_highest_fair(plan, budget); }, highest && input.die.fair},
          {"equal", [&] { keep_highest_equal(plan, budget); }, highest},
          {"dropping", [&] { drop_lowest_equal(plan, budget); }, highest && plan.below <= 10},
          {"middle", [&] { keep_middle_equal(plan, budget); }, !highest},
          {"dealing", [&] { keep_by_dealing(plan, budget); }, !highest}});
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Budget budget({.threads = argc > 2 ? static_cast<unsigned>(std::atoi(argv[2])) : 0});
  const std::pair<std::string_view, void (*)(const Budget&)> families[] = {
      {"sums", race_sums},
      {"products", race_products},
      {"chains", race_chains},
      {"tails", race_tails},
      {"pools", race_pools}};
  for (const auto& [name, run] : families) {
    if (argc < 2 || name != argv[1]) continue;
    run(budget);
    return 0;
  }
  std::fputs("usage: distribution_methods sums|products|chains|tails|pools [THREADS]\n", stderr);
  return 2;
}
