#include "clause_database.hpp"

#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

namespace backtrack::cp::detail {

std::uint32_t ClauseDatabase::list_for(const Atom& atom) {
    const Variable& v = store_[atom.variable()];
    std::uint32_t& first = lists_of_[atom.variable()];
    if (v.is_small()) {
        if (first == 0) {
            first = static_cast<std::uint32_t>(lists_.size());
            lists_.resize(lists_.size() + highest(journal_[atom.variable()].bits) + 1);
        }
        return first;
    }
    if (first == 0) {
        first = static_cast<std::uint32_t>(wide_lists_.size());
        wide_lists_.emplace_back();
    }
    std::vector<ValueList>& lists = wide_lists_[first][static_cast<std::size_t>(atom.kind()) - 1];
    auto found = std::ranges::lower_bound(lists, atom.value, {}, &ValueList::value);
    if (found == lists.end() || found->value != atom.value) {
        found = lists.insert(found, {atom.value, static_cast<std::uint32_t>(lists_.size())});
        lists_.emplace_back();
    }
    return found->list;
}

ClauseDatabase::Place ClauseDatabase::store_clause(std::span<const Atom> atoms, Header header) {
    if (arena_.size() + atoms.size() >= is_implication - 1) {
        throw std::bad_alloc();
    }
    const auto place = static_cast<Place>(arena_.size());
    header.size = static_cast<std::uint32_t>(atoms.size());
    header.resume = 2;
    arena_.push_back(std::bit_cast<Atom>(header));
    for (const Atom& atom : atoms) {
        arena_.push_back(atom);
        arena_.back().tag = list_for(atom);
    }
    learnt_count_ += header.glue != 0 ? 1 : 0;
    ticks += atoms.size();
    return place;
}

/// `values` are those of a small variable among which the one to watch is chosen.
void ClauseDatabase::watch(Place place, std::size_t at, Word values) {
    const Atom& atom = arena_[place + 1 + at];
    const bool is_small = atom.kind() == Atom::Kind::within;
    Watcher watcher = arena_[place + 2 - at];
    const bool is_certain = !is_small || is_single(atom.mask() & journal_[atom.variable()].bits);
    watcher.tag = place | (header(place).size == 2 && is_certain ? is_implication : 0);
    lists_[atom.tag + (is_small ? lowest(atom.mask() & values) : 0)].push_back(watcher);
}

bool ClauseDatabase::add_at_root(std::span<const Atom> atoms, std::uint32_t group, std::uint16_t glue,
                                 std::uint32_t conflict) {
    simplified_.assign(atoms.begin(), atoms.end());
    const auto key = [](const Atom& atom) { return std::tuple(atom.variable(), atom.kind(), atom.value); };
    std::ranges::sort(simplified_, {}, key);
    std::size_t kept = 0;
    for (const Atom& atom : simplified_) {
        Atom* const last = kept != 0 ? &simplified_[kept - 1] : nullptr;
        if (last != nullptr && atom.kind() == Atom::Kind::within && last->variable() == atom.variable()) {
            last->value |= atom.value;
        } else if (!atom.is_false(store_) && (last == nullptr || !last->is_same(atom))) {
            simplified_[kept++] = atom;
        }
        if (kept != 0 && simplified_[kept - 1].is_true(store_)) {
            return true;
        }
    }
    if (kept <= 1) {
        journal_.cause = {};
        return kept == 1 && simplified_[0].make_true(store_);
    }
    const Place place = store_clause(std::span(simplified_).first(kept),
                                     {.size = 0, .group = group, .used_at = conflict, .glue = glue, .resume = 0});
    watch(place, 0, store_[simplified_[0].variable()].bits);
    watch(place, 1, store_[simplified_[1].variable()].bits);
    return true;
}

void ClauseDatabase::add_and_enforce(std::span<const Atom> atoms, std::uint16_t glue, std::uint32_t conflict) {
    const Place place = store_clause(atoms, {.size = 0, .group = 0, .used_at = conflict, .glue = glue, .resume = 0});
    Atom opposite = !atoms[1];
    const bool is_small = opposite.kind() == Atom::Kind::within;
    watch(place, 0, store_[atoms[0].variable()].bits);
    watch(place, 1, is_small ? journal_[journal_[journal_.moment_of(store_, opposite)].previous].bits : 0);
    journal_.cause = Cause::clause(place);
    atoms[0].make_true(store_);
}

/// The atoms with this `tag` that are watched from `list` may be false.
[[gnu::always_inline]] inline std::optional<ClauseDatabase::Place> ClauseDatabase::visit(std::uint32_t list,
                                                                                         std::uint32_t tag) {
    std::vector<Watcher>& watchers = lists_[list];
    Watcher* kept = watchers.data();
    Watcher* const end = kept + watchers.size();
    std::optional<Place> conflict;
    ticks += 1 + watchers.size() / 2;
    Watcher* next = kept;
    while (next != end && !conflict) {
        const Watcher watcher = *kept++ = *next++;
        if (watcher.is_true(store_)) {
            continue;
        }
        const Place place = watcher.tag & ~is_implication;
        const Atom* implied = &watcher;
        if (place == watcher.tag) {
            ticks += 2;
            Atom* const atoms = &arena_[place + 1];
            if (atoms[0].tag == tag) {
                std::swap(atoms[0], atoms[1]);
            }
            Watcher other = atoms[0];
            other.tag = place;
            kept[-1] = other;
            if (const Atom& own = atoms[1]; own.kind() == Atom::Kind::within && !own.is_false(store_)) {
                if (own.is_true(store_)) {
                    std::swap(atoms[0], atoms[1]);  // it may be the one that this clause has made true
                } else {
                    lists_[tag + lowest(own.mask() & store_[own.variable()].bits)].push_back(*--kept);
                }
                continue;
            }
            if (other.is_true(store_)) {
                continue;
            }
            Header head = header(place);
            std::uint32_t at = head.resume < head.size ? head.resume : 2;
            std::uint32_t left = head.size - 2;
            for (; left != 0 && atoms[at].is_false(store_); --left) {
                at = at + 1 == head.size ? 2 : at + 1;
            }
            ticks += (head.size - left) / 2;
            if (left != 0) {
                head.resume = static_cast<std::uint16_t>(std::clamp<std::uint32_t>(at, 2, UINT16_MAX));
                set_header(place, head);
                std::swap(atoms[1], atoms[at]);
                const Atom& own = atoms[1];
                const bool is_small = own.kind() == Atom::Kind::within;
                lists_[own.tag + (is_small ? lowest(own.mask() & store_[own.variable()].bits) : 0)].push_back(*--kept);
                continue;
            }
            implied = &atoms[0];
        }
        journal_.cause = Cause::clause(place);
        if (!implied->make_true(store_)) {
            conflict = place;
        }
    }
    watchers.resize(static_cast<std::size_t>(std::copy(next, end, kept) - watchers.data()));
    return conflict;
}

std::optional<ClauseDatabase::Place> ClauseDatabase::follow_wide(const Journal::Entry& entry) {
    const Journal::Entry& was = journal_[entry.previous];
    const auto lost = static_cast<Value>(entry.bits);
    const Range gone = entry.kind == Atom::Kind::at_least  ? Range{was.min, entry.min - 1}
                       : entry.kind == Atom::Kind::at_most ? Range{entry.max + 1, was.max}
                                                           : Range{lost, lost};
    constexpr Range none{1, 0};
    // By kind, the values of the atoms that have become false.
    const std::array ranges{entry.kind == Atom::Kind::at_most ? gone : none,
                            entry.kind == Atom::Kind::at_least ? gone : none,
                            entry.min == entry.max ? Range{entry.min, entry.min} : none, gone};
    const WideLists& all = wide_lists_[lists_of_[entry.variable]];
    for (std::size_t kind = 0; kind < ranges.size(); ++kind) {
        if (ranges[kind].min > ranges[kind].max) {
            continue;
        }
        for (auto each = std::ranges::lower_bound(all[kind], ranges[kind].min, {}, &ValueList::value);
             each != all[kind].end() && each->value <= ranges[kind].max; ++each) {
            ticks += 1 + lists_[each->list].size() / 2;  // an atom of a wide variable takes longer to test
            if (const std::optional<Place> conflict =
                    lists_[each->list].empty() ? std::nullopt : visit(each->list, each->list)) {
                return conflict;
            }
        }
    }
    return std::nullopt;
}

std::optional<ClauseDatabase::Place> ClauseDatabase::propagate(Moment& next) {
    while (next != journal_.now()) {
        const Journal::Entry& entry = journal_[next++];
        const std::uint32_t first = lists_of_[entry.variable];
        ticks += 2;
        if (first == 0) {
            continue;
        }
        if (entry.kind != Atom::Kind::within) {
            if (const std::optional<Place> conflict = follow_wide(Journal::Entry(entry))) {
                return conflict;
            }
            continue;
        }
        for (const std::size_t place : EachBit(journal_[entry.previous].bits & ~entry.bits)) {
            if (const std::optional<Place> conflict = visit(first + static_cast<std::uint32_t>(place), first)) {
                return conflict;
            }
        }
    }
    return std::nullopt;
}

void ClauseDatabase::tidy(std::uint32_t conflict) {
    // A clause of very low glue stays for ever. The others are ranked by how long ago they were used, and by glue.
    constexpr std::uint16_t lasting_glue = 2;
    const auto badness = [&](const Header& head) {
        return head.glue <= lasting_glue
                   ? 0
                   : (std::uint64_t{conflict - head.used_at} + 100) * std::min<std::uint32_t>(head.glue, 30);
    };
    std::vector<std::uint64_t> ranks;
    for (Place place = 0; place < arena_.size(); place += 1 + header(place).size) {
        if (header(place).glue > lasting_glue) {
            ranks.push_back(badness(header(place)));
        }
    }
    const auto middle = ranks.begin() + std::ssize(ranks) / 2;
    std::ranges::nth_element(ranks, middle);
    const std::uint64_t worst_kept = ranks.empty() ? 0 : *middle;

    const std::vector<Atom> old = std::exchange(arena_, {});
    arena_.reserve(old.size());
    const bool has_many_lists = lists_.size() > 2 * old.size();
    if (has_many_lists) {
        lists_.resize(1);
        wide_lists_.resize(1);
        std::ranges::fill(lists_of_, 0);
    }
    std::ranges::for_each(lists_, &std::vector<Watcher>::clear);
    learnt_count_ = 0;
    ticks += lists_.size() / 4;
    for (std::size_t place = 0; place < old.size();) {
        const auto head = std::bit_cast<Header>(old[place]);
        if (badness(head) <= worst_kept) {
            add_at_root(std::span(old).subspan(place + 1, head.size), head.group, head.glue, head.used_at);
        }
        place += 1 + head.size;
    }
}

}  // namespace backtrack::cp::detail
