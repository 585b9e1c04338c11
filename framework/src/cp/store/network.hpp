#pragma once

// A compiled model: its propagators and what wakes them. It never changes, and all threads share it.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "atom.hpp"
#include "dependencies.hpp"

namespace backtrack::cp::detail {

class Past;

/// What one run of a propagator found.
enum class Result {
    failed,
    settled,   ///< a second run would change nothing
    entailed,  ///< the constraint holds whatever values are taken, so it is set aside for this subtree
    partial,   ///< it must run again if it changed anything
};

inline Result settled_if(bool succeeded) { return succeeded ? Result::settled : Result::failed; }
inline Result entailed_if(bool succeeded) { return succeeded ? Result::entailed : Result::failed; }
inline Result partial_if(bool succeeded) { return succeeded ? Result::partial : Result::failed; }

/// It is not told what changed, and may first be run at any depth. Whatever it remembers is in the store's cells. Once
/// its variables are fixed, it fails unless its constraint holds.
class Propagator {
public:
    virtual ~Propagator() = default;
    virtual Result run(Store& store) const = 0;

    /// For a search that learns: if it can show that its constraint cannot hold in `past`, it cites why and returns
    /// true. Otherwise it cites nothing, and the reason is the whole domains of the variables that it watches.
    virtual bool explain(Past& /*past*/) const { return false; }

    /// Adds to such a reason the domains of the variables that it reads but does not watch.
    virtual void cite_unwatched(Past& /*past*/) const {}
};

/// How a round of propagation ended.
struct Propagation {
    enum class End { settled, failed, unfinished };

    End end;
    std::uint32_t culprit = 0;  ///< the slot of the propagator that failed
};

/// The clauses of a network for learning, one after the other. The `tag` of each one's last atom is its group plus 1,
/// or `no_group`; that of the others is 0.
using ClauseList = std::vector<Atom>;

struct Network {
    /// Of a failure that no constraint is to blame for, such as an empty declared domain.
    static constexpr std::uint32_t no_group = ~std::uint32_t{0};

    /// A propagator's slot is 64 times its word plus its bit. Some slots are empty.
    std::vector<std::unique_ptr<const Propagator>> propagators;
    std::vector<std::uint32_t> groups;        ///< by slot
    std::vector<std::uint32_t> scope_starts;  ///< by slot, into `scopes`
    std::vector<Index> scopes;                ///< the variables that wake each propagator
    std::vector<Cost> costs;                  ///< by word
    std::vector<Wake> wakes;
    Index active = 0;  ///< the first of the cells with a bit for each propagator that is not set aside

    ClauseList clauses;  ///< no propagator has these

    std::vector<View> views;       ///< by variable of the model
    std::vector<bool> is_visible;  ///< by variable of the store: whether solutions that differ in it are distinct

    Dependencies dependencies;  ///< empty in the first version of a tree, and for learning

    Store root;
    bool is_root_settled = true;
    std::optional<std::uint32_t> root_failure;  ///< the group to blame, if there is no solution

    void wake_all(Store& store) const;

    /// Runs the propagators that wait. It gives up after some milliseconds' worth, since bounds can take very long to
    /// meet; `wake_all` then takes it up again. None waits afterwards.
    Propagation propagate(Store& store) const;

    std::uint32_t scope_size(std::uint32_t slot) const { return scope_starts[slot + 1] - scope_starts[slot]; }

    /// A guess at the work of one run. A tick is about one look into memory.
    std::uint64_t ticks_of_run(std::uint32_t slot) const {
        constexpr std::uint64_t for_any_run = 3;
        const std::uint64_t variables = scope_size(slot);
        return for_any_run + (costs[slot / 64] == Cost::high ? 8 * variables : variables / 2);
    }

    static std::uint32_t slot_of(const Wake& next) { return 64 * next.word + lowest(next.propagators); }

    /// Runs the propagator that the agenda has given. False if it fails; none waits then.
    [[gnu::always_inline]] bool run(Store& store, const Wake& next) const {
        const std::uint32_t changes = store.changes();
        const Result result = propagators[slot_of(next)]->run(store);
        store.agenda.remove(next);
        if (result == Result::entailed) {
            store.set_cell(active + next.word, store.cell(active + next.word) & ~next.propagators);
        } else if (result == Result::failed) {
            store.agenda.clear();
            return false;
        } else if (result == Result::partial && store.changes() != changes) {
            store.agenda.add(next.word, next.cost, next.propagators);
        }
        return true;
    }
};

}  // namespace backtrack::cp::detail
