#pragma once

// Collects the propagators of a model, and arranges them as a network.

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/cp/model.hpp"
#include "domain.hpp"
#include "network.hpp"
#include "past.hpp"

namespace backtrack::cp::detail {

/// What wakes a propagator: a bit for each `Change`.
enum class Event : std::uint8_t { fixed = 0b10000, min = 0b11010, max = 0b11100, bounds = 0b11110, any = 0b11111 };

struct Watch {
    Index variable;
    Event event;
};

using Watches = std::vector<Watch>;

Watches watching(std::span<const View> views, Event event, Watches others = {});

/// Variable 0 of every store is fixed at 0.
constexpr View constant_view(Value value) { return {0, value}; }
inline constexpr Literal never{0, 0};
inline constexpr Literal always = {0, all_bits};

/// A comparison must hold if `holds` is true, and must fail if `fails` is.
struct Reification {
    Literal holds = always;
    Literal fails = never;

    Reification operator!() const { return {fails, holds}; }
};

struct Implication {
    Literal from;
    Literal to;
    std::uint32_t group;
};

/// The comparison that a wide variable has `value`.
struct ValueFlag {
    Index variable;
    Value value;
    Reification when;
    std::uint32_t group;
};

class Builder {
public:
    struct Entry {
        std::unique_ptr<const Propagator> propagator;
        Cost cost;
        Watches watches;
        std::uint32_t group;
    };

    Builder(Network& network, bool learns) : network_(network), learns_(learns) {}

    Store& store() const { return network_.root; }
    const Views& views() const { return network_.views; }

    /// It is valid until the next variable is made.
    Domain operator[](View view) const { return {store(), view}; }

    /// A variable that is not branched on: propagation must fix it.
    View new_variable(Range bounds) const { return {store().add_variable(bounds, false)}; }

    /// A propagator may take its variables to be distinct when it says what a run found. Where `watches` shows that
    /// they are not, it is run again after each change.
    template <class P>
    void add(P propagator, Cost cost, Watches watches) {
        add_entry(std::make_unique<const P>(std::move(propagator)), cost, std::move(watches));
    }

    /// Whether the current constraint may be given as clauses, and have variables that must be branched on. That is so
    /// in a network for learning, unless the constraint is deferred.
    bool takes_clauses() const { return learns_ && !is_deferred; }

    /// It needs `takes_clauses()`. No atom is that a variable which can have no holes differs from a value.
    void add_clause(std::span<const Atom> atoms);

    /// The current constraint cannot hold.
    void fail();

    /// Removes and returns the propagators that were added after the first `count`.
    std::vector<Entry> take_after(std::size_t count);
    std::size_t size() const { return entries_.size(); }

    /// Gives each propagator its slot, and each variable its lists of what to wake.
    void finish();

    /// As `Model::set_tree_version` has it. What a released version propagates, and in which order, must not change.
    int tree_version = 1;

    // About the constraint that is being added.
    std::uint32_t group = Network::no_group;
    Strength strength = Strength::usual;
    bool is_deferred = false;  ///< its propagators will wait for something, so it must not narrow the root by itself

    std::vector<Implication> implications;  ///< that have no propagator yet
    std::vector<ValueFlag> value_flags;     ///< the same

private:
    void add_entry(std::unique_ptr<const Propagator> propagator, Cost cost, Watches watches);
    void assign_slots(std::vector<Event>& events);

    Network& network_;
    bool learns_;
    std::vector<Entry> entries_;
};

}  // namespace backtrack::cp::detail
