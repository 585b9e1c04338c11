#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "backtrack/detail/frontier/block_array.hpp"
#include "backtrack/detail/frontier/trail.hpp"
#include "backtrack/detail/self_checks/cut_samples.hpp"
#include "backtrack/detail/tables/memory.hpp"

namespace backtrack::detail {

template <class State, class Priority>
struct FrontierNode {
    static constexpr std::uint32_t dominated = UINT32_MAX;

    State state;
    Priority priority;
    Origin origin;
    /// One more than the index of another node with the same key, 0 if there is none, or `dominated`.
    std::uint32_t next = 0;

    bool is_dominated() const { return next == dominated; }
};

/// Nodes of a frontier in the order that they came, with an index by key. Unlike a table it loses nothing. One thread
/// at a time may change it.
template <class Node>
class alignas(128) NodeStore {
public:
    std::size_t size() const { return nodes_.size(); }
    Node& operator[](std::size_t index) { return nodes_[index]; }

    std::size_t entries() const { return nodes_.size() + older_.size(); }
    std::size_t bytes() const {
        return nodes_.bytes() + older_.bytes() + heap_ + older_heap_ + slots_.size() * sizeof(Slot);
    }
    std::uint64_t take_hits() { return std::exchange(hits_, 0); }

    /// Starts afresh. The nodes so far stay where they are until the next call.
    [[gnu::noinline]] void restart() {
        std::swap(nodes_, older_);
        nodes_.truncate(0);
        older_heap_ = std::exchange(heap_, 0);
        const std::size_t wanted = std::max(std::bit_ceil(2 * std::exchange(keys_, 0)), least_slots);
        if (8 * wanted < slots_.size()) {
            slots_ = ZeroedArray<Slot>(wanted);
        } else {
            std::ranges::fill(slots_, Slot{});
        }
    }

    // Well before a node with this hash is added, call `prefetch_slot`, and a little later `prefetch_node`.
    void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash >> 32 & (slots_.size() - 1)]); }
    void prefetch_node(std::uint64_t hash) const {
        if (const std::uint32_t first = slots_[hash >> 32 & (slots_.size() - 1)].first; nodes_.size() != 0) {
            __builtin_prefetch(&nodes_[std::max(first, 1U) - 1]);
        }
    }

    /// For a search with no key. Returns one more than its index.
    std::uint32_t add(Node&& node) {
        if (nodes_.size() + 1 == Node::dominated) [[unlikely]] {
            throw std::bad_alloc();
        }
        heap_ += heap_bytes(nodes_.push_back(std::move(node)).state);
        return static_cast<std::uint32_t>(nodes_.size());
    }

    /// Adds `node` unless one with its key dominates it, and marks those that it dominates. False if it is dominated.
    template <class HasKey, class Dominates>
    bool add(Node&& node, std::uint64_t hash, const HasKey& has_its_key, const Dominates& dominates) {
        const auto tag = static_cast<std::uint32_t>(hash >> 32);
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = tag & mask;
        while (slots_[place].first != 0 &&
               (slots_[place].tag != tag || !has_its_key(nodes_[slots_[place].first - 1]))) {
            place = (place + 1) & mask;
        }
        Slot& slot = slots_[place];
        for (std::uint32_t other = slot.first; other != 0; other = nodes_[other - 1].next) {
            if (dominates(nodes_[other - 1], node)) {
                ++hits_;
                return false;
            }
        }
        const bool is_new_key = slot.first == 0;
        for (std::uint32_t* link = &slot.first; *link != 0;) {
            if (Node& other = nodes_[*link - 1]; dominates(node, other)) {
                *link = std::exchange(other.next, Node::dominated);
                ++hits_;
            } else {
                link = &other.next;
            }
        }
        node.next = slot.first;
        slot = {tag, add(std::move(node))};
        if (is_new_key && 2 * ++keys_ > slots_.size()) [[unlikely]] {
            grow();
        }
        return true;
    }

    SampleSchedule cut_samples = schedule_for_cuts();  ///< for the thread that adds

private:
    static constexpr std::size_t least_slots = 16;

    struct Slot {
        std::uint32_t tag = 0;    ///< the high half of the hash
        std::uint32_t first = 0;  ///< as `FrontierNode::next`
    };

    [[gnu::noinline]] void grow() {
        // While it is small, time matters more than memory.
        ZeroedArray<Slot> larger(slots_.size() * (slots_.size() <= 65536 ? 8 : 2));
        const std::size_t mask = larger.size() - 1;
        for (const Slot slot : slots_) {
            if (slot.first != 0) {
                std::size_t place = slot.tag & mask;
                while (larger[place].first != 0) {
                    place = (place + 1) & mask;
                }
                larger[place] = slot;
            }
        }
        slots_ = std::move(larger);
    }

    BlockArray<Node> nodes_;
    BlockArray<Node> older_;
    ZeroedArray<Slot> slots_{least_slots};
    std::size_t keys_ = 0;
    std::size_t heap_ = 0;  ///< the bytes that the states own
    std::size_t older_heap_ = 0;
    std::uint64_t hits_ = 0;
};

}  // namespace backtrack::detail
