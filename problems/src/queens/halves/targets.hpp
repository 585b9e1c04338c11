#pragma once

// The kernels need vectors of a size that is known when they are compiled, and SSSE3 gains nothing over the fallback.
// Unless it is inlined, Highway's choice of a target is one function for all files, so they must have the same targets.
#ifdef __OPTIMIZE__
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#else
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#include "backtrack/simd/targets.hpp"
