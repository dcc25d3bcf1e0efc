// A plain baseline for `relabel N --count`: the prefix search of docs/relabelling.md, untuned, on
// one thread. It shares no code with the engine. Use: relabel_baseline N...
//
// One die is A = product of (1 - x^d)^g(d) over the divisors d of N, and the other is B = T / A,
// where T = (1 - x^N)^2 / (1 - x)^2. Coefficients are exact: an overflow ends the program.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

using Coefficients = std::vector<std::int64_t>;

// Multiplies a series by (1 - x^d)^power.
void multiply(Coefficients& series, std::size_t d, int power) {
  bool overflow = false;
  for (; power > 0; --power) {
    for (std::size_t i = series.size() - 1; i >= d; --i) {
      overflow |= __builtin_sub_overflow(series[i], series[i - d], &series[i]);
    }
  }
  for (; power < 0; ++power) {
    for (std::size_t i = d; i < series.size(); ++i) {
      overflow |= __builtin_add_overflow(series[i], series[i - d], &series[i]);
    }
  }
  if (overflow) std::abort();
}

// The sum of weights[k] * g(k-th divisor) lies from `least` to `most`.
struct Condition {
  std::vector<int> weights;
  int least;
  int most;
};

class Pairs {
 public:
  explicit Pairs(std::size_t sides) : sides_(sides) {
    for (std::size_t d = 1; d <= sides; ++d) {
      if (sides % d == 0) divisors_.push_back(d);
    }
    add_conditions();
  }

  // Every pair comes in both orders, but for the standard one.
  std::uint64_t count() {
    // A and B are palindromes whose degrees add up to 2N - 2, so N coefficients of each decide.
    Coefficients a(sides_);
    a[0] = 1;
    Coefficients b = a;
    multiply(b, 1, -2);
    return (search(0, a, b) + 1) / 2;
  }

 private:
  void add_conditions() {
    std::vector<Condition> all = {{std::vector<int>(divisors_.size()), 0, 0}};
    for (const std::size_t m : divisors_) {
      // The exponent of Phi_m in A is the sum of g over the multiples of m.
      Condition exponent = {{}, 0, m == 1 ? 0 : 2};
      // For a prime m, it divides A(1), the product of d^g(d), as often as it divides N.
      Condition faces = {{}, 0, 0};
      for (const std::size_t d : divisors_) {
        exponent.weights.push_back(d % m == 0 ? 1 : 0);
        int& times = faces.weights.emplace_back(0);
        for (std::size_t rest = d; m > 1 && rest % m == 0; rest /= m) ++times;
      }
      faces.least = faces.most = faces.weights.back();
      all.push_back(exponent);
      const auto divides = [m](std::size_t d) { return m % d == 0; };
      if (std::count_if(divisors_.begin(), divisors_.end(), divides) == 2) all.push_back(faces);
    }
    // The difference of two conditions can be tested once its last divisor has been chosen.
    due_.resize(divisors_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        Condition both = {all[i].weights, all[i].least - all[j].most, all[i].most - all[j].least};
        for (std::size_t k = 0; k < divisors_.size(); ++k) both.weights[k] -= all[j].weights[k];
        while (!both.weights.empty() && both.weights.back() == 0) both.weights.pop_back();
        if (!both.weights.empty()) due_[both.weights.size() - 1].push_back(both);
      }
    }
  }

  bool meets(const Condition& condition) const {
    int sum = 0;
    for (std::size_t k = 0; k < powers_.size(); ++k) sum += condition.weights[k] * powers_[k];
    return condition.least <= sum && sum <= condition.most;
  }

  // The coefficients below the k-th divisor are final, and none is negative.
  std::uint64_t search(std::size_t k, const Coefficients& a, const Coefficients& b) {
    if (k == divisors_.size()) return 1;
    const std::size_t d = divisors_[k];
    const bool last = d == sides_;
    const std::size_t next = last ? d : divisors_[k + 1];
    std::uint64_t found = 0;
    // g(N) is the exponent of Phi_N. Any other g(d) moves the coefficients of x^d by itself.
    for (std::int64_t power = last ? 0 : -b[d]; power <= (last ? 2 : a[d]); ++power) {
      powers_.push_back(static_cast<int>(power));
      if (std::all_of(due_[k].begin(), due_[k].end(), [&](const auto& c) { return meets(c); })) {
        Coefficients new_a = a;
        Coefficients new_b = b;
        multiply(new_a, d, powers_.back());
        multiply(new_b, d, -powers_.back());
        bool nonnegative = true;
        for (std::size_t i = d; i < next && nonnegative; ++i) {
          nonnegative = new_a[i] >= 0 && new_b[i] >= 0;
        }
        if (nonnegative) found += search(k + 1, new_a, new_b);
      }
      powers_.pop_back();
    }
    return found;
  }

  std::size_t sides_;
  std::vector<std::size_t> divisors_;
  std::vector<std::vector<Condition>> due_;  ///< By divisor.
  std::vector<int> powers_;
};

}  // namespace

int main(int argc, char** argv) {
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    const int sides = std::atoi(word.c_str());
    if (sides < 1) {
      std::cerr << "usage: relabel_baseline N...\n";
      return 2;
    }
    std::cout << sides << ' ' << Pairs(sides).count() << std::endl;
  }
}
