// The remainder as sparse sets. Each item has an array of its options, with those that still fit at the front. One
// leaves by a swap with the last of them, and comes back when the size grows again.

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "backtrack/problems/detail/least_key.hpp"
#include "remainder.hpp"

namespace backtrack::exact_cover::detail {

namespace {

using problems::detail::LeastKey;

template <bool HasMultiplicities>
class SparseSets final : public Remainder {
public:
    explicit SparseSets(const Matrix& matrix)
        : Remainder(matrix),
          matrix_(matrix),
          entries_(matrix.option_count() == 0 ? nullptr : matrix.entries(0).data()),
          items_(matrix.item_count()),
          members_(matrix.entry_count()),
          places_(matrix.entry_count()),
          sizes_(matrix.item_count()) {
        for (const Entry& entry : std::span(entries_, matrix.entry_count())) {
            ++items_[entry.item].end;
        }
        for (int item = 0, first = 0; item < matrix.item_count(); ++item) {
            items_[item].first = first;
            first += std::exchange(items_[item].end, first);
            items_[item].closed = matrix.multiplicity(item).least > 0 ? 0 : 1;
        }
        for (int option = 0; option < matrix.option_count(); ++option) {
            for (const Entry& entry : matrix.entries(option)) {
                put({option, number_of(entry)}, items_[entry.item].end++);
            }
        }
        for (int item = 0; item < matrix.item_count(); ++item) {
            publish_size(item);
        }
    }

    void choose(int option, [[maybe_unused]] std::span<const int> passed) override {
        marks_.push_back(removed_.size());
        for (const Entry& entry : matrix_.entries(option)) {
            if constexpr (HasMultiplicities) {
                hold(entry.item);
            }
            if (!needs_more(entry.item)) {
                ++items_[entry.item].closed;
                sizes_.set(entry.item, LeastKey::greatest);
            }
        }
        if constexpr (HasMultiplicities) {
            remove(option);
            for (const int other : passed) {
                remove(other);
            }
        }
        for (const auto [item, color] : matrix_.entries(option)) {
            if (HasMultiplicities && demand(item).room > 0) {
                continue;
            }
            if (color != Entry::no_color && items_[item].closed > 2) {
                continue;  // an earlier option gave it this colour
            }
            for (int place = items_[item].end; place-- > items_[item].first;) {
                if (color == Entry::no_color || entries_[members_[place].entry].color != color) {
                    remove(members_[place].option);
                    if (dead_end_) {
                        return;
                    }
                }
            }
        }
    }

    void take_back(int option) override {
        for (; removed_.size() > marks_.back(); removed_.pop_back()) {
            for (const Entry& entry : matrix_.entries(removed_.back())) {
                ++items_[entry.item].end;
                publish_size(entry.item);
            }
        }
        marks_.pop_back();
        dead_end_ = false;
        for (const Entry& entry : matrix_.entries(option)) {
            items_[entry.item].closed -= needs_more(entry.item) ? 0 : 1;
            if constexpr (HasMultiplicities) {
                release(entry.item);
            }
            publish_size(entry.item);
        }
    }

    void branch(std::vector<int>& moves) override {
        if (dead_end_) {
            return;
        }
        const bool takes_any = HasMultiplicities && uncovered_count() == 0;
        const std::size_t scarcest = takes_any ? 0 : sizes_.find();
        const auto first = std::ssize(moves);
        for (const Item& item : std::span(items_).subspan(scarcest, takes_any ? items_.size() : 1)) {
            for (int place = item.first; place < item.end; ++place) {
                moves.push_back(members_[place].option);
            }
        }
        // The order within a set depends on what was searched before.
        std::sort(moves.begin() + first, moves.end());
        if constexpr (HasMultiplicities) {
            moves.erase(
                takes_any ? std::unique(moves.begin() + first, moves.end()) : moves.begin() + first + sizes_[scarcest],
                moves.end());
        }
    }

private:
    struct Item {
        int first = 0;  ///< of its set in `members_`
        int end = 0;
        int closed = 0;  ///< the chosen options that hold it and leave it covered, plus one if it needs none
    };

    struct Member {
        int option;
        int entry;
    };

    int number_of(const Entry& entry) const { return static_cast<int>(&entry - entries_); }

    void put(Member member, int place) {
        members_[place] = member;
        places_[member.entry] = place;
    }

    void publish_size(int item) {
        if (items_[item].closed == 0) {
            const int size = items_[item].end - items_[item].first;
            sizes_.set(item, HasMultiplicities ? std::max(size + 1 - demand(item).need, 0) : size);
        }
    }

    /// Whether an item that a chosen option holds needs still more.
    bool needs_more(int item) const { return HasMultiplicities && demand(item).need > 0; }

    void remove(int option) {
        removed_.push_back(option);
        for (const Entry& entry : matrix_.entries(option)) {
            const int last = --items_[entry.item].end;
            put(members_[last], places_[number_of(entry)]);
            put({option, number_of(entry)}, last);
            publish_size(entry.item);
            dead_end_ |= sizes_[entry.item] == 0;
        }
    }

    const Matrix& matrix_;
    const Entry* entries_;  ///< of all options, one after another
    std::vector<Item> items_;
    std::vector<Member> members_;
    std::vector<int> places_;  ///< of each entry in `members_`
    LeastKey sizes_;           ///< of the uncovered primary items: how many options can be the next
    std::vector<int> removed_;
    std::vector<std::size_t> marks_;  ///< the size of `removed_` before each choice
    bool dead_end_ = false;           ///< an uncovered item lost its last option, so the last choice was left half made
};

}  // namespace

std::unique_ptr<Remainder> make_sparse_sets(const Matrix& matrix) {
    if (matrix.has_multiplicities()) {
        return std::make_unique<SparseSets<true>>(matrix);
    }
    return std::make_unique<SparseSets<false>>(matrix);
}

}  // namespace backtrack::exact_cover::detail
