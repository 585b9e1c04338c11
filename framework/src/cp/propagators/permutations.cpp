// `inverse` and `circuit`.

#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// What the variable at `place` of one array says about the array that is its inverse.
class InverseRow final : public Propagator {
public:
    InverseRow(Store& store, View x, Value place, std::shared_ptr<const Views> others)
        : x_(x), place_(place), others_(std::move(others)) {
        constexpr std::size_t longest_followed = 4096;
        words_ = others_->size() <= longest_followed ? static_cast<Index>(words_for(others_->size())) : 0;
        seen_ = store.add_cells(words_);
        for (Index word = 0; word < words_; ++word) {
            store.set_hint(seen_ + word, bits_between(0, std::ssize(*others_) - 1 - Value{64} * word));
        }
    }

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const View* others = others_->data();
        if (!x.keep({0, std::ssize(*others_) - 1})) {
            return Result::failed;
        }
        const std::uint64_t size = x.size();
        for (Index word = 0; word < words_; ++word) {
            const Word values = x.window(Value{64} * word);
            for (const std::size_t lost : EachBit(store.cell(seen_ + word) & ~values)) {
                if (!Domain(store, others[std::size_t{64} * word + lost]).remove(place_)) {
                    return Result::failed;
                }
            }
            store.set_cell(seen_ + word, values);
        }
        if (x.is_fixed() && !Domain(store, others[x.min()]).fix(place_)) {
            return Result::failed;
        }
        return x.size() == size ? Result::settled : Result::partial;  // it may be among the others
    }

    bool explain(Past& past) const override {
        const Range bounds = past.bounds(x_);
        if (bounds.min >= 0 && bounds.max < std::ssize(*others_) && bounds.min == bounds.max &&
            !past.contains((*others_)[bounds.min], place_)) {
            past.cite_bounds(x_);
            past.cite_without((*others_)[bounds.min], place_);
            return true;
        }
        for (Value value = 0; value < std::ssize(*others_); ++value) {
            if (const View other = (*others_)[value]; past.is_fixed_at(other, place_) && !past.contains(x_, value)) {
                past.cite_bounds(other);
                past.cite_without(x_, value);
                return true;
            }
        }
        return false;
    }

    void cite_unwatched(Past& past) const override {
        std::ranges::for_each(*others_, [&](View other) { past.cite_domain(other); });
    }

private:
    View x_;
    Value place_;
    std::shared_ptr<const Views> others_;
    Index words_;
    Index seen_;  ///< the cells with its values at the last run
};

/// No cycle leaves a place out. `all_different` is posted beside it.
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
        const std::span<Word> reached = past.scratch().array<Word>(0, words_for(size));
        const std::span<Value> members = past.scratch().array<Value>(1, size);
        for (Value start = supposed != next_.end() ? supposed - next_.begin() : 0; start < size; ++start) {
            std::ranges::fill(reached, 0);
            reached[start / 64] = bit(start % 64);
            members[0] = start;
            Value count = 1;
            for (Value at = 0; at < count && count < size; ++at) {
                for (std::size_t word = 0; word < reached.size(); ++word) {
                    const auto base = static_cast<Value>(64 * word);
                    const Word fresh =
                        past.window(next_[members[at]], base) & ~reached[word] & bits_between(0, size - 1 - base);
                    reached[word] |= fresh;
                    for (const std::size_t place : EachBit(fresh)) {
                        members[count++] = base + static_cast<Value>(place);
                    }
                }
            }
            if (count < size) {
                for (const Value member : members.first(count)) {
                    for (std::size_t word = 0; word < reached.size(); ++word) {
                        const auto base = static_cast<Value>(64 * word);
                        past.cite_without(next_[member], base, ~reached[word] & bits_between(0, size - 1 - base));
                    }
                }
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

}  // namespace

void post_inverse(Builder& builder, const Views& forward, const Views& backward) {
    for (const auto& [from, to] : {std::pair(&forward, &backward), std::pair(&backward, &forward)}) {
        const auto others = std::make_shared<const Views>(*to);
        for (std::size_t place = 0; place < from->size(); ++place) {
            const View x = (*from)[place];
            builder.add(InverseRow(builder.store(), x, static_cast<Value>(place), others), Cost::low,
                        {{x.variable, Event::any}});
        }
    }
    if (builder.strength == Strength::domains) {
        post_all_different(builder, forward);
    }
}

void post_circuit(Builder& builder, const Views& next) {
    for (Value place = 0; place < std::ssize(next); ++place) {
        post_member(builder, next[place], normalized({{0, place - 1}, {place + 1, std::ssize(next) - 1}}));
    }
    if (next.size() > 1) {
        post_all_different(builder, next);
        builder.add(NoShortCycle(next), Cost::high, watching(next, Event::fixed));
    }
}

}  // namespace backtrack::cp::detail
