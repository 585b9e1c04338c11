// `circuit` and `subcircuit`. Each has `all_different` posted beside it.

#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// The places to which some way leads from a start. It takes the first two arrays of the scratch memory.
class Reach {
public:
    Reach(Past& past, const Views& next, Value start)
        : Reach(past.scratch(), next, start, [&](View x, Value base) { return past.window(x, base); }) {}
    Reach(Store& store, const Views& next, Value start)
        : Reach(store.scratch, next, start, [&](View x, Value base) { return Domain(store, x).window(base); }) {}

    Value count() const { return count_; }
    bool has(Value place) const { return (missing_[place / 64] & bit(place % 64)) == 0; }

    /// Cites that they lead only to each other.
    void cite_closed(Past& past, const Views& next) const {
        for (const Value member : members_.first(count_)) {
            for (Value word = 0; word < std::ssize(missing_); ++word) {
                past.cite_without(next[member], 64 * word, missing_[word]);
            }
        }
    }

private:
    template <class Window>
    Reach(Scratch& scratch, const Views& next, Value start, const Window& window)
        : missing_(scratch.array<Word>(0, words_for(next.size()))), members_(scratch.array<Value>(1, next.size())) {
        for (Value word = 0; word < std::ssize(missing_); ++word) {
            missing_[word] = bits_between(0, std::ssize(next) - 1 - 64 * word);
        }
        missing_[start / 64] ^= bit(start % 64);
        members_[0] = start;
        for (Value at = 0; at < count_ && count_ < std::ssize(next); ++at) {
            for (Value word = 0; word < std::ssize(missing_); ++word) {
                const Word fresh = missing_[word] != 0 ? missing_[word] & window(next[members_[at]], 64 * word) : 0;
                missing_[word] ^= fresh;
                for (const std::size_t place : EachBit(fresh)) {
                    members_[count_++] = 64 * word + static_cast<Value>(place);
                }
            }
        }
    }

    std::span<Word> missing_;  ///< a bit for each other place
    std::span<Value> members_;
    Value count_ = 1;
};

/// No cycle leaves a place out.
class NoShortCycle final : public Propagator {
public:
    explicit NoShortCycle(Views next) : next_(std::move(next)) {}

    Result run(Store& store) const override {
        const std::size_t size = next_.size();
        const std::span<bool> is_reached = store.scratch.array<bool>(0, size);
        const std::span<std::size_t> fixed = store.scratch.array<std::size_t>(1, size);
        std::ranges::fill(is_reached, false);
        for (std::size_t place = 0; place < size; ++place) {
            const Domain next(store, next_[place]);
            if (!next.keep({0, static_cast<Value>(size) - 1})) {
                return Result::failed;
            }
            fixed[place] = next.is_fixed() ? static_cast<std::size_t>(next.min()) : size;
            if (next.is_fixed() && std::exchange(is_reached[fixed[place]], true)) {
                return Result::failed;
            }
        }
        std::size_t on_paths = 0;
        for (std::size_t start = 0; start < size; ++start) {
            if (is_reached[start]) {
                continue;
            }
            std::size_t end = start;
            std::size_t length = 1;
            for (; fixed[end] != size; end = fixed[end]) {
                ++length;
            }
            on_paths += length;
            if (length < size && !Domain(store, next_[end]).remove(static_cast<Value>(start))) {
                return Result::failed;
            }
        }
        if (on_paths != 0) {
            return partial_if(on_paths == size && (size > 64 || is_connected(store)));
        }
        std::size_t length = 1;
        for (std::size_t place = fixed[0]; place != 0; place = fixed[place]) {
            ++length;
        }
        return entailed_if(length == size);
    }

    /// Cites some places, but not all, that lead only to each other.
    bool explain(Past& past) const override {
        const auto size = std::ssize(next_);
        const auto supposed = std::ranges::find_if(next_, [&](View each) { return past.is_supposed(each); });
        for (Value start = supposed != next_.end() ? supposed - next_.begin() : 0; start < size; ++start) {
            if (const Reach reach(past, next_, start); reach.count() < size) {
                reach.cite_closed(past, next_);
                return true;
            }
            if (supposed != next_.end()) {
                break;
            }
        }
        return false;
    }

private:
    /// Whether every place can be reached from the first, and can reach it.
    bool is_connected(Store& store) const {
        std::array<Word, 64> successors;
        for (std::size_t place = 0; place < next_.size(); ++place) {
            successors[place] = Domain(store, next_[place]).window(0);
        }
        const Word all = bits_between(0, std::ssize(next_) - 1);
        Word reached = 1;
        for (Word done = 0; reached != all && done != reached;) {
            const int place = lowest(reached & ~done);
            reached |= successors[place];
            done |= bit(place);
        }
        Word reaching = 1;
        for (Word before = 0; reaching != before;) {
            before = reaching;
            for (const std::size_t place : EachBit(all & ~before)) {
                reaching |= (successors[place] & reaching) != 0 ? bit(place) : 0;
            }
        }
        return (reached & reaching) == all;
    }

    Views next_;
};

/// The places that are *taken*, since they cannot follow themselves, are all on one cycle.
class OneCycle final : public Propagator {
public:
    explicit OneCycle(Views next) : next_(std::move(next)) {}

    Result run(Store& store) const override {
        Value taken = 0;
        Value first_taken = 0;
        for (Value place = std::ssize(next_) - 1; place >= 0; --place) {
            const Domain next(store, next_[place]);
            if (!next.keep({0, std::ssize(next_) - 1})) {
                return Result::failed;
            }
            taken += next.contains(place) ? 0 : 1;
            first_taken = next.contains(place) ? first_taken : place;
        }
        return taken == 0 ? Result::settled
                          : partial_if(keep_paths_open(store, taken) && leave_out_unreached(store, first_taken));
    }

    /// Cites two taken places, and that no way leads from the one to the other.
    bool explain(Past& past) const override {
        const auto is_taken = [&](Value place) { return !past.contains(next_[place], place); };
        for (const bool of_supposed : {true, false}) {
            for (Value start = 0; start < std::ssize(next_); ++start) {
                if (past.is_supposed(next_[start]) != of_supposed || !is_taken(start)) {
                    continue;
                }
                const Reach reach(past, next_, start);
                Value outside = -1;
                for (Value place = 0; place < std::ssize(next_); ++place) {
                    const bool is_better = outside < 0 || past.is_supposed(next_[place]);
                    outside = is_better && !reach.has(place) && is_taken(place) ? place : outside;
                }
                if (outside >= 0) {
                    reach.cite_closed(past, next_);
                    past.cite_without(next_[start], start);
                    past.cite_without(next_[outside], outside);
                    return true;
                }
            }
        }
        return false;
    }

private:
    /// A path of fixed steps may not be closed while a taken place is off it. It fails if two steps lead to one place.
    bool keep_paths_open(Store& store, Value taken) const {
        constexpr Value none = -1;
        const std::span<bool> is_entered = store.scratch.array<bool>(0, next_.size());
        const std::span<Value> steps = store.scratch.array<Value>(1, next_.size());
        std::ranges::fill(is_entered, false);
        for (Value place = 0; place < std::ssize(next_); ++place) {
            const Domain next(store, next_[place]);
            steps[place] = next.is_fixed() ? next.min() : none;
            if (next.is_fixed() && std::exchange(is_entered[next.min()], true)) {
                return false;
            }
        }
        for (Value start = 0; start < std::ssize(next_); ++start) {
            if (is_entered[start] || steps[start] == none) {
                continue;
            }
            Value end = start;
            Value length = 1;
            for (; steps[end] != none; end = steps[end]) {
                ++length;
            }
            if (length < taken && !Domain(store, next_[end]).remove(start)) {
                return false;
            }
        }
        return true;
    }

    bool leave_out_unreached(Store& store, Value start) const {
        const Reach reach(store, next_, start);
        for (Value place = 0; place < std::ssize(next_); ++place) {
            if (!reach.has(place) && !Domain(store, next_[place]).fix(place)) {
                return false;
            }
        }
        return true;
    }

    Views next_;
};

}  // namespace

void post_circuit(Builder& builder, const Views& next) {
    for (Value place = 0; place < std::ssize(next); ++place) {
        post_member(builder, next[place], normalized({{0, place - 1}, {place + 1, std::ssize(next) - 1}}));
    }
    if (next.size() > 1) {
        post_all_different(builder, next);
        builder.add(NoShortCycle(next), Cost::high, watching(next, Event::fixed));
    }
}

void post_subcircuit(Builder& builder, const Views& next) {
    for (const View each : next) {
        post_member(builder, each, {{0, std::ssize(next) - 1}});
    }
    if (next.size() > 1) {
        post_all_different(builder, next);
        builder.add(OneCycle(next), Cost::high, watching(next, Event::any));
    }
}

}  // namespace backtrack::cp::detail
