// One solver for each question. Each has a rule for every kind of roll, remembers its own answers,
// and may ask the others.
#pragma once

#include "solve/generating_functions.hpp"
#include "solve/moments.hpp"
#include "solve/order.hpp"
#include "solve/probability.hpp"
#include "solve/tables.hpp"

namespace cyclodice::solve {

/// Made once for each public call.
struct Solvers {
  explicit Solvers(const Context& context) : budget(context) {}

  const Budget budget;
  TableSolver tables{*this};
  ProbabilitySolver probability{*this};
  MomentSolver moments{*this};
  GeneratingFunctionSolver generating_functions{*this};
  OrderSolver order{*this};
};

}  // namespace cyclodice::solve
