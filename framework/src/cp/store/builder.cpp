#include "builder.hpp"

#include <algorithm>
#include <numeric>

namespace backtrack::cp::detail {

namespace {

class Failing final : public Propagator {
public:
    Result run(Store& /*store*/) const override { return Result::failed; }
};

/// Trusts what a propagator says only of a run that changed nothing.
class UntilUnchanged final : public Propagator {
public:
    explicit UntilUnchanged(std::unique_ptr<const Propagator> inner) : inner_(std::move(inner)) {}

    Result run(Store& store) const override {
        const std::uint32_t changes = store.changes();
        const Result result = inner_->run(store);
        return result == Result::failed || store.changes() == changes ? result : Result::partial;
    }

    bool explain(Past& past) const override { return inner_->explain(past); }
    void cite_unwatched(Past& past) const override { inner_->cite_unwatched(past); }

private:
    std::unique_ptr<const Propagator> inner_;
};

}  // namespace

Watches watching(std::span<const View> views, Event event, Watches others) {
    others.reserve(others.size() + views.size());
    for (const View view : views) {
        others.push_back({view.variable, event});
    }
    return others;
}

void Builder::fail() { add(Failing(), Cost::low, {}); }

void Builder::add_clause(std::span<const Atom> atoms) {
    if (std::ranges::any_of(atoms, [&](const Atom& atom) { return atom.is_true(store()); })) {
        return;
    }
    ClauseList& clauses = network_.clauses;
    const std::size_t start = clauses.size();
    std::ranges::copy_if(atoms, std::back_inserter(clauses), [&](const Atom& atom) { return !atom.is_false(store()); });
    if (clauses.size() == start) {
        fail();
    } else if (clauses.size() == start + 1) {
        clauses.back().make_true(store());
        clauses.pop_back();
    } else {
        clauses.back().tag = group == Network::no_group ? group : group + 1;
    }
}

void Builder::add_entry(std::unique_ptr<const Propagator> propagator, Cost cost, Watches watches) {
    std::erase_if(watches, [&](Watch watch) { return store()[watch.variable].is_fixed(); });
    std::ranges::sort(watches, {}, &Watch::variable);
    if (std::ranges::adjacent_find(watches, {}, &Watch::variable) != watches.end()) {
        propagator = std::make_unique<const UntilUnchanged>(std::move(propagator));
    }
    entries_.push_back({std::move(propagator), cost, std::move(watches), group});
}

std::vector<Builder::Entry> Builder::take_after(std::size_t count) {
    const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(count);
    std::vector<Entry> taken(std::make_move_iterator(first), std::make_move_iterator(entries_.end()));
    entries_.erase(first, entries_.end());
    return taken;
}

/// `events` gets one for each place of the network's `scopes`.
void Builder::assign_slots(std::vector<Event>& events) {
    const auto add_slot = [&](std::unique_ptr<const Propagator> propagator, std::uint32_t own_group) {
        network_.propagators.push_back(std::move(propagator));
        network_.groups.push_back(own_group);
        network_.scope_starts.push_back(static_cast<std::uint32_t>(network_.scopes.size()));
    };
    for (const Cost cost : {Cost::low, Cost::medium, Cost::high}) {
        for (Entry& entry : entries_) {
            if (entry.cost != cost) {
                continue;
            }
            add_slot(std::move(entry.propagator), entry.group);
            for (const Watch watch : entry.watches) {
                network_.scopes.push_back(watch.variable);
                events.push_back(watch.event);
            }
            if (network_.propagators.size() % 64 == propagators_per_word) {
                add_slot(nullptr, 0);
            }
        }
        while (network_.propagators.size() % 64 != 0) {
            add_slot(nullptr, 0);
        }
        network_.costs.resize(network_.propagators.size() / 64, cost);
    }
    network_.scope_starts.push_back(static_cast<std::uint32_t>(network_.scopes.size()));
    entries_.clear();
}

void Builder::finish() {
    std::vector<Event> events;
    assign_slots(events);

    // The slots that watch each variable, rising.
    std::vector<std::uint32_t> starts(store().size() + 2);
    for (const Index variable : network_.scopes) {
        ++starts[variable + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::pair<std::uint32_t, Event>> watchers(events.size());
    network_.active = store().add_cells(network_.costs.size());
    for (std::uint32_t slot = 0; slot < network_.propagators.size(); ++slot) {
        for (std::uint32_t at = network_.scope_starts[slot]; at < network_.scope_starts[slot + 1]; ++at) {
            watchers[starts[network_.scopes[at] + 1]++] = {slot, events[at]};
        }
        if (const Index word = network_.active + slot / 64; network_.propagators[slot]) {
            store().set_hint(word, store().cell(word) | bit(slot % 64));
        }
    }

    std::vector<Wake>& wakes = network_.wakes;
    for (Index variable = 0; variable < store().size(); ++variable) {
        std::array<std::uint32_t, change_count + 1> lists{};
        for (std::size_t change = 0; change < change_count; ++change) {
            lists[change] = static_cast<std::uint32_t>(wakes.size());
            for (std::uint32_t at = starts[variable]; at < starts[variable + 1]; ++at) {
                const auto [slot, event] = watchers[at];
                if ((static_cast<unsigned>(event) >> change & 1U) == 0) {
                    continue;
                }
                if (wakes.size() == lists[change] || wakes.back().word != slot / 64) {
                    wakes.push_back({0, slot / 64, network_.costs[slot / 64]});
                }
                wakes.back().propagators |= bit(slot % 64);
            }
        }
        lists.back() = static_cast<std::uint32_t>(wakes.size());
        store().set_wakes(variable, lists);
    }
    store().connect(wakes.data(), network_.active, network_.costs.size());
}

}  // namespace backtrack::cp::detail
