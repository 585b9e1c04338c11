// Takes the place of backtrack::cuda in a program that is built without it.

#include "backtrack/problems/queens/cards.hpp"

namespace backtrack::queens::detail {

Accelerators<Halves::State> open_cards(int /*n*/, bool /*is_ranked*/) {
    throw DeviceError(
        "no GPU can be used: this program was built without CUDA. ./run builds with it where it finds NVIDIA's driver "
        "and "
        "nvcc, and so does cmake -DBACKTRACK_CUDA=ON");
}

}  // namespace backtrack::queens::detail
