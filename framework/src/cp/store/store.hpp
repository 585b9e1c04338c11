#pragma once

// Everything that changes down a path: the domains, and the cells in which propagators keep their own state. Each
// change is written to a trail, from which `undo_to` takes it back.

#include <array>
#include <cstdint>
#include <vector>

#include "agenda.hpp"
#include "buffers.hpp"
#include "cp/model/ranges.hpp"
#include "trail.hpp"

namespace backtrack::cp::detail {

class Journal;

/// The place of a variable, or of a cell, in a store.
using Index = std::uint32_t;

/// A variable of the store plus `offset`. Several variables of a model may share one of the store.
struct View {
    Index variable = 0;
    Value offset = 0;
};

/// That a small variable has one of the values in `mask`.
struct Literal {
    Index variable = 0;
    Word mask = 0;

    Literal operator!() const { return {variable, ~mask}; }
};

/// What one change did to a domain.
enum class Change { inner, min, max, both, fixed };

inline constexpr std::size_t change_count = 5;

/// A domain has one of three forms. A small one is the bits of one word. A wider one is its bounds, with a bitmap of
/// the holes between them, or else without, and then it cannot lose an inner value.
struct alignas(64) Variable {
    static constexpr Index small = ~Index{0};
    static constexpr Index bounds_only = small - 1;

    Value min;
    Value max;
    Word bits;                   ///< if it is small, its values less `base`; otherwise the number of its holes
    std::uint32_t saved_at = 0;  ///< the depth at which it was last written to the trail
    Index holes = small;         ///< the first cell of the bitmap, which starts at `base`; the cell before has its span
    Value base = 0;
    std::array<std::uint32_t, change_count + 1>
        wakes{};  ///< where the list for each `Change` starts, and the last ends

    bool is_small() const { return holes == small; }
    bool is_fixed() const { return min == max; }
    bool can_have_holes() const { return holes != bounds_only; }
    std::uint64_t size() const {
        return is_small() ? bit_count(bits) : static_cast<std::uint64_t>(max - min) + 1 - bits;
    }
};

/// The members that narrow a domain return false if they would leave it empty. Their values may be up to 4 times
/// `value_limit`.
class Store {
public:
    Store() = default;

    /// A copy, which takes about `other.bytes()` from `memory`. No propagator may wait.
    Store(const Store& other, std::pmr::memory_resource* memory);
    std::size_t bytes() const;

    const Variable& operator[](Index x) const { return variables_[x]; }
    std::size_t size() const { return variables_.size(); }

    bool contains(Index x, Value value) const {
        const Variable& v = variables_[x];
        if (value < v.min || value > v.max) {
            return false;
        }
        const auto place = static_cast<std::uint64_t>(value - v.base);
        return v.is_small() ? (v.bits >> place & 1) != 0
                            : v.bits == 0 || (cells_[v.holes + place / 64] >> place % 64 & 1) == 0;
    }

    /// Whether a wide variable lost `value` while that was between its bounds.
    bool is_hole(Index x, Value value) const {
        const Variable& v = variables_[x];
        const auto place = static_cast<std::uint64_t>(value - v.base);
        return v.can_have_holes() && place <= cells_[v.holes - 1] &&
               (cells_[v.holes + place / 64] >> place % 64 & 1) != 0;
    }

    /// The least value from `value` up, or the greatest from `value` down. If there is none, one beyond the bounds.
    Value next(Index x, Value value) const;
    Value previous(Index x, Value value) const;

    /// The values from `base` to `base + 63`.
    Word window(Index x, Value base) const {
        const Variable& v = variables_[x];
        return v.is_small() ? moved_up(v.bits, v.base - base) : wide_window(v, base);
    }

    Ranges ranges(Index x) const;

    /// For a small variable.
    bool keep_bits(Index x, Word mask) {
        Variable& v = variables_[x];
        const Word bits = v.bits & mask;
        return bits == v.bits || (bits != 0 && set_bits(v, bits));
    }

    /// Keeps the values that, plus `offset`, are within `ranges`. A domain that can have no holes loses only its ends.
    bool keep_ranges(Index x, const Ranges& ranges, Value offset = 0);

    bool keep_range(Index x, Value min, Value max) {
        Variable& v = variables_[x];
        return (min <= v.min && max >= v.max) || narrow(v, min, max);
    }
    bool set_min(Index x, Value min) { return min <= variables_[x].min || narrow(variables_[x], min, value_limit); }
    bool set_max(Index x, Value max) { return max >= variables_[x].max || narrow(variables_[x], -value_limit, max); }
    bool fix(Index x, Value value) { return keep_range(x, value, value); }

    /// Keeps only the values that `mask` has, counted from `base`.
    bool keep_window(Index x, Value base, Word mask) {
        const Variable& v = variables_[x];
        if (v.is_small()) {
            return keep_bits(x, moved_up(mask, base - v.base));
        }
        return keep_wide_window(variables_[x], base, mask);
    }

    bool remove(Index x, Value value) { return !contains(x, value) || remove_present(variables_[x], value); }
    bool remove_window(Index x, Value base, Word mask);
    bool remove_range(Index x, Value min, Value max);

    bool is_true(Literal literal) const { return (variables_[literal.variable].bits & ~literal.mask) == 0; }
    bool is_false(Literal literal) const { return (variables_[literal.variable].bits & literal.mask) == 0; }
    bool make_true(Literal literal) { return keep_bits(literal.variable, literal.mask); }

    Word cell(Index place) const { return cells_[place]; }

    [[gnu::always_inline]] void set_cell(Index place, Word value) {
        cell_trail_.make_room(1);
        cell_trail_.entries[cell_trail_.size] = {cells_[place], place};
        cell_trail_.size += cells_[place] != value ? 1 : 0;
        cells_[place] = value;
    }

    /// For a cell that only says where to look first: it is not taken back.
    void set_hint(Index place, Word value) { cells_[place] = value; }

    /// How many changes to domains there have been; it may wrap.
    std::uint32_t changes() const { return changes_; }

    std::uint32_t depth() const { return depth_; }
    void descend();
    void undo_to(std::uint32_t depth);

    // For building a store, at depth 0.

    /// A domain wider than one word gets a bitmap only if it `wants_holes`.
    Index add_variable(Range bounds, bool wants_holes);
    Index add_cells(std::size_t count, Word value = 0);

    /// From now on changes wake those propagators whose bits are set in the cells from `active` on.
    void connect(const Wake* wakes, Index active, std::size_t words);
    void set_wakes(Index x, const std::array<std::uint32_t, change_count + 1>& starts) { variables_[x].wakes = starts; }
    void forget_trail() { cell_trail_.clear(); }

    Agenda agenda;
    Scratch scratch;
    std::uint64_t runs = 0;      ///< of propagators, as a measure of work; a copy starts from 0
    Journal* journal = nullptr;  ///< is told of each change, if a search learns; a copy has none

private:
    struct SavedDomain {
        Value min;
        Value max;
        Word bits;
        std::uint32_t saved_at;
        Index variable;
    };

    struct SavedCell {
        Word value;
        std::uint64_t place;
    };

    struct Level {
        std::size_t domains;
        std::size_t cells;
    };

    bool narrow(Variable& v, Value min, Value max);
    bool set_bits(Variable& v, Word bits);
    bool keep_wide_window(Variable& v, Value base, Word mask);
    void add_holes(const Variable& v, Value base, Word mask);
    bool remove_present(Variable& v, Value value);
    void commit(Variable& v, Value min, Value max, Word bits);
    Word wide_window(const Variable& v, Value base) const;
    Value next_without_hole(const Variable& v, Value value) const;
    Value previous_without_hole(const Variable& v, Value value) const;
    Word holes_between(const Variable& v, Value first, Value last) const;

    std::pmr::vector<Variable> variables_;
    std::pmr::vector<Word> cells_;
    Trail<SavedDomain> domain_trail_;
    Trail<SavedCell> cell_trail_;
    std::pmr::vector<Level> levels_;
    const Wake* wakes_ = nullptr;
    Index active_ = 0;
    std::uint32_t depth_ = 0;
    std::uint32_t changes_ = 0;
    std::size_t bitmap_words_ = 0;
};

}  // namespace backtrack::cp::detail
