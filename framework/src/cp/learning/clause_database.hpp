#pragma once

// The model's own clauses and those that were learnt. Each is looked at only when one of its first two atoms, which it
// watches, may have become false.

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cp/store/journal.hpp"

namespace backtrack::cp::detail {

class ClauseDatabase {
public:
    /// Where a clause is kept. It is valid until `tidy`.
    using Place = std::uint32_t;

    struct Header {
        std::uint32_t size;
        std::uint32_t group;    ///< of a clause of the model
        std::uint32_t used_at;  ///< the number of the last conflict that it had a part in
        std::uint16_t glue;     ///< how many levels its atoms had; 0 for a clause of the model
        std::uint16_t resume;   ///< where the last search for an atom to watch ended
    };

    /// Both must outlive it.
    ClauseDatabase(Store& store, Journal& journal) : store_(store), journal_(journal), lists_of_(store.size()) {}

    /// At the root. It may make an atom true at once. False if all are false.
    bool add_at_root(std::span<const Atom> atoms, std::uint32_t group, std::uint16_t glue, std::uint32_t conflict);

    /// The first atom is open, and becomes true. Of the others, which are false, the second became so last.
    void add_and_enforce(std::span<const Atom> atoms, std::uint16_t glue, std::uint32_t conflict);

    /// Follows the journal from `next` to its end. Gives a clause whose atoms are all false, if it meets one.
    std::optional<Place> propagate(Moment& next);

    Header header(Place place) const { return std::bit_cast<Header>(arena_[place]); }
    std::span<const Atom> atoms(Place place) const { return {&arena_[place + 1], header(place).size}; }

    void note_use(Place place, std::uint32_t conflict) {
        Header changed = header(place);
        changed.used_at = conflict;
        set_header(place, changed);
    }

    /// At a root that is settled: forgets the less useful half of the learnt clauses, and drops what the root decides.
    void tidy(std::uint32_t conflict);

    void for_each_learnt(const auto& visit) const {
        for (Place place = 0; place < arena_.size(); place += 1 + header(place).size) {
            if (header(place).glue != 0) {
                visit(atoms(place), header(place).glue);
            }
        }
    }

    void reserve(std::size_t atoms) { arena_.reserve(atoms); }
    std::size_t learnt_count() const { return learnt_count_; }
    std::size_t size_in_atoms() const { return arena_.size(); }

    std::uint64_t ticks = 0;  ///< about one for each look into memory

private:
    /// Another atom of the clause: while that is true, the clause need not be read. Its `tag` is the clause's place.
    using Watcher = Atom;

    /// In a watcher's tag: the clause has just one other atom, and the watched one is certain to be false.
    static constexpr std::uint32_t is_implication = std::uint32_t{1} << 31;

    struct ValueList {
        Value value;
        std::uint32_t list;
    };

    /// For each kind of atom of a wide variable, by rising value.
    using WideLists = std::array<std::vector<ValueList>, 4>;

    void set_header(Place place, const Header& value) { arena_[place] = std::bit_cast<Atom>(value); }
    Place store_clause(std::span<const Atom> atoms, Header header);
    void watch(Place place, std::size_t at, Word values);
    std::uint32_t list_for(const Atom& atom);
    std::optional<Place> follow_wide(const Journal::Entry& entry);
    std::optional<Place> visit(std::uint32_t list, std::uint32_t tag);

    Store& store_;
    Journal& journal_;

    /// Each clause is a header and its atoms. An atom's `tag` is its list of watchers, or for a small variable the
    /// first of a list for each value. There the watcher is in the list of one value that keeps the atom from being
    /// false.
    std::vector<Atom> arena_;
    std::vector<std::vector<Watcher>> lists_{1};
    std::vector<std::uint32_t> lists_of_;  ///< by variable: its first list, or its place in `wide_lists_`; 0 for none
    std::vector<WideLists> wide_lists_{1};
    std::vector<Atom> simplified_;
    std::size_t learnt_count_ = 0;
};

}  // namespace backtrack::cp::detail
