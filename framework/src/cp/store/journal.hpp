#pragma once

// While a search learns, each change of a domain is written down in order, with its cause.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "atom.hpp"

namespace backtrack::cp::detail {

/// The place of an entry in a journal.
using Moment = std::uint32_t;

/// A decision, the slot of a propagator, or the place of a clause.
class Cause {
public:
    Cause() = default;
    static Cause propagator(std::uint32_t slot) { return Cause(slot); }
    static Cause clause(std::uint32_t place) { return Cause(place | clause_bit); }

    bool is_decision() const { return code_ == ~std::uint32_t{0}; }
    bool is_propagator() const { return (code_ & clause_bit) == 0; }
    std::uint32_t place() const { return code_ & ~clause_bit; }

private:
    static constexpr std::uint32_t clause_bit = std::uint32_t{1} << 31;

    explicit Cause(std::uint32_t code) : code_(code) {}

    std::uint32_t code_ = ~std::uint32_t{0};
};

/// Its first entries are the domains at the root, one for each variable. Each later one makes one atom true.
class Journal {
public:
    struct Entry {
        Value min;  ///< after the change
        Value max;
        Word bits;  ///< of a small variable; under `not_equal`, the value that was lost
        Index variable;
        Moment previous;  ///< of the same variable
        Cause cause;
        std::uint32_t level : 29;
        Atom::Kind kind : 3;

        Atom atom() const {
            return {variable, kind,
                    kind == Atom::Kind::at_least  ? min
                    : kind == Atom::Kind::at_most ? max
                                                  : static_cast<Value>(bits)};
        }
    };

    explicit Journal(const Store& store);

    const Entry& operator[](Moment moment) const { return entries_[moment]; }
    Moment now() const { return static_cast<Moment>(entries_.size()); }
    Moment first_change() const { return static_cast<Moment>(last_.size()); }
    bool is_root(Moment moment) const { return moment < first_change(); }

    /// The last entry of `x` that is earlier than `moment`.
    const Entry& before(Index x, Moment moment) const {
        Moment last = last_[x];
        std::uint64_t steps = 1;
        for (; last >= moment; ++steps) {
            if (steps == longest_walk) [[unlikely]] {
                last = *(std::ranges::lower_bound(history_of(x), moment) - 1);
                break;
            }
            last = entries_[last].previous;
        }
        looks_ += steps;
        return entries_[last];
    }

    /// How many entries `before` has read, which is much of the work of a reason.
    std::uint64_t looks() const { return looks_; }

    /// Whether the wide variable `x` had lost `value` from between its bounds before `moment`.
    bool had_hole(const Store& store, Index x, Value value, Moment moment) const {
        return store.is_hole(x, value) && moment_of_hole(store, x, value) < moment;
    }

    /// When an atom that is true became so. It may not be of the kind `equal`. That a value is lost may be turned into
    /// the bound that lost it.
    Moment moment_of(const Store& store, Atom& atom) const {
        const Index x = atom.variable();
        if (atom.kind() == Atom::Kind::not_equal) {
            if (store.is_hole(x, atom.value)) {
                return moment_of_hole(store, x, atom.value);
            }
            atom = atom.value < store[x].min ? Atom(x, Atom::Kind::at_least, atom.value + 1)
                                             : Atom(x, Atom::Kind::at_most, atom.value - 1);
        }
        const auto first_with = [&](const auto& holds) {
            Moment moment = last_[x];
            for (std::uint64_t steps = 1; !is_root(moment) && holds(entries_[entries_[moment].previous]); ++steps) {
                if (steps == longest_walk) [[unlikely]] {
                    return *std::ranges::partition_point(history_of(x),
                                                         [&](Moment at) { return !holds(entries_[at]); });
                }
                moment = entries_[moment].previous;
            }
            return moment;
        };
        return atom.kind() == Atom::Kind::within
                   ? first_with([&](const Entry& was) { return (was.bits & ~atom.mask()) == 0; })
               : atom.kind() == Atom::Kind::at_least
                   ? first_with([&](const Entry& was) { return was.min >= atom.value; })
                   : first_with([&](const Entry& was) { return was.max <= atom.value; });
    }

    /// Drops the entries from `moment` on.
    void undo_to(Moment moment);

    /// At level 0: makes the present domains those of the root.
    void make_root(const Store& store);

    // For the store.

    /// `v` has changed. The holes of a wide variable come before, and on their own.
    void record(Index x, const Variable& v, std::uint32_t level);
    void record_holes(Index x, const Variable& v, Value base, Word mask, std::uint32_t level);

    /// A user's propagator may look at variables that it did not declare, so its reasons need all that it has looked
    /// at.
    void note_use(Index x) {
        if (cause.is_propagator()) {
            uses_[cause.place()].insert(x);
        }
    }
    const std::set<Index>* uses_of(std::uint32_t slot) const {
        const auto found = uses_.find(slot);
        return found != uses_.end() ? &found->second : nullptr;
    }

    Cause cause;  ///< of the changes that come next

private:
    /// After so many entries of one variable, the rest are searched by halving.
    static constexpr std::uint64_t longest_walk = 24;

    /// All the entries of `x`, from the root on.
    const std::vector<Moment>& history_of(Index x) const;

    Moment moment_of_hole(const Store& store, Index x, Value value) const {
        const auto place = static_cast<std::size_t>(value - store[x].base);
        const std::size_t cell = store[x].holes + place / 64;
        return cell < hole_moments_.size() && hole_moments_[cell] ? (*hole_moments_[cell])[place % 64] : 0;
    }

    Moment& moment_of_hole(const Variable& v, Value value);
    void add(Index x, Range bounds, Word bits, Atom::Kind kind, std::uint32_t level);

    mutable std::uint64_t looks_ = 0;
    mutable std::vector<std::vector<Moment>> histories_;  ///< by variable: as much of each as has been asked for
    std::vector<Entry> entries_;
    std::vector<Moment> last_;                       ///< by variable
    std::map<std::uint32_t, std::set<Index>> uses_;  ///< by slot

    /// By cell of a bitmap and by bit, once that cell has a hole; 0 is the root.
    std::vector<std::unique_ptr<std::array<Moment, 64>>> hole_moments_;
};

}  // namespace backtrack::cp::detail
