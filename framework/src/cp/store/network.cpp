#include "network.hpp"

namespace backtrack::cp::detail {

void Network::wake_all(Store& store) const {
    for (std::uint32_t word = 0; word < costs.size(); ++word) {
        store.agenda.add(word, costs[word], store.cell(active + word));
    }
}

Propagation Network::propagate(Store& store) const {
    // Some milliseconds' worth, and enough for a few runs of each. Stored trees depend on both numbers.
    constexpr std::size_t least_runs = 200'000;
    constexpr std::size_t runs_of_each = 8;
    const std::size_t most_runs = least_runs + runs_of_each * propagators.size();
    std::size_t runs = 0;
    Propagation done{Propagation::End::settled};
    for (Wake next{}; store.agenda.next(next);) {
        if (!run(store, next)) {
            done = {Propagation::End::failed, slot_of(next)};
            break;
        }
        if (++runs == most_runs) [[unlikely]] {
            store.agenda.clear();
            done.end = Propagation::End::unfinished;
            break;
        }
    }
    store.runs += runs;
    return done;
}

}  // namespace backtrack::cp::detail
