// Include FLINT through this file: it takes the headers in the order that both 2.x and 3.x need.
#pragma once

// clang-format off
#include <gmpxx.h>
#include <flint/flint.h>
#include <flint/ulong_extras.h>
#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
// clang-format on

// FLINT 2 defines `ulong` as a macro, which breaks system headers that come after it.
#ifdef ulong
#undef ulong
using ulong = mp_limb_t;
#endif
