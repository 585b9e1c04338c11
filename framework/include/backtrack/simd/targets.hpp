#pragma once

// Which of Highway's targets get a kernel. A target is one bit, and a lower bit is a better instruction set. Highway
// compiles only the targets that are at least as good as the compiler's baseline, and newer versions of it divide
// AVX-512 and NEON into several, so these are named here as families.

// SVE's vectors have no size that is known at compile time. Where it is the baseline, NEON must be compiled too.
#if defined(__ARM_FEATURE_SVE) && !defined(HWY_COMPILE_ALL_ATTAINABLE)
#define HWY_COMPILE_ALL_ATTAINABLE
#endif

// Highway 1.0 does not compile for Ice Lake and later unless it is asked for their target.
#if defined(__AVX512VBMI2__) && !defined(HWY_WANT_AVX3_DL)
#define HWY_WANT_AVX3_DL
#endif

#include <hwy/detect_targets.h>

#define BACKTRACK_AVX512_TARGETS (2 * HWY_AVX3 - 1)

#ifdef HWY_ALL_NEON
#define BACKTRACK_NEON_TARGETS HWY_ALL_NEON
#else
#define BACKTRACK_NEON_TARGETS HWY_NEON
#endif

/// The baseline, if it is in one of those families: -march=native often makes it a later member.
#define BACKTRACK_BASELINE_KERNEL (HWY_STATIC_TARGET & (BACKTRACK_AVX512_TARGETS | BACKTRACK_NEON_TARGETS))

#define BACKTRACK_KERNEL_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | BACKTRACK_BASELINE_KERNEL)
