#pragma once

// Counting queens on NVIDIA cards. Link with backtrack::cuda.

#include <concepts>

#include "backtrack/problems/queens/halves.hpp"
#include "backtrack/problems/queens/ranked_halves.hpp"

namespace backtrack::queens {

namespace detail {

/// One for each card. Throws DeviceError, with the cause, if there is none or one cannot be used.
Accelerators<Halves::State> open_cards(int n, bool is_ranked);

}  // namespace detail

/// The search with every card of this machine as an accelerator under `device(Device::gpu)`. `Device::automatic` leaves
/// the cards alone.
template <class P, class... Parts>
    requires std::same_as<P, Halves> || std::same_as<P, RankedHalves>
Search<P, Parts...> with_cards(const Search<P, Parts...>& plain) {
    return plain.accelerators([n = plain.problem().size()](Device device) {
        return device == Device::gpu ? detail::open_cards(n, std::same_as<P, RankedHalves>)
                                     : Accelerators<Halves::State>();
    });
}

}  // namespace backtrack::queens
