#pragma once

// Python objects as the engine's states, moves, keys and costs.

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "backtrack/cost.hpp"
#include "interpreter.hpp"

namespace backtrack::python {

/// About how much memory an object and its items take.
std::size_t bytes_in(nb::handle object);

/// False only if the two are known to differ.
bool seem_equal(nb::handle left, nb::handle right);

/// The engine sees every Python problem as one that changes its state in place. For a problem with `child`, a move
/// replaces the object, and a copy shares it. For one with `apply`, a move changes the object, and a copy is deep.
class State {
public:
    State(nb::object own_object, bool is_changed) : object(std::move(own_object)), is_changed_(is_changed) {}
    State(const State& other)
        : object(other.is_changed_ ? deep_copy(other.object) : other.object), is_changed_(other.is_changed_) {}
    State(State&&) noexcept = default;
    State& operator=(const State& other) { return *this = State(other); }
    State& operator=(State&&) noexcept = default;
    ~State() = default;

    bool operator==(const State& other) const { return seem_equal(object, other.object); }
    std::size_t heap_bytes() const { return bytes_in(object); }

    static nb::object deep_copy(nb::handle object);

    nb::object object;

private:
    bool is_changed_;
};

struct Move {
    nb::object object;
    nb::object parent;  ///< the state that it is made from, to which `undo` goes back

    bool operator==(const Move& other) const { return seem_equal(object, other.object); }
};

/// The moves that a Python iterator gives, one at a time, so it may be endless.
class Moves {
public:
    class Iterator {
    public:
        using value_type = Move;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(Moves& moves) : moves_(&moves) { ++*this; }

        Move operator*() const { return {moves_->next_, moves_->parent_}; }
        Iterator& operator++() {
            moves_->next_ = next_of(moves_->iterator_);
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return !moves_->next_.is_valid(); }

    private:
        Moves* moves_;
    };

    Moves(nb::object iterator, nb::object parent) : iterator_(std::move(iterator)), parent_(std::move(parent)) {}

    Iterator begin() { return Iterator(*this); }
    static std::default_sentinel_t end() { return {}; }

private:
    nb::object iterator_;
    nb::object parent_;
    nb::object next_;
};

/// Of a table.
class Key {
public:
    /// Throws for an object that has no hash.
    explicit Key(nb::object object);

    bool operator==(const Key& other) const {
        return hash_ == other.hash_ && (object_.is(other.object_) || compare(object_, other.object_, Py_EQ));
    }
    std::uint64_t hash() const { return hash_; }
    std::size_t heap_bytes() const { return bytes_in(object_); }

private:
    nb::object object_;
    std::uint64_t hash_;
};

/// The key of an ordering, or the form of a solution.
struct Ordered {
    nb::object object;

    bool operator==(const Ordered& other) const { return compare(object, other.object, Py_EQ); }
    bool operator<(const Ordered& other) const { return compare(object, other.object, Py_LT); }
};

/// It takes the place of the engine's std::sort, which may read past the ends if `<` contradicts itself.
void sort_keys(std::vector<std::pair<Ordered, std::size_t>>& keys);

/// A cost that is a tuple, filled up with zeros. Any other is a double, so the engine is compiled for only two types.
using TupleCost = std::array<double, detail::most_cost_parts>;

/// A number, or a tuple of up to four. Throws for an integer that a double cannot hold.
detail::CostValue cost_of(nb::handle cost);

}  // namespace backtrack::python
