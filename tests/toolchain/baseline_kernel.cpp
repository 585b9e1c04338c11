// Vector search must keep a kernel, and count rightly, whichever -march it is compiled for.

#include <iostream>

#include "backtrack/problems/queens/bitboard.hpp"
#include "backtrack/simd/vector_search.hpp"

#ifdef __x86_64__
static_assert((HWY_TARGETS & BACKTRACK_KERNEL_TARGETS & BACKTRACK_AVX512_TARGETS) != 0, "AVX-512 has no kernel");
#endif

int main() {
    using namespace backtrack;
    std::cout << vector_instruction_set() << '\n';
    const auto queens = vector_search(queens::Bitboard(11));
    using Model = std::remove_cvref_t<decltype(detail::Access::model(queens))>;
    const bool has_kernel = detail::pass_for<Model>(detail::best_target()) != nullptr;
    const bool could_have = (hwy::SupportedTargets() & (HWY_SSE4 | HWY_NEON)) != 0;
    return has_kernel == could_have && queens.count().value() == 2680 ? 0 : 1;
}
