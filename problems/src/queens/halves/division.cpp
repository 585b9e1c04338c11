#include "division.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "backtrack/bits.hpp"
#include "disjoint_pairs.hpp"
#include "half_boards.hpp"

namespace backtrack::queens::detail {

namespace {

/// A half as if it were the top one.
HalfBoard half_of(const Division& division, bool is_top) {
    HalfBoard half{.columns = is_top ? division.top : division.bottom, .special_column = division.n / 2};
    const int rows = static_cast<int>(division.band.size());
    for (int row = 0; row < rows; ++row) {
        half.attacked = half.attacked | Diagonals::of(division.band[row], is_top ? -1 - row : row - rows);
    }
    half.banned_heights = (half.columns >> half.special_column & 1U) != 0 ? division.banned_in_middle_column : 0;
    return half;
}

/// Gives the diagonals that run right from `one`, which are those that run left from `other`, their bits in the keys,
/// from `to` on. Those at either end that only one of the halves can reach get none. Returns how many bits they take.
int link(HalfBoard& one, HalfBoard& other, int band_rows, int to) {
    const int across = band_rows + quarter_rows;
    std::uint64_t from_one = 0;
    std::uint64_t from_other = 0;
    for (int height = 0; height < std::popcount(one.columns); ++height) {
        from_one |= std::uint64_t{one.columns} << height;
        from_other |= other.columns >> (band_rows + 1 + height);
    }
    const auto shared = static_cast<std::uint32_t>(from_one & from_other);
    if (shared == 0) {
        return 0;
    }
    const int first = std::countr_zero(shared);
    one.right = {first, shared >> first, to};
    other.left = {first + across, shared >> first, to};
    return static_cast<int>(std::bit_width(shared >> first));
}

template <class Key>
std::uint64_t join(const Quarters& quarters, const HalfBoard& top, const HalfBoard& bottom, int bits,
                   std::size_t keys_at_once) {
    constexpr std::size_t room = most_keys + vector_slack;
    // Not cleared, so that only the pages in use take memory.
    thread_local const auto memory =
        std::make_unique_for_overwrite<Key[]>(4 * room + vector_slack);  // NOLINT(*-avoid-c-arrays)
    void* start = memory.get();
    std::size_t bytes = (4 * room + vector_slack) * sizeof(Key);
    auto* const aligned = static_cast<Key*>(std::align(64, 4 * room * sizeof(Key), start, bytes));
    const auto list = [&](std::size_t index) { return std::span(aligned + index * room, keys_at_once); };

    std::uint64_t boards = 0;
    list_half_boards<Key>(quarters, top, list(0), [&](std::span<Key> tops) {
        list_half_boards<Key>(quarters, bottom, list(1), [&](std::span<Key> bottoms) {
            boards += count_disjoint_pairs(tops, bottoms, bits, {aligned + 2 * room, 2 * keys_at_once});
        });
    });
    return boards;
}

}  // namespace

std::uint64_t count_boards(const Quarters& quarters, const Division& division, std::size_t keys_at_once) {
    if (division.top == 0) {
        return 1;
    }
    HalfBoard top = half_of(division, true);
    HalfBoard bottom = half_of(division, false);
    const auto band_rows = static_cast<int>(division.band.size());
    int bits = link(top, bottom, band_rows, 0);
    bits += link(bottom, top, band_rows, bits);
    // The half with fewer boards goes first: if it has none, the other is not listed.
    if (bottom.banned_heights != 0) {
        std::swap(top, bottom);
    }
    keys_at_once = std::clamp(keys_at_once, keys_per_step + vector_slack, most_keys);
    return bits <= 32 ? join<std::uint32_t>(quarters, top, bottom, bits, keys_at_once)
                      : join<std::uint64_t>(quarters, top, bottom, bits, keys_at_once);
}

}  // namespace backtrack::queens::detail
