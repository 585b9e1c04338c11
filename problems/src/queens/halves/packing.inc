// Included once for each instruction set.

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector that starts with the chosen lanes.
template <class D>
HWY_INLINE hn::Vec<D> pack([[maybe_unused]] D d, hn::Vec<D> lanes, hn::Mask<D> chosen) {
#if HWY_TARGET & BACKTRACK_AVX512_TARGETS
    // The form that zeroes the other lanes, which Highway uses, waits for its target register on AMD's CPUs.
    if constexpr (sizeof(hn::TFromD<D>) == sizeof(std::uint32_t)) {
        return {_mm512_mask_compress_epi32(lanes.raw, chosen.raw, lanes.raw)};
    } else {
        return {_mm512_mask_compress_epi64(lanes.raw, chosen.raw, lanes.raw)};
    }
#elif HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    return hn::Compress(lanes, chosen);
#else
    // Under g++, Highway 1.0's Compress copies its table to the stack at each call.
    const hn::Repartition<std::uint32_t, D> words;
    constexpr std::size_t width = hn::MaxLanes(decltype(words)());
    static_assert(width <= 8, "the table is indexed by one byte of the mask");
    static constexpr auto orders = [] {
        std::array<std::array<std::int32_t, width>, std::size_t{1} << width> all{};
        for (std::size_t bits = all.size() - 1; bits != 0; --bits) {
            for (std::size_t rest = bits, place = 0; rest != 0; rest &= rest - 1) {
                all[bits][place++] = __builtin_ctzll(rest);
            }
        }
        return all;
    }();
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(words, hn::MaskFromVec(hn::BitCast(words, hn::VecFromMask(d, chosen))), bits.data());
    const auto order = hn::SetTableIndices(words, orders[bits[0]].data());
    return hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(words, lanes), order));
#endif
}

/// Stores a whole vector that starts with the chosen lanes, and returns how many they are.
template <class D>
HWY_INLINE std::size_t store_chosen(hn::Vec<D> lanes, hn::Mask<D> chosen, D d, hn::TFromD<D>* to) {
    hn::StoreU(pack(d, lanes, chosen), d, to);
    return hn::CountTrue(d, chosen);
}

/// The same where few are chosen. The widest stores are slow when they are not aligned.
template <class D>
HWY_INLINE std::size_t store_few(hn::Vec<D> lanes, hn::Mask<D> chosen, D d, hn::TFromD<D>* to) {
#if HWY_TARGET & BACKTRACK_AVX512_TARGETS
    const hn::Half<D> half;
    const auto packed = pack(d, lanes, chosen);
    const std::size_t count = hn::CountTrue(d, chosen);
    hn::StoreU(hn::LowerHalf(half, packed), half, to);
    if (HWY_UNLIKELY(count > hn::Lanes(half))) {
        hn::StoreU(packed, d, to);
    }
    return count;
#else
    return store_chosen(lanes, chosen, d, to);
#endif
}

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
