#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "backtrack/detail/layer_count/layer.hpp"
#include "backtrack/detail/layer_count/layer_watch.hpp"
#include "backtrack/key.hpp"

namespace backtrack::detail {

/// Builds a layer from the children of the last. Children with equal keys become one entry, and their paths add up.
template <class Key, class State>
class LayerMerger {
public:
    using Entry = typename Layer<Key, State>::Entry;

    struct Child {
        Entry entry;
        std::uint64_t hash;
        Origin origin;  ///< its parent is known by its place in its own `Layer`
    };

    std::size_t bytes() const { return slots_.size() * sizeof(std::uint32_t); }

    /// Before the first child of a layer that may be about as large as `expected`.
    void restart(std::size_t expected) {
        const std::size_t wanted = slots_for(expected);
        if (wanted > slots_.size() || 4 * wanted < slots_.size()) {
            allocate(wanted);
        } else {
            std::ranges::fill(slots_, 0);
        }
    }

    /// The entry that `child` would join, or null.
    [[gnu::cold]] const Entry* find(const Layer<Key, State>& layer, const Child& child) const {
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t place = child.hash >> 32 & mask; slots_[place] != 0; place = (place + 1) & mask) {
            if (const Entry& entry = layer.data()[(slots_[place] & mask) - 1]; entry.key == child.entry.key) {
                return &entry;
            }
        }
        return nullptr;
    }

    /// Moves from `children`, whose parents have `upper`. `first_parent` is null unless origins are kept, and then the
    /// place of those parents' `Layer` in their whole layer.
    [[gnu::noinline]] void merge(Layer<Key, State>& layer, std::span<Child> children, const UpperWords& upper,
                                 const std::uint32_t* first_parent, KeySample& sample) {
        const std::size_t most = layer.size + children.size();
        layer.reserve(most);
        if (slots_for(most) > 2 * slots_.size() || 5 * most > 3 * slots_.size()) {
            grow(layer, most);
        }
        layer.origins.resize(first_parent != nullptr ? most : 0);
        if (first_parent == nullptr && upper.is_empty() && slots_.size() <= cached_slots) {
            merge_all<false>(layer, children, upper, first_parent, sample);
        } else {
            merge_all<true>(layer, children, upper, first_parent, sample);
        }
        layer.origins.resize(first_parent != nullptr ? layer.size : 0);
    }

private:
    static constexpr std::size_t cached_slots = 1 << 18;

    /// A small index is kept nearly empty, since a collision is the only branch that cannot be foreseen.
    static std::size_t slots_for(std::size_t entries) {
        if (entries > std::size_t{1} << 30) {
            throw std::bad_alloc();
        }
        return std::bit_ceil(std::max(2 * entries, std::min(8 * entries + 16, cached_slots)));
    }

    void allocate(std::size_t size) {
        slots_ = ZeroedArray<std::uint32_t>(1);  // so that the two are never in memory together
        slots_ = ZeroedArray<std::uint32_t>(size);
    }

    [[gnu::noinline]] void grow(const Layer<Key, State>& layer, std::size_t entries) {
        allocate(slots_for(entries));
        const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
        for (std::uint32_t index = 0; index < layer.size; ++index) {
            const std::uint64_t hash = hash_key(layer.data()[index].key);
            std::size_t place = hash >> 32 & mask;
            while (slots_[place] != 0) {
                place = (place + 1) & mask;
            }
            slots_[place] = (static_cast<std::uint32_t>(hash) & ~mask) | (index + 1);
        }
    }

    /// Of the first three slots for `hash`, the first that has its tag, or else 0.
    static std::uint32_t likely_slot(std::uint64_t hash, const std::uint32_t* slots, std::uint32_t mask) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~mask;
        std::uint32_t likely = 0;
        for (int step = 2; step >= 0; --step) {
            const std::uint32_t slot = slots[((hash >> 32) + step) & mask];
            likely = (slot ^ tag) <= mask ? slot : likely;
        }
        return likely;
    }

    // Whether a child is new cannot be foreseen, so no branch depends on it: each is first put at the end with no
    // paths, and then added to the entry that its slot names, which for an empty slot is that one.
    template <bool IsGeneral>
    [[gnu::hot, gnu::flatten, gnu::noinline]] void merge_all(Layer<Key, State>& layer, std::span<Child> children,
                                                             const UpperWords& upper, const std::uint32_t* first_parent,
                                                             KeySample& sample) {
        constexpr std::size_t ahead = 24;
        Entry* const entries = layer.data();
        std::uint32_t* const slots = slots_.begin();
        const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
        const std::uint64_t sample_mask = sample.mask;
        std::uint64_t digest = 0;
        auto size = static_cast<std::uint32_t>(layer.size);
        for (std::size_t index = 0; index < children.size(); ++index) {
            if constexpr (IsGeneral) {
                const std::size_t last = children.size() - 1;
                __builtin_prefetch(slots + (children[std::min(index + 2 * ahead, last)].hash >> 32 & mask), 1);
                const std::uint32_t soon =
                    likely_slot(children[std::min(index + ahead, last)].hash, slots, mask) & mask;
                __builtin_prefetch(entries + (soon - (soon != 0 ? 1 : 0)), 1);
            }
            Child& child = children[index];
            const std::uint64_t hash = child.hash;
            const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~mask;
            Entry* const fresh =
                ::new (entries + size) Entry{std::move(child.entry.key), std::move(child.entry.state), {}};
            std::size_t place = hash >> 32 & mask;
            std::uint32_t slot = 0;
            for (;; place = (place + 1) & mask) {
                slot = slots[place];
                slot |= -static_cast<std::uint32_t>(slot == 0) & (tag | (size + 1));
                if ((slot & ~mask) == tag && entries[(slot & mask) - 1].key == fresh->key) [[likely]] {
                    break;
                }
            }
            slots[place] = slot;
            const std::uint32_t target = (slot & mask) - 1;
            const std::uint32_t is_new = target == size ? 1 : 0;
            if (const bool carry = entries[target].paths.add(child.entry.paths);
                carry || (IsGeneral && !upper.is_empty())) [[unlikely]] {
                layer.upper.add(target, upper.of(child.origin.parent), carry);
            }
            if (IsGeneral && first_parent != nullptr) {
                layer.origins[size] = {*first_parent + child.origin.parent, child.origin.rank};
            }
            if (is_new == 0) {
                std::destroy_at(fresh);
            }
            digest += hash & -std::uint64_t{is_new};
            if (((hash & sample_mask) | (is_new ^ 1)) == 0) [[unlikely]] {
                sample.hashes.push_back(hash);
            }
            layer.size = size += is_new;
        }
        sample.digest += digest;
    }

    /// 0, or one more than an entry's place, under some bits of its hash.
    ZeroedArray<std::uint32_t> slots_{16};
};

}  // namespace backtrack::detail
