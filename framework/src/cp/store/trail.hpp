#pragma once

// The record from which a store takes its changes back.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::cp::detail {

/// A stack that always has a slot above its top, so that an entry can be written before it is known to be needed.
///
/// A path through a permutation of n variables makes n * n / 2 changes, most of which are like the one before. So the
/// bottom of a very long trail is packed, as the differences from a forecast. An entry must have no padding.
template <class Entry>
class Trail {
public:
    std::pmr::vector<Entry> entries = std::pmr::vector<Entry>(1);  ///< those that are not packed
    std::uint32_t size = 0;                                        ///< of those

    Trail() = default;
    Trail(const Trail& other, std::pmr::memory_resource* memory)
        : entries(other.entries.begin(), other.entries.begin() + other.size + 1, memory),
          size(other.size),
          blocks_(other.blocks_),
          packed_(other.packed_) {}

    std::size_t height() const { return packed_ + size; }

    void make_room(std::size_t more) {
        if (size + more >= entries.size()) [[unlikely]] {
            grow(more);
        }
    }

    /// Calls `restore` with each entry that it takes off.
    [[gnu::always_inline]] void pop_to(std::size_t wanted, const auto& restore) {
        for (;;) {
            const auto end = static_cast<std::uint32_t>(std::max(wanted, packed_) - packed_);
            for (std::uint32_t at = size; at-- != end;) {
                restore(entries[at]);
            }
            size = end;
            if (wanted >= packed_) [[likely]] {
                return;
            }
            unpack_block();
        }
    }

    void clear() {
        blocks_.clear();
        packed_ = size = 0;
    }

private:
    using Parts = std::array<std::uint32_t, sizeof(Entry) / sizeof(std::uint32_t)>;

    /// For each entry, a byte with a bit for each part that differs from its forecast, and then those differences. If
    /// that byte is 0, the next says how many more entries are as forecast. A number is groups of 7 bits, with the sign
    /// lowest.
    using Block = std::vector<std::uint8_t>;
    static_assert(std::tuple_size_v<Parts> <= 8 && std::has_unique_object_representations_v<Entry>);

    static constexpr std::uint32_t block_size = 1 << 18;  // entries
    static constexpr std::uint32_t more_follow = 0x80;

    /// It goes on with every second entry, since a propagator may change two things in turn.
    class Forecast {
    public:
        Parts next() const {
            Parts parts;
            for (std::size_t at = 0; at < parts.size(); ++at) {
                parts[at] = 2 * last_[(count_ + 2) % 4][at] - last_[count_ % 4][at];
            }
            return parts;
        }
        void note(const Parts& parts) { last_[count_++ % 4] = parts; }

    private:
        std::array<Parts, 4> last_{};
        std::size_t count_ = 0;
    };

    /// At least a block stays as it is, so that packing and unpacking cannot alternate.
    [[gnu::noinline]] void grow(std::size_t more) {
        std::uint32_t done = 0;
        for (; size - done >= 2 * block_size; done += block_size) {
            blocks_.push_back(std::make_shared<const Block>(packed(std::span(entries).subspan(done, block_size))));
        }
        if (done != 0) {
            std::copy(entries.begin() + done, entries.begin() + size, entries.begin());
            size -= done;
            packed_ += done;
        }
        constexpr std::size_t least_growth = 64;
        entries.resize(std::max(entries.size(), size + std::min<std::size_t>(size, block_size) + more + least_growth));
    }

    static Block packed(std::span<const Entry> some) {
        Block bytes;
        Forecast forecast;
        bool is_in_run = false;
        for (const Entry& entry : some) {
            const auto parts = std::bit_cast<Parts>(entry);
            const Parts expected = forecast.next();
            forecast.note(parts);
            if (std::exchange(is_in_run, parts == expected) && is_in_run && bytes.back() != UINT8_MAX) {
                ++bytes.back();
                continue;
            }
            const std::size_t first = bytes.size();
            bytes.resize(first + (is_in_run ? 2 : 1));
            for (std::size_t at = 0; at < parts.size(); ++at) {
                if (const std::uint32_t difference = parts[at] - expected[at]; difference != 0) {
                    bytes[first] |= static_cast<std::uint8_t>(1U << at);
                    std::uint32_t rest = difference << 1 ^ -(difference >> 31);
                    for (; rest >= more_follow; rest /= more_follow) {
                        bytes.push_back(static_cast<std::uint8_t>(rest | more_follow));
                    }
                    bytes.push_back(static_cast<std::uint8_t>(rest));
                }
            }
        }
        bytes.shrink_to_fit();
        return bytes;
    }

    /// No other entry may be left.
    [[gnu::noinline]] void unpack_block() {
        entries.resize(std::max<std::size_t>(entries.size(), block_size + 1));
        const std::uint8_t* byte = blocks_.back()->data();
        Forecast forecast;
        std::uint32_t left_of_run = 0;
        for (Entry& entry : std::span(entries).first(block_size)) {
            const std::uint32_t differing = left_of_run != 0 ? 0 : *byte++;
            left_of_run = left_of_run != 0 ? left_of_run - 1 : differing == 0 ? *byte++ : 0;
            Parts parts = forecast.next();
            for (std::size_t at = 0; at < parts.size(); ++at) {
                std::uint32_t code = 0;
                for (std::uint32_t weight = 1, goes_on = differing >> at & 1; goes_on != 0; weight *= more_follow) {
                    code += *byte % more_follow * weight;
                    goes_on = *byte++ & more_follow;
                }
                parts[at] += code >> 1 ^ -(code & 1);
            }
            entry = std::bit_cast<Entry>(parts);
            forecast.note(parts);
        }
        blocks_.pop_back();
        packed_ -= block_size;
        size = block_size;
    }

    std::vector<std::shared_ptr<const Block>> blocks_;  ///< copies of a trail share them
    std::size_t packed_ = 0;                            ///< how many entries they hold
};

}  // namespace backtrack::cp::detail
