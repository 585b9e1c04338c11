#pragma once

// The propagators that wait to run. Each is a bit in a word, so one change to a variable wakes many at once. Words wait
// their turn first in, first out, in one queue for each cost.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "words.hpp"

namespace backtrack::cp::detail {

/// A propagator runs only while none of a lower cost waits.
enum class Cost : std::uint32_t { low, medium, high };

inline constexpr std::size_t cost_count = 3;

/// A word's last bit says that it is in its queue.
inline constexpr std::size_t propagators_per_word = 63;

/// Some propagators of one word.
struct Wake {
    Word propagators;
    std::uint32_t word;
    Cost cost;
};

class Agenda {
public:
    Agenda() = default;

    explicit Agenda(std::size_t words)
        : pending_(std::max<std::size_t>(words, 1)),
          capacity_(std::bit_ceil(static_cast<std::uint32_t>(words) + 1)),
          ring_(capacity_ * cost_count) {}

    /// None may wait in `other`.
    Agenda(const Agenda& other, std::pmr::memory_resource* memory)
        : pending_(other.pending_.size(), memory), capacity_(other.capacity_), ring_(other.ring_.size(), memory) {}

    std::size_t bytes() const { return pending_.size() * sizeof(Word) + ring_.size() * sizeof(std::uint32_t); }

    /// It has no branch, since whether a propagator waits already cannot be predicted.
    void add(std::uint32_t word, Cost cost, Word propagators) {
        const auto rank = static_cast<std::uint32_t>(cost);
        Queue& queue = queues_[rank];
        const Word before = pending_[word];
        const Word has_news = (propagators & ~before) != 0 ? 1 : 0;
        pending_[word] = before | propagators | has_news << 63;
        ring_[rank * capacity_ + (queue.tail & (capacity_ - 1))] = word;
        queue.tail += static_cast<std::uint32_t>(has_news & ~before >> 63);
    }

    /// Finds the next propagator. It counts as waiting until `remove`, so its own changes do not wake it.
    bool next(Wake& found) {
        for (std::uint32_t rank = 0; rank < cost_count; ++rank) {
            Queue& queue = queues_[rank];
            while (queue.turn == 0 && queue.head != queue.tail) {
                queue.word = ring_[rank * capacity_ + (queue.head++ & (capacity_ - 1))];
                queue.turn = pending_[queue.word] &= ~bit(63);
            }
            if (queue.turn != 0) {
                found = {queue.turn & -queue.turn, queue.word, static_cast<Cost>(rank)};
                queue.turn ^= found.propagators;
                return true;
            }
        }
        return false;
    }

    void remove(const Wake& done) { pending_[done.word] &= ~done.propagators; }

    void clear() {
        for (std::uint32_t rank = 0; rank < cost_count; ++rank) {
            Queue& queue = queues_[rank];
            pending_[queue.word] = queue.turn = 0;
            while (queue.head != queue.tail) {
                pending_[ring_[rank * capacity_ + (queue.head++ & (capacity_ - 1))]] = 0;
            }
        }
    }

private:
    struct Queue {
        Word turn = 0;  ///< those of `word` that are still to run before the next word is taken
        std::uint32_t word = 0;
        std::uint32_t head = 0;
        std::uint32_t tail = 0;
    };

    std::pmr::vector<Word> pending_;
    std::uint32_t capacity_ = 0;
    std::pmr::vector<std::uint32_t> ring_;
    std::array<Queue, cost_count> queues_{};
};

}  // namespace backtrack::cp::detail
