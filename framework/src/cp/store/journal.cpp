#include "journal.hpp"
#include <utility>

namespace backtrack::cp::detail {

Journal::Journal(const Store& store) : last_(store.size()) {
    entries_.reserve(2 * store.size());
    for (Index x = 0; x < store.size(); ++x) {
        entries_.push_back(Entry{store[x].min, store[x].max, store[x].bits, x, x, Cause(), 0, Atom::Kind::within});
        last_[x] = x;
    }
}

[[gnu::always_inline]] inline void Journal::add(Index x, Range bounds, Word bits, Atom::Kind kind,
                                                std::uint32_t level) {
    // A long journal grows in one step, since a copy doubles its memory, and pages that are not yet used take none.
    constexpr std::size_t long_journal = 1 << 19;
    constexpr std::size_t room_of_long_journal = 6'000'000;
    if (entries_.size() == entries_.capacity() && entries_.size() >= long_journal) [[unlikely]] {
        entries_.reserve(std::max(room_of_long_journal, 2 * entries_.size()));
    }
    const Moment previous = std::exchange(last_[x], now());
    entries_.push_back(Entry{bounds.min, bounds.max, bits, x, previous, cause, level & ((1U << 29) - 1), kind});
}

void Journal::record(Index x, const Variable& v, std::uint32_t level) {
    if (v.is_small()) {
        return add(x, {v.min, v.max}, v.bits, Atom::Kind::within, level);
    }
    const Range was{entries_[last_[x]].min, entries_[last_[x]].max};
    if (v.min != was.min) {
        add(x, {v.min, was.max}, 0, Atom::Kind::at_least, level);
    }
    if (v.max != was.max) {
        add(x, {v.min, v.max}, 0, Atom::Kind::at_most, level);
    }
}

Moment& Journal::moment_of_hole(const Variable& v, Value value) {
    const auto place = static_cast<std::size_t>(value - v.base);
    const std::size_t cell = v.holes + place / 64;
    if (cell >= hole_moments_.size()) {
        hole_moments_.resize(cell + 1);
    }
    if (!hole_moments_[cell]) {
        hole_moments_[cell] = std::make_unique<std::array<Moment, 64>>();
    }
    return (*hole_moments_[cell])[place % 64];
}

void Journal::record_holes(Index x, const Variable& v, Value base, Word mask, std::uint32_t level) {
    for (const std::size_t place : EachBit(mask)) {
        const Value value = base + static_cast<Value>(place);
        moment_of_hole(v, value) = now();
        add(x, {v.min, v.max}, static_cast<Word>(value), Atom::Kind::not_equal, level);
    }
}

const std::vector<Moment>& Journal::history_of(Index x) const {
    histories_.resize(last_.size());
    std::vector<Moment>& history = histories_[x];
    if (history.empty()) {
        history.push_back(x);
    }
    const std::size_t known = history.size();
    for (Moment at = last_[x]; at != history[known - 1]; at = entries_[at].previous) {
        history.push_back(at);
    }
    std::reverse(history.begin() + static_cast<std::ptrdiff_t>(known), history.end());
    return history;
}

void Journal::undo_to(Moment moment) {
    for (Moment at = now(); !histories_.empty() && at-- != moment;) {
        if (std::vector<Moment>& history = histories_[entries_[at].variable];
            !history.empty() && history.back() == at) {
            history.pop_back();
        }
    }
    for (Moment at = now(); at-- != moment;) {
        last_[entries_[at].variable] = entries_[at].previous;
    }
    entries_.resize(moment);
}

void Journal::make_root(const Store& store) {
    for (Moment at = first_change(); at != now(); ++at) {
        const Entry& entry = entries_[at];
        const Variable& v = store[entry.variable];
        if (entry.kind == Atom::Kind::not_equal) {
            moment_of_hole(v, static_cast<Value>(entry.bits)) = 0;
        }
        Entry& root = entries_[entry.variable];
        root.min = v.min;
        root.max = v.max;
        root.bits = v.bits;
    }
    undo_to(first_change());
}

}  // namespace backtrack::cp::detail
