// The memory of a walker: the power series of A and B after each factor on the current path.
#pragma once

#include <cstdint>
#include <vector>

#include "split/plan.hpp"

namespace cyclodice::split {

/// The layer below it, with one series multiplied by 1 - x^step and the other divided by it.
struct Layer {
  /// Aligned for any vector, with zeros before the start and slack after the end.
  std::byte* a = nullptr;
  std::byte* b = nullptr;
  std::int64_t step = 0;   ///< Positive if A is multiplied, negative if B is.
  std::int64_t known = 0;  ///< How many coefficients have been computed.
};

/// A choice on the current path that is not 0: A has the factor (1 - x^step)^power.
struct PathFactor {
  std::int64_t step = 0;
  std::int32_t power = 0;
  std::int32_t height = 0;  ///< Of the layer that has it, and all the factors before it.
};

class Layers {
 public:
  explicit Layers(const SplitPlan& plan) : plan_(plan) {}

  Layer* data() { return layers_.data(); }

  /// Sets the layer at `height`. It keeps its coefficients if neither it nor one below changed.
  void set(std::int64_t height, std::int64_t step) {
    if (height < valid_ && layers_[height].step == step) return;
    if (height == allocated_) grow();
    layers_[height].step = step;
    layers_[height].known = 0;
    valid_ = height + 1;
  }

  /// Makes the bottom layer: A is the given share of the non-cyclotomic factors, and B the rest of
  /// the target.
  void start_from(const std::int32_t* powers);

 private:
  void grow();

  const SplitPlan& plan_;
  std::vector<Layer> layers_;
  std::vector<std::vector<std::byte>> storage_;
  Exponents start_;
  std::int64_t allocated_ = 0;
  std::int64_t valid_ = 0;
};

}  // namespace cyclodice::split
