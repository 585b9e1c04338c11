#include "half_boards.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "backtrack/bits.hpp"
#include "targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "half_boards.cpp"
#include <hwy/foreach_target.h>

#include "packing.inc"

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {
namespace {

/// A half is an inner quarter next to the band, an outer quarter above it, and perhaps a few rows above that. For each
/// way to divide the columns between the quarters, each outer placement is tried against a vector of inner ones.
template <class Key>
class Lister {
public:
    Lister(const Quarters& quarters, const HalfBoard& half, std::span<Key> buffer,
           const std::function<void(std::span<Key>)>& take)
        : half_(half),
          inner_rows_(std::min(std::popcount(half.columns), quarter_rows)),
          outer_rows_(std::min(std::popcount(half.columns) - inner_rows_, quarter_rows)),
          inner_table_(quarters.of(inner_rows_)),
          outer_table_(quarters.of(outer_rows_)),
          buffer_(buffer),
          take_(take) {}

    void run() {
        place_above(half_.columns, {});
        flush();
    }

private:
    using D = hn::ScalableTag<Key>;
    using Vector = hn::Vec<D>;

    static constexpr std::size_t width = hn::MaxLanes(D());
    static constexpr std::size_t most_placements = 120;
    static constexpr std::size_t most_divisions = 252;
    static constexpr std::size_t batch = 16;

    /// A stretch of a table, moved `shift` columns to the right.
    struct Stretch {
        std::uint32_t begin, end;
        int shift;
        std::uint32_t banned_squares;
    };

    /// The placements of a quarter for a batch of divisions, with their diagonals as the inner quarter has them.
    struct Placements {
        alignas(64) std::array<Key, batch * most_placements + width> right, left, keys;
        std::array<std::size_t, batch + 1> starts;
    };

    // NOLINTNEXTLINE(misc-no-recursion): at most two levels
    void place_above(std::uint32_t columns, const Diagonals& above) {
        const int height = std::popcount(columns) - 1;
        if (height < inner_rows_ + outer_rows_) {
            return fill_quarters(columns, above);
        }
        for (const int column : bit_indices(columns)) {
            const Diagonals queen = Diagonals::of(column, height);
            const bool banned = column == half_.special_column && (half_.banned_heights >> height & 1U) != 0;
            if (!banned && !queen.meets(above | half_.attacked)) {
                place_above(columns ^ 1U << column, above | queen);
            }
        }
    }

    void fill_quarters(std::uint32_t columns, const Diagonals& above) {
        // All the look-ups come first, so that their cache misses overlap.
        std::array<std::array<Stretch, 2>, most_divisions> divisions;
        const std::size_t count = divide(columns, divisions);
        const Diagonals attacked = above | half_.attacked;
        const Vector key_above = key_of(hn::Set(D(), above.right_at(0)), hn::Set(D(), above.left_at(0)));
        Placements inner;
        Placements outer;
        for (std::size_t first = 0; first < count; first += batch) {
            const auto some = std::span(divisions).subspan(first, std::min(batch, count - first));
            select<0>(inner_table_, some, attacked, inner);
            select<1>(outer_table_, some, attacked, outer);
            for (std::size_t at = 0; at < outer.starts[some.size()]; at += width) {
                const Vector keys = key_of(hn::Load(D(), &outer.right[at]), hn::Load(D(), &outer.left[at]));
                hn::Store(hn::Or(keys, key_above), D(), &outer.keys[at]);
            }
            for (std::size_t index = 0; index < some.size(); ++index) {
                if (size_ + keys_per_step + vector_slack > buffer_.size()) {
                    flush();
                }
                combine(inner, outer, index);
            }
        }
    }

    std::size_t divide(std::uint32_t columns, std::array<std::array<Stretch, 2>, most_divisions>& divisions) const {
        std::array<std::array<std::uint32_t, 1U << quarter_rows>, 2> spread{};
        std::uint32_t rest = columns;
        for (auto& sets : spread) {
            for (std::uint32_t bit = 1; bit < sets.size(); bit *= 2, rest &= rest - 1) {
                for (std::uint32_t lower = 0; lower < bit; ++lower) {
                    sets[bit + lower] = sets[lower] | (rest & -rest);
                }
            }
        }
        std::size_t count = 0;
        for (auto chosen = low_bits<std::uint32_t>(inner_rows_); chosen >> (inner_rows_ + outer_rows_) == 0;
             chosen = next_combination(chosen)) {
            const std::uint32_t inner = spread[0][chosen % spread[0].size()] | spread[1][chosen >> quarter_rows];
            auto& [near, far] = divisions[count];
            near = find(inner_table_, inner, 0);
            far = find(outer_table_, columns ^ inner, inner_rows_);
            count += near.begin != near.end && far.begin != far.end ? 1 : 0;
        }
        return count;
    }

    HWY_INLINE Stretch find(const QuarterTable& table, std::uint32_t columns, int height) const {
        const int shift = std::countr_zero(columns) % 32;
        const std::uint32_t rank = rank_of(columns >> shift);
        Stretch stretch{table.starts[rank], table.starts[rank + 1], shift, 0};
        for (std::size_t ahead = 0; ahead <= 32; ahead += 16) {
            __builtin_prefetch(&table.right[stretch.begin + ahead]);
            __builtin_prefetch(&table.left[stretch.begin + ahead]);
        }
        if (half_.banned_heights != 0) {
            const std::uint32_t special = 1U << half_.special_column;
            const std::uint32_t rows = low_bits<std::uint32_t>(height == 0 ? inner_rows_ : outer_rows_);
            const std::uint32_t banned = (columns & special) != 0 ? half_.banned_heights >> height & rows : 0;
            stretch.banned_squares = banned << quarter_rows * std::popcount(columns & (special - 1));
            stretch.end = banned == rows && rows != 0 ? stretch.begin : stretch.end;
        }
        return stretch;
    }

    static HWY_INLINE Vector load(const std::uint32_t* words) {
        if constexpr (sizeof(Key) == sizeof(std::uint32_t)) {
            return hn::LoadU(D(), words);
        } else {
            return hn::PromoteTo(D(), hn::LoadU(hn::Rebind<std::uint32_t, D>(), words));
        }
    }

    /// Keeps the placements of the inner (0) or outer (1) quarter that no other queen attacks.
    template <int Quarter>
    HWY_INLINE void select(const QuarterTable& table, std::span<const std::array<Stretch, 2>> divisions,
                           const Diagonals& attacked, Placements& kept) const {
        const D d;
        const int height = Quarter * inner_rows_;
        const std::uint32_t* const rights = table.right.data();
        const std::uint32_t* const lefts = table.left.data();
        const std::uint32_t attacked_right = attacked.right_at(height);
        const std::uint32_t attacked_left = attacked.left_at(height);
        std::size_t size = kept.starts[0] = 0;
        for (std::size_t index = 0; index < divisions.size(); ++index) {
            const auto [begin, end, shift, banned_squares] = divisions[index][Quarter];
            const Vector no_right = hn::Set(d, attacked_right >> shift);
            const Vector no_left = hn::Set(d, attacked_left >> shift);
            const bool is_free = (attacked_right | attacked_left | banned_squares) == 0;
            for (std::size_t at = begin; at < end; at += width) {
                Vector right = load(rights + at);
                Vector left = load(lefts + at);
                std::size_t count = std::min(width, end - at);
                if (!is_free) {
                    Vector clash = hn::OrAnd(hn::And(right, no_right), left, no_left);
                    if (banned_squares != 0) {
                        clash = hn::OrAnd(clash, load(&table.squares[at]), hn::Set(d, banned_squares));
                    }
                    const auto safe = hn::And(hn::Eq(clash, hn::Zero(d)), hn::FirstN(d, count));
                    right = pack(d, right, safe);
                    left = pack(d, left, safe);
                    count = hn::CountTrue(d, safe);
                }
                hn::StoreU(hn::ShiftLeftSame(right, shift + height), d, &kept.right[size]);
                hn::StoreU(hn::ShiftRightSame(hn::ShiftLeftSame(left, shift), height), d, &kept.left[size]);
                size += count;
            }
            kept.starts[index + 1] = size;
        }
    }

    HWY_INLINE Vector key_of(Vector right, Vector left) const {
        const auto part = [](Vector word, const Field& field) HWY_ATTR {
            return hn::ShiftLeftSame(hn::And(hn::ShiftRightSame(word, field.from), hn::Set(D(), field.mask)), field.to);
        };
        return hn::Or(part(right, half_.right), part(left, half_.left));
    }

    HWY_INLINE void combine(const Placements& inner, const Placements& outer, std::size_t division) {
        const D d;
        Key* HWY_RESTRICT end = buffer_.data() + size_;
        const std::size_t outer_begin = outer.starts[division];
        const std::size_t outer_end = outer.starts[division + 1];
        const std::size_t inner_end = inner.starts[division + 1];
        for (std::size_t at = inner.starts[division]; at < inner_end; at += width) {
            const Vector right = hn::LoadU(d, &inner.right[at]);
            const Vector left = hn::LoadU(d, &inner.left[at]);
            const Vector keys = key_of(right, left);
            const Vector past_end = hn::VecFromMask(d, hn::Not(hn::FirstN(d, std::min(inner_end - at, width))));
            for (std::size_t each = outer_begin; each < outer_end; ++each) {
                const Vector clash = hn::OrAnd(hn::OrAnd(past_end, right, hn::Set(d, outer.right[each])), left,
                                               hn::Set(d, outer.left[each]));
                end += store_few(hn::Or(keys, hn::Set(d, outer.keys[each])), hn::Eq(clash, hn::Zero(d)), d, end);
            }
        }
        size_ = static_cast<std::size_t>(end - buffer_.data());
    }

    void flush() {
        if (size_ != 0) {
            take_(buffer_.first(size_));
            size_ = 0;
        }
    }

    const HalfBoard half_;
    const int inner_rows_;
    const int outer_rows_;
    const QuarterTable& inner_table_;
    const QuarterTable& outer_table_;
    const std::span<Key> buffer_;
    const std::function<void(std::span<Key>)>& take_;
    std::size_t size_ = 0;
};

}  // namespace

void list_narrow(const Quarters& quarters, const HalfBoard& half, std::span<std::uint32_t> buffer,
                 const std::function<void(std::span<std::uint32_t>)>& take) {
    Lister<std::uint32_t>(quarters, half, buffer, take).run();
}

void list_wide(const Quarters& quarters, const HalfBoard& half, std::span<std::uint64_t> buffer,
               const std::function<void(std::span<std::uint64_t>)>& take) {
    Lister<std::uint64_t>(quarters, half, buffer, take).run();
}

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::queens::detail {

HWY_EXPORT(list_narrow);
HWY_EXPORT(list_wide);

template <>
void list_half_boards(const Quarters& quarters, const HalfBoard& half, std::span<std::uint32_t> buffer,
                      const std::function<void(std::span<std::uint32_t>)>& take) {
    HWY_DYNAMIC_DISPATCH(list_narrow)(quarters, half, buffer, take);
}

template <>
void list_half_boards(const Quarters& quarters, const HalfBoard& half, std::span<std::uint64_t> buffer,
                      const std::function<void(std::span<std::uint64_t>)>& take) {
    HWY_DYNAMIC_DISPATCH(list_wide)(quarters, half, buffer, take);
}

}  // namespace backtrack::queens::detail
#endif
