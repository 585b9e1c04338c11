#include "decided_values.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

namespace {

/// The open variables that decide `x`, directly or through other wide ones. Nothing if they have many combinations.
std::optional<std::vector<Index>> sources_of(const Dependencies& dependencies, const Store& store, Index x) {
    // Stored trees depend on these numbers.
    constexpr std::uint64_t most_combinations = 1 << 16;
    constexpr std::uint64_t values_for_each_combination = 16;  // that `x` must have, for it to be worth trying
    constexpr std::size_t most_variables_followed = 64;
    std::uint64_t room = std::min(dependencies.size_of(store, x) / values_for_each_combination, most_combinations);
    std::vector<Index> met{x};
    std::vector<Index> sources;
    for (std::size_t at = 0; at < met.size(); ++at) {
        const std::uint64_t size = dependencies.size_of(store, met[at]);
        const auto inputs = dependencies.inputs.find(met[at]);
        if ((at == 0 || size > Dependencies::few_values) && inputs != dependencies.inputs.end()) {
            for (const Index input : inputs->second) {
                if (!store[input].is_fixed() && std::ranges::count(met, input) == 0) {
                    met.push_back(input);
                }
            }
        } else {
            sources.push_back(met[at]);
            room /= std::max<std::uint64_t>(size, 1);
        }
        if (room == 0 || met.size() > most_variables_followed) {
            return std::nullopt;
        }
    }
    return sources;
}

class CombinationTrial {
public:
    CombinationTrial(const Network& network, Store& store, Index x)
        : network_(network), store_(store), x_(x), last_run_(store.runs + most_runs) {}

    /// Adds the bounds of `x` for each combination of `sources`, or for all that are left once the time is up.
    // NOLINTNEXTLINE(misc-no-recursion): each call has fewer sources
    void try_all(std::span<const Index> sources) {
        const std::uint32_t depth = store_.depth();
        store_.descend();
        for (bool has_more = true; has_more;) {
            if (sources.empty() || store_.runs > last_run_) {
                found.push_back({store_[x_].min, store_[x_].max});
                break;
            }
            const Value value = store_[sources[0]].min;
            store_.descend();
            if (store_.fix(sources[0], value) && may_hold()) {
                try_all(sources.subspan(1));
            }
            store_.undo_to(depth + 1);
            has_more = store_.set_min(sources[0], value + 1) && may_hold();
        }
        store_.undo_to(depth);
    }

    Ranges found;

private:
    /// Of propagators, which is some dozen milliseconds' worth. Stored trees depend on it.
    static constexpr std::uint64_t most_runs = 1 << 20;

    bool may_hold() { return network_.propagate(store_).end != Propagation::End::failed; }

    const Network& network_;
    Store& store_;
    Index x_;
    std::uint64_t last_run_;
};

}  // namespace

std::optional<Ranges> decided_values(const Network& network, Store& store, Index x) {
    const std::optional<std::vector<Index>> sources = sources_of(network.dependencies, store, x);
    if (!sources) {
        return std::nullopt;
    }
    CombinationTrial trial(network, store, x);
    trial.try_all(*sources);
    return normalized(std::move(trial.found));
}

}  // namespace backtrack::cp::detail
