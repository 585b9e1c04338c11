#pragma once

// The kernels need vectors of a size that is known when they are compiled, and SSSE3 gains nothing over the fallback.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include "backtrack/simd/targets.hpp"
