#include "store.hpp"

#include <algorithm>

#include "journal.hpp"

namespace backtrack::cp::detail {

namespace {

constexpr Value widest_bitmap = 65536;
constexpr std::size_t most_bitmap_words = std::size_t{1} << 22;

}  // namespace

Store::Store(const Store& other, std::pmr::memory_resource* memory)
    : agenda(other.agenda, memory),
      variables_(other.variables_, memory),
      cells_(other.cells_, memory),
      domain_trail_(other.domain_trail_, memory),
      cell_trail_(other.cell_trail_, memory),
      levels_(other.levels_, memory),
      wakes_(other.wakes_),
      active_(other.active_),
      depth_(other.depth_),
      changes_(other.changes_) {}

std::size_t Store::bytes() const {
    constexpr std::size_t for_alignment = 256;
    return agenda.bytes() + variables_.size() * sizeof(Variable) + cells_.size() * sizeof(Word) +
           domain_trail_.size * sizeof(SavedDomain) + cell_trail_.size * sizeof(SavedCell) +
           levels_.size() * sizeof(Level) + for_alignment;
}

Index Store::add_variable(Range bounds, bool wants_holes) {
    Variable v{.min = bounds.min, .max = bounds.max, .bits = 0, .base = bounds.min};
    const Value span = bounds.max - bounds.min;
    if (span < 64) {
        v.bits = bits_between(0, span);
    } else if (wants_holes && span < widest_bitmap && bitmap_words_ < most_bitmap_words) {
        // One more, so that a window may always read two.
        const std::size_t words = words_for(span + 1) + 1;
        add_cells(1, static_cast<Word>(span));
        v.holes = add_cells(words);
        bitmap_words_ += words;
    } else {
        v.holes = Variable::bounds_only;
    }
    variables_.push_back(v);
    return static_cast<Index>(variables_.size() - 1);
}

Index Store::add_cells(std::size_t count, Word value) {
    cells_.resize(cells_.size() + count, value);
    return static_cast<Index>(cells_.size() - count);
}

void Store::connect(const Wake* wakes, Index active, std::size_t words) {
    wakes_ = wakes;
    active_ = active;
    agenda = Agenda(words);
}

void Store::descend() {
    levels_.push_back({domain_trail_.height(), cell_trail_.height()});
    ++depth_;
    domain_trail_.make_room(variables_.size());
}

void Store::undo_to(std::uint32_t depth) {
    if (depth == depth_) {
        return;
    }
    const Level level = levels_[depth];
    domain_trail_.pop_to(level.domains, [&](const SavedDomain& saved) {
        Variable& v = variables_[saved.variable];
        v.min = saved.min;
        v.max = saved.max;
        v.bits = saved.bits;
        v.saved_at = saved.saved_at;
    });
    cell_trail_.pop_to(level.cells, [&](const SavedCell& saved) { cells_[saved.place] = saved.value; });
    domain_trail_.make_room(depth != 0 ? variables_.size() : 0);  // for more changes at this depth
    levels_.resize(depth);
    depth_ = depth;
}

[[gnu::always_inline]] inline void Store::commit(Variable& v, Value min, Value max, Word bits) {
    const unsigned ends = (min != v.min ? 1U : 0U) + (max != v.max ? 2U : 0U);
    const unsigned change = min == max ? static_cast<unsigned>(Change::fixed) : ends;
    domain_trail_.entries[domain_trail_.size] = {v.min, v.max, v.bits, v.saved_at,
                                                 static_cast<Index>(&v - variables_.data())};
    domain_trail_.size += v.saved_at != depth_ ? 1 : 0;
    v.saved_at = depth_;
    v.min = min;
    v.max = max;
    v.bits = bits;
    ++changes_;
    const Word* active = cells_.data() + active_;
    for (const Wake *wake = wakes_ + v.wakes[change], *end = wakes_ + v.wakes[change + 1]; wake != end; ++wake) {
        agenda.add(wake->word, wake->cost, wake->propagators & active[wake->word]);
    }
    if (journal != nullptr) [[unlikely]] {
        journal->record(static_cast<Index>(&v - variables_.data()), v, depth_);
    }
}

[[gnu::noinline]] bool Store::set_bits(Variable& v, Word bits) {
    commit(v, v.base + lowest(bits), v.base + highest(bits), bits);
    return true;
}

[[gnu::noinline]] bool Store::narrow(Variable& v, Value min, Value max) {
    min = std::max(min, v.min);
    max = std::min(max, v.max);
    if (min > max) {
        return false;
    }
    if (v.is_small()) {
        const Word bits = v.bits & all_bits << (min - v.base) & all_bits >> (63 - (max - v.base));
        return bits != 0 && set_bits(v, bits);
    }
    Word holes = v.bits;
    if (holes != 0 && max - min < 64) {
        return keep_wide_window(v, min, all_bits >> (63 - (max - min)));
    }
    if (holes != 0) {
        min = next_without_hole(v, min);
        if (min > max) {
            return false;
        }
        max = previous_without_hole(v, max);
        holes = max - min < (v.max - v.min) / 2 + 64
                    ? holes_between(v, min, max)
                    : holes - holes_between(v, v.min, min) - holes_between(v, max, v.max);
    }
    commit(v, min, max, holes);
    return true;
}

bool Store::remove_present(Variable& v, Value value) {
    const auto place = static_cast<std::uint64_t>(value - v.base);
    if (v.is_small()) {
        return !v.is_fixed() && set_bits(v, v.bits ^ bit(place));
    }
    if (value == v.min || value == v.max) {
        return value == v.min ? narrow(v, value + 1, v.max) : narrow(v, v.min, value - 1);
    }
    if (v.can_have_holes()) {
        const auto word = static_cast<Index>(v.holes + place / 64);
        if (journal != nullptr) [[unlikely]] {
            journal->record_holes(static_cast<Index>(&v - variables_.data()), v, value, 1, depth_);
        }
        set_cell(word, cells_[word] | bit(place % 64));
        commit(v, v.min, v.max, v.bits + 1);
    }
    return true;
}

bool Store::keep_wide_window(Variable& v, Value base, Word mask) {
    const Word present = wide_window(v, base);
    const Word kept = present & mask;
    if (kept == 0) {
        return false;
    }
    const Value min = base + lowest(kept);
    const Value max = base + highest(kept);
    const Word inner = v.can_have_holes() ? (present ^ kept) & bits_between(min - base, max - base) : 0;
    if (inner != 0) {
        add_holes(v, base, inner);
    }
    if (inner != 0 || min != v.min || max != v.max) {
        commit(v, min, max, v.can_have_holes() ? static_cast<Word>(max - min + 1 - bit_count(kept)) : 0);
    }
    return true;
}

void Store::add_holes(const Variable& v, Value base, Word mask) {
    if (journal != nullptr) [[unlikely]] {
        journal->record_holes(static_cast<Index>(&v - variables_.data()), v, base, mask, depth_);
    }
    const Value first = (base + lowest(mask) - v.base) / 64;
    for (const Value word : {first, first + 1}) {
        const auto place = static_cast<Index>(v.holes + word);
        set_cell(place, cells_[place] | moved_up(mask, base - v.base - 64 * word));
    }
}

bool Store::remove_window(Index x, Value base, Word mask) {
    Variable& v = variables_[x];
    if (v.is_small()) {
        return keep_bits(x, ~moved_up(mask, base - v.base));
    }
    const Word present = wide_window(v, base);
    if ((present & mask) == 0) {
        return true;
    }
    const Word kept = present & ~mask;
    const Value min = v.min < base ? v.min : kept != 0 ? base + lowest(kept) : std::max(v.min, base + 64);
    const Value max = v.max > base + 63 ? v.max : kept != 0 ? base + highest(kept) : std::min(v.max, base - 1);
    if (!keep_range(x, min, max)) {
        return false;
    }
    const Word inner = present & mask & bits_between(v.min - base, v.max - base);
    if (inner != 0 && v.can_have_holes()) {
        add_holes(v, base, inner);
        commit(v, v.min, v.max, v.bits + bit_count(inner));
    }
    return true;
}

bool Store::remove_range(Index x, Value min, Value max) {
    const Variable& v = variables_[x];
    if (min > max || max < v.min || min > v.max) {
        return true;
    }
    if (min <= v.min || max >= v.max) {
        return min <= v.min ? set_min(x, max + 1) : set_max(x, min - 1);
    }
    for (Value base = min; base <= max && v.can_have_holes(); base += 64) {
        remove_window(x, base, bits_between(0, max - base));
    }
    return true;
}

bool Store::keep_ranges(Index x, const Ranges& ranges, Value offset) {
    const Variable& v = variables_[x];
    const auto first = std::ranges::lower_bound(ranges, v.min + offset, {}, &Range::max);
    const auto end = std::ranges::upper_bound(ranges, v.max + offset, {}, &Range::min);
    if (first >= end || !keep_range(x, first->min - offset, (end - 1)->max - offset)) {
        return false;
    }
    for (auto range = first + 1; range != end && v.can_have_holes(); ++range) {
        if (!remove_range(x, (range - 1)->max + 1 - offset, range->min - 1 - offset)) {
            return false;
        }
    }
    return true;
}

Word Store::wide_window(const Variable& v, Value base) const {
    const Word within = bits_between(v.min - base, v.max - base);
    if (v.bits == 0 || within == 0) {
        return within;
    }
    const Value word = std::max<Value>(base - v.base, 0) / 64;
    const Value places = v.base + 64 * word - base;
    return within & ~moved_up(cells_[v.holes + word], places) & ~moved_up(cells_[v.holes + word + 1], places + 64);
}

// The next three take values within the bounds of a variable that has holes. The bounds themselves are never holes.

Value Store::next_without_hole(const Variable& v, Value value) const {
    const auto place = static_cast<std::uint64_t>(value - v.base);
    std::uint64_t word = place / 64;
    Word present = ~cells_[v.holes + word] & all_bits << place % 64;
    while (present == 0) {
        present = ~cells_[v.holes + ++word];
    }
    return v.base + static_cast<Value>(64 * word) + lowest(present);
}

Value Store::previous_without_hole(const Variable& v, Value value) const {
    const auto place = static_cast<std::uint64_t>(value - v.base);
    std::uint64_t word = place / 64;
    Word present = ~cells_[v.holes + word] & all_bits >> (63 - place % 64);
    while (present == 0) {
        present = ~cells_[v.holes + --word];
    }
    return v.base + static_cast<Value>(64 * word) + highest(present);
}

Word Store::holes_between(const Variable& v, Value first, Value last) const {
    const auto from = static_cast<std::uint64_t>(first - v.base);
    const auto to = static_cast<std::uint64_t>(last - v.base);
    Word count = 0;
    Word mask = all_bits << from % 64;
    for (std::uint64_t word = from / 64; word < to / 64; ++word, mask = all_bits) {
        count += bit_count(cells_[v.holes + word] & mask);
    }
    return count + bit_count(cells_[v.holes + to / 64] & mask & all_bits >> (63 - to % 64));
}

Value Store::next(Index x, Value value) const {
    const Variable& v = variables_[x];
    if (value <= v.min || value > v.max) {
        return std::max(value, v.min);
    }
    if (v.is_small()) {
        return value + lowest(v.bits >> (value - v.base));
    }
    return v.bits == 0 ? value : next_without_hole(v, value);
}

Value Store::previous(Index x, Value value) const {
    const Variable& v = variables_[x];
    if (value >= v.max || value < v.min) {
        return std::min(value, v.max);
    }
    if (v.is_small()) {
        return v.base + highest(v.bits & all_bits >> (63 - (value - v.base)));
    }
    return v.bits == 0 ? value : previous_without_hole(v, value);
}

Ranges Store::ranges(Index x) const {
    const Variable& v = variables_[x];
    if (v.size() == static_cast<std::uint64_t>(v.max - v.min) + 1) {
        return {{v.min, v.max}};
    }
    Ranges found;
    for (Value value = v.min; value <= v.max; value = next(x, value + 1)) {
        if (found.empty() || found.back().max + 1 != value) {
            found.push_back({value, value});
        }
        found.back().max = value;
    }
    return found;
}

}  // namespace backtrack::cp::detail
