// The longer list is cut into blocks with a key for each bit of a vector. For each group of about six bits, a table
// says which of a block's keys avoid any given choice of them. A probe, which is a key of the shorter list, then meets
// the whole block in one load for each group. Before that, both lists are split by their busiest bits, so that a
// probe is spared the blocks in which every key has one of its bits.

#include "disjoint_pairs.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "quarters.hpp"
#include "targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "disjoint_pairs.cpp"
#include <hwy/foreach_target.h>

#include "packing.inc"

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {
namespace {

/// Counts the bits of many vectors with carry-save adders, which leave one vector in eight to be counted.
template <class D>
class BitCounter {
public:
    using Vector = hn::Vec<D>;

    static constexpr std::size_t batch = 8;

    // An implicit constructor would be compiled for the baseline instruction set.
    explicit BitCounter(D d)
        : ones_(hn::Zero(d)), twos_(ones_), fours_(ones_), singles_(hn::Zero(Wide())), eights_(singles_) {}

    /// Adds `vector(0)` to `vector(batch - 1)`.
    template <class Source>
    HWY_INLINE void add_batch(const Source& vector) {
        const auto fours = [&](std::size_t first) HWY_ATTR {
            const Vector carry = add(ones_, vector(first), vector(first + 1));
            return add(twos_, carry, add(ones_, vector(first + 2), vector(first + 3)));
        };
        const Vector carry = fours(0);
        eights_ = hn::Add(eights_, count(add(fours_, carry, fours(4))));
    }

    HWY_INLINE void add_one(Vector bits) { singles_ = hn::Add(singles_, count(bits)); }

    HWY_INLINE std::uint64_t total() const {
        Sums sums = hn::Add(hn::Add(eights_, eights_), count(fours_));
        sums = hn::Add(hn::Add(sums, sums), count(twos_));
        sums = hn::Add(hn::Add(sums, sums), hn::Add(count(ones_), singles_));
        return hn::GetLane(hn::SumOfLanes(Wide(), sums));
    }

private:
    using Wide = hn::ScalableTag<std::uint64_t>;
    using Sums = hn::Vec<Wide>;

    static HWY_INLINE Vector add(Vector& sum, Vector one, Vector other) {
        const Vector either = hn::Xor(one, other);
        const Vector carry = hn::OrAnd(hn::And(one, other), either, sum);
        sum = hn::Xor(sum, either);
        return carry;
    }

    static HWY_INLINE Sums count(Vector bits) {
#if HWY_TARGET == HWY_SCALAR
        return hn::Set(Wide(), hwy::PopCount(hn::GetLane(bits)));
#else
        return hn::PopulationCount(hn::BitCast(Wide(), bits));
#endif
    }

    Vector ones_, twos_, fours_;
    Sums singles_, eights_;
};

/// The tables of one block, for keys of `Bits` bits in `Groups` groups.
template <class Key, int Bits, int Groups>
class Block {
public:
    using D = hn::ScalableTag<Key>;
    using Vector = hn::Vec<D>;

    static constexpr std::size_t width = hn::MaxLanes(D());
    static constexpr std::size_t key_bits = 8 * sizeof(Key);
    static constexpr std::size_t capacity = width * key_bits;

    // Implicit constructors, std::array's too, are compiled for the baseline, which cannot make NEON's vectors.
    Block() {}  // NOLINT(modernize-use-equals-default)

    HWY_NOINLINE void load(std::span<const Key> keys) {
        const D d;
        Vector planes[key_bits];
        Vector present = hn::Zero(d);
        for (std::size_t row = 0; row < key_bits; ++row) {
            const std::size_t at = std::min(row * width, keys.size());
            const Vector here = hn::VecFromMask(d, hn::FirstN(d, std::min(keys.size() - at, width)));
            planes[row] = hn::LoadU(d, keys.data() + at);
            present = hn::OrAnd(present, here, hn::Set(d, Key{1} << row));
        }
        transpose<key_bits / 2>(planes);
        for (int group = 0; group < Groups; ++group) {
            Vector* const table = &tables_[start(group)];
            table[0] = present;
            for (int bit = 0; bit < bits_in(group); ++bit) {
                const Vector plane = planes[first_bit(group) + bit];
                for (std::size_t lower = 0; lower < std::size_t{1} << bit; ++lower) {
                    table[(std::size_t{1} << bit) + lower] = hn::AndNot(plane, table[lower]);
                }
            }
        }
    }

    HWY_NOINLINE std::uint64_t count_disjoint(std::span<const Key> probes) const {
        BitCounter counter(D{});
        const Key* probe = probes.data();
        for (std::size_t batches = probes.size() / counter.batch; batches != 0; --batches, probe += counter.batch) {
            counter.add_batch([&](std::size_t index) HWY_ATTR { return avoiding(probe[index]); });
        }
        for (; probe != probes.data() + probes.size(); ++probe) {
            counter.add_one(avoiding(*probe));
        }
        return counter.total();
    }

private:
    static constexpr int first_bit(int group) { return Bits * group / Groups; }
    static constexpr int bits_in(int group) { return first_bit(group + 1) - first_bit(group); }

    static constexpr std::size_t start(int group) {
        std::size_t entries = 0;
        for (int earlier = 0; earlier < group; ++earlier) {
            entries += std::size_t{1} << bits_in(earlier);
        }
        return entries;
    }

    /// Each lane is a square matrix of bits, whose rows are the vectors.
    template <std::size_t Distance>
    static HWY_INLINE void transpose(Vector (&rows)[key_bits]) {
        const Vector low = hn::Set(D(), static_cast<Key>(~Key{0} / ((Key{1} << Distance) + 1)));
        for (std::size_t pair = 0; pair < key_bits / 2; ++pair) {
            Vector& upper = rows[pair + pair / Distance * Distance];
            Vector& lower = (&upper)[Distance];
            const Vector swapped = hn::And(hn::Xor(hn::ShiftRight<Distance>(upper), lower), low);
            upper = hn::Xor(upper, hn::ShiftLeft<Distance>(swapped));
            lower = hn::Xor(lower, swapped);
        }
        if constexpr (Distance > 1) {
            transpose<Distance / 2>(rows);
        }
    }

    template <int Group>
    HWY_INLINE Vector look_up(std::uint64_t probe) const {
        // A rotation and a mask make the offset in bytes. Compilers take a shift more for an index.
        constexpr std::uint64_t mask = ((std::uint64_t{1} << bits_in(Group)) - 1) * sizeof(Vector);
        const std::uint64_t offset = std::rotr(probe, first_bit(Group) - std::countr_zero(sizeof(Vector))) & mask;
        return *reinterpret_cast<const Vector*>(reinterpret_cast<const char*>(&tables_[start(Group)]) + offset);
    }

    template <int Group = 0>
    HWY_INLINE Vector avoiding(std::uint64_t probe) const {
        if constexpr (Group + 1 == Groups) {
            return look_up<Group>(probe);
        } else {
            return hn::And(look_up<Group>(probe), avoiding<Group + 1>(probe));
        }
    }

    Vector tables_[start(Groups)];
};

template <class Key, int Bits, int Groups>
class Join {
public:
    Join() {}  // NOLINT(modernize-use-equals-default): that would clear the tables

    std::uint64_t run(std::span<const Key> probes, std::span<Key> keys, std::span<Key> scratch) {
        if (keys.size() > Tables::capacity) {
            rank_bits(probes, keys);
        }
        return split(probes, keys, 0, scratch);
    }

private:
    using Tables = Block<Key, Bits, Groups>;
    using D = typename Tables::D;

    static constexpr std::size_t width = Tables::width;
    static constexpr std::size_t sample_size = 128;

    static std::size_t blocks(std::size_t keys) { return (keys + Tables::capacity - 1) / Tables::capacity; }

    /// Busiest first: by the share of pairs in which both have the bit.
    void rank_bits(std::span<const Key> probes, std::span<const Key> keys) {
        std::array<std::uint32_t, Bits> ranks;
        ranks.fill(1);
        for (const std::span<const Key> list : {probes, keys}) {
            alignas(64) std::array<Key, sample_size> sample;
            for (std::size_t index = 0; index < sample_size; ++index) {
                sample[index] = list[index * list.size() / sample_size];
            }
            for (int bit = 0; bit < Bits; ++bit) {
                std::size_t users = 0;
                for (std::size_t at = 0; at < sample_size; at += width) {
                    users += hn::CountTrue(D(), hn::TestBit(hn::Load(D(), &sample[at]), hn::Set(D(), Key{1} << bit)));
                }
                ranks[bit] *= static_cast<std::uint32_t>(users);
            }
        }
        for (int bit = 0; bit < Bits; ++bit) {
            ranks[bit] = ranks[bit] << 8 | bit;
        }
        for (const std::uint32_t rank : ranks) {
            busiest_[std::ranges::count_if(ranks, [rank](std::uint32_t other) { return other > rank; })] = rank & 0xFF;
        }
    }

    /// Moves the keys that have the bit to the front. Returns how many they are.
    static std::size_t partition(std::span<Key> keys, int bit, Key* const scratch) {
        const D d;
        const auto mask = hn::Set(d, Key{1} << bit);
        Key* front = keys.data();
        Key* back = scratch;
        // The last store may reach past the keys.
        Key* const end = keys.data() + keys.size();
        const auto beyond = hn::LoadU(d, end);
        auto next = hn::LoadU(d, keys.data());
        for (std::size_t at = 0; at < keys.size(); at += width) {
            const auto some = std::exchange(next, hn::LoadU(d, keys.data() + at + width));
            const auto has = hn::TestBit(some, mask);
            const std::size_t here = std::min(width, keys.size() - at);
            const std::size_t moved = store_chosen(some, hn::And(has, hn::FirstN(d, here)), d, front);
            hn::StoreU(pack(d, some, hn::Not(has)), d, back);
            front += moved;
            back += here - moved;
        }
        std::copy(scratch, back, front);
        hn::StoreU(beyond, d, end);
        return static_cast<std::size_t>(front - keys.data());
    }

    /// Copies the probes that lack the bit.
    static std::span<const Key> without(std::span<const Key> probes, int bit, Key* const to) {
        const D d;
        const auto mask = hn::Set(d, Key{1} << bit);
        std::size_t size = 0;
        auto next = hn::LoadU(d, probes.data());
        for (std::size_t at = 0; at < probes.size(); at += width) {
            const auto some = std::exchange(next, hn::LoadU(d, probes.data() + at + width));
            const auto here = hn::FirstN(d, std::min(width, probes.size() - at));
            size += store_chosen(some, hn::AndNot(hn::TestBit(some, mask), here), d, to + size);
        }
        return {to, size};
    }

    // NOLINTNEXTLINE(misc-no-recursion): no deeper than a key has bits
    std::uint64_t split(std::span<const Key> probes, std::span<Key> keys, int rank, std::span<Key> scratch) {
        std::uint64_t pairs = 0;
        const bool has_room = std::max(probes.size(), keys.size()) + vector_slack <= scratch.size();
        for (; rank < Bits && keys.size() > Tables::capacity && !probes.empty() && has_room; ++rank) {
            const int bit = static_cast<int>(busiest_[rank]);
            std::size_t users = partition(keys, bit, scratch.data());
            if (blocks(users) + blocks(keys.size() - users) > blocks(keys.size())) {
                users -= users % Tables::capacity;
            }
            if (users != 0) {
                const std::span<const Key> spared = without(probes, bit, scratch.data());
                pairs += split(spared, keys.first(users), rank + 1,
                               scratch.subspan((spared.size() + width - 1) / width * width));
                keys = keys.subspan(users);
            }
        }
        for (; !keys.empty() && !probes.empty(); keys = keys.subspan(std::min(keys.size(), Tables::capacity))) {
            tables_.load(keys.first(std::min(keys.size(), Tables::capacity)));
            pairs += tables_.count_disjoint(probes);
        }
        return pairs;
    }

    Tables tables_;
    std::array<std::uint32_t, Bits> busiest_{};
};

}  // namespace

std::uint64_t join_narrow(std::span<std::uint32_t> probes, std::span<std::uint32_t> keys, int bits,
                          std::span<std::uint32_t> scratch) {
    return bits <= 30 ? Join<std::uint32_t, 30, 5>().run(probes, keys, scratch)
                      : Join<std::uint32_t, 32, 5>().run(probes, keys, scratch);
}

std::uint64_t join_wide(std::span<std::uint64_t> probes, std::span<std::uint64_t> keys, int bits,
                        std::span<std::uint64_t> scratch) {
    return bits <= 36   ? Join<std::uint64_t, 36, 6>().run(probes, keys, scratch)
           : bits <= 42 ? Join<std::uint64_t, 42, 7>().run(probes, keys, scratch)
                        : Join<std::uint64_t, max_key_bits, 8>().run(probes, keys, scratch);
}

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::queens::detail {

HWY_EXPORT(join_narrow);
HWY_EXPORT(join_wide);

std::uint64_t count_disjoint_pairs(std::span<std::uint32_t> some, std::span<std::uint32_t> others, int bits,
                                   std::span<std::uint32_t> scratch) {
    const auto [probes, keys] = std::ranges::minmax({some, others}, {}, std::ranges::size);
    return HWY_DYNAMIC_DISPATCH(join_narrow)(probes, keys, bits, scratch);
}

std::uint64_t count_disjoint_pairs(std::span<std::uint64_t> some, std::span<std::uint64_t> others, int bits,
                                   std::span<std::uint64_t> scratch) {
    const auto [probes, keys] = std::ranges::minmax({some, others}, {}, std::ranges::size);
    return HWY_DYNAMIC_DISPATCH(join_wide)(probes, keys, bits, scratch);
}

}  // namespace backtrack::queens::detail
#endif
