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
    std::size_t runs_left = least_runs + runs_of_each * propagators.size();
    for (Wake next{}; store.agenda.next(next);) {
        const std::uint32_t slot = 64 * next.word + lowest(next.propagators);
        const std::uint32_t changes = store.changes();
        const Result result = propagators[slot]->run(store);
        store.agenda.remove(next);
        if (result == Result::entailed) {
            store.set_cell(active + next.word, store.cell(active + next.word) & ~next.propagators);
        } else if (result == Result::failed) {
            store.agenda.clear();
            return {Propagation::End::failed, slot};
        } else if (result == Result::partial && store.changes() != changes) {
            store.agenda.add(next.word, next.cost, next.propagators);
        }
        if (--runs_left == 0) [[unlikely]] {
            store.agenda.clear();
            return {Propagation::End::unfinished};
        }
    }
    return {Propagation::End::settled};
}

}  // namespace backtrack::cp::detail
