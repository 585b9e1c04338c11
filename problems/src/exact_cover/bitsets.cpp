// The remainder as bitsets. Counting an item's options takes a pass over its column, and deep in the tree, where
// most nodes are, few options still fit. So they are packed, in order, into ever narrower tables on the way down.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>

#include "backtrack/bits.hpp"
#include "backtrack/problems/exact_cover/covering.hpp"
#include "remainder.hpp"

namespace backtrack::exact_cover {

namespace {

using Bits = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

void set_bit(Bits* words, std::size_t bit) { words[bit / 64] |= Bits{1} << bit % 64; }

void clear_bit(Bits* words, std::size_t bit) { words[bit / 64] &= ~(Bits{1} << bit % 64); }

/// Each item has a column, and after them each colour.
std::size_t column_count(const Matrix& matrix) { return std::size_t{0} + matrix.item_count() + matrix.color_count(); }

/// Some of the options, with a bit for each in every column.
struct Table {
    std::vector<int> options;
    std::size_t width = 0;  ///< of a column, in words
    std::vector<Bits> columns;
    std::vector<std::uint32_t> places;  ///< only with multiplicities: by option, for those that it has

    void fill_columns(const Matrix& matrix) {
        const std::size_t words = width = words_for(options.size());
        columns.assign(column_count(matrix) * words, 0);
        Bits* const items = columns.data();
        Bits* const colors = items + matrix.item_count() * words;
        for (std::size_t place = 0, count = options.size(); place < count; ++place) {
            for (const auto [item, color] : matrix.entries(options[place])) {
                set_bit(items + item * words, place);
                if (color != Entry::no_color) {
                    set_bit(colors + color * words, place);
                }
            }
        }
        if (matrix.has_multiplicities()) {
            places.resize(matrix.option_count());
            for (std::uint32_t place = 0; place < options.size(); ++place) {
                places[options[place]] = place;
            }
        }
    }
};

/// Calls `work` with `width`, as a constant where it is small, so that loops over a column are unrolled.
template <std::size_t Fixed = 1, class Work>
auto with_width(std::size_t width, const Work& work) {
    if constexpr (Fixed > 8) {
        return work(width);
    } else {
        return width == Fixed ? work(std::integral_constant<std::size_t, Fixed>{}) : with_width<Fixed + 1>(width, work);
    }
}

template <bool HasMultiplicities>
class Bitsets : public detail::Remainder {
public:
    explicit Bitsets(const Matrix& matrix)
        : Remainder(matrix), matrix_(matrix), item_words_(words_for(matrix.item_count())), tables_(1), levels_(1) {
        Table& table = tables_.front();
        table.options.resize(matrix.option_count());
        std::iota(table.options.begin(), table.options.end(), 0);
        table.fill_columns(matrix);
        levels_.front().bits.resize(item_words_ + table.width);
        fit_all(levels_.front());
        for (int item = 0; item < matrix.item_count(); ++item) {
            if (matrix.multiplicity(item).least > 0) {
                set_bit(uncovered(levels_.front()), item);
            }
        }
    }

    void choose(int option, [[maybe_unused]] std::span<const int> passed) final {
        if (++depth_ == levels_.size()) {
            levels_.push_back(levels_.front());
        }
        Level& parent = levels_[depth_ - 1];
        Level& level = levels_[depth_];
        level.table = parent.table;
        const Table& table = tables_[level.table];
        with_width(table.width, [&](auto width) {
            Bits* __restrict const items = uncovered(level);
            Bits* __restrict const fits = fitting(level);
            std::copy_n(uncovered(parent), item_words_, items);
            std::copy_n(fitting(parent), std::size_t{width}, fits);
            if constexpr (HasMultiplicities) {
                clear_bit(fits, table.places[option]);
                for (const int other : passed) {
                    clear_bit(fits, table.places[other]);
                }
            }
            for (const auto [item, color] : matrix_.entries(option)) {
                Bits is_covered = 1;
                Bits if_full = ~Bits{0};
                if constexpr (HasMultiplicities) {
                    hold(item);
                    is_covered = demand(item).need == 0 ? 1 : 0;
                    if_full = demand(item).room == 0 ? if_full : 0;
                }
                items[static_cast<unsigned>(item) / 64] &= ~(is_covered << item % 64U);
                const Bits* const holders = table.columns.data() + item * width;
                if (color == Entry::no_color) {
                    for (std::size_t word = 0; word < width; ++word) {
                        fits[word] &= ~(holders[word] & if_full);
                    }
                } else {
                    const Bits* const alike = table.columns.data() + (matrix_.item_count() + color) * width;
                    for (std::size_t word = 0; word < width; ++word) {
                        fits[word] &= ~holders[word] | alike[word];
                    }
                }
            }
        });
    }

    void take_back([[maybe_unused]] int option) final {
        --depth_;
        if constexpr (HasMultiplicities) {
            for (const Entry& entry : matrix_.entries(option)) {
                release(entry.item);
            }
        }
    }

    void branch(std::vector<int>& moves) override {
        Level& level = levels_[depth_];
        const Table& table = tables_[level.table];
        if (HasMultiplicities && uncovered_count() == 0) {
            for (std::size_t word = 0; word < table.width; ++word) {
                append(table, word, fitting(level)[word], moves);
            }
            return;
        }
        [[maybe_unused]] const std::size_t first = moves.size();
        const auto [column, options] = with_width(table.width, [&](auto width) { return scarcest(level, width); });
        if (options > 0) {
            for (std::size_t word = 0; word < table.width; ++word) {
                append(table, word, column[word] & fitting(level)[word], moves);
            }
            if constexpr (HasMultiplicities) {
                moves.resize(first + options);
            }
            if (is_worth_packing(level, options)) {
                pack(level);
            }
        }
    }

private:
    /// A node on the path.
    struct Level {
        std::size_t table = 0;
        std::vector<Bits> bits;
    };

    /// An item, and the number of its options that fit and leave enough after them.
    struct Choice {
        const Bits* column = nullptr;
        std::size_t options = std::numeric_limits<std::size_t>::max();
    };

    Choice scarcest(Level& level, auto width) const {
        const Bits* const columns = tables_[level.table].columns.data();
        const Bits* const fits = fitting(level);
        Choice best;
        for (std::size_t group = 0; group < item_words_; ++group) {
            for (const int bit : bit_indices(uncovered(level)[group])) {
                const Bits* const column = columns + (group * 64 + bit) * width;
                std::size_t options = 0;
                for (std::size_t word = 0; word < width; ++word) {
                    options += std::popcount(column[word] & fits[word]);
                }
                if constexpr (HasMultiplicities) {
                    options -= std::min<std::size_t>(options, demand(static_cast<int>(group) * 64 + bit).need - 1);
                }
                if (options == 0) {
                    return {column, 0};
                }
                best.column = options < best.options ? column : best.column;
                best.options = std::min(options, best.options);
            }
        }
        return best;
    }

    /// A bit for each primary item that is.
    static Bits* uncovered(Level& level) { return level.bits.data(); }

    /// A bit for each option of the level's table that is.
    Bits* fitting(Level& level) const { return level.bits.data() + item_words_; }

    static void append(const Table& table, std::size_t word, Bits places, std::vector<int>& options) {
        for (const int bit : bit_indices(places)) {
            options.push_back(table.options[word * 64 + bit]);
        }
    }

    static std::size_t count_bits(const Bits* words, std::size_t size) {
        return std::accumulate(words, words + size, std::size_t{0},
                               [](std::size_t count, Bits word) { return count + std::popcount(word); });
    }

    /// Whether a new table would pay for itself within two levels. It is at most half as wide, which bounds the
    /// memory of all of them.
    bool is_worth_packing(Level& level, std::size_t children) const {
        const std::size_t width = tables_[level.table].width;
        if (width <= 2 || children < 2) {
            return false;
        }
        const std::size_t options = count_bits(fitting(level), width);
        const std::size_t narrower = words_for(options);
        if (2 * narrower > width) {
            return false;
        }
        const std::size_t saving = count_bits(uncovered(level), item_words_) * (width - narrower);
        return 2 * children * saving > options * entries_per_option_ + column_count(matrix_) * narrower / 4;
    }

    void pack(Level& level) {
        if (++level.table == tables_.size()) {
            tables_.emplace_back();
        }
        const Table& wide = tables_[level.table - 1];
        Table& narrow = tables_[level.table];
        narrow.options.clear();
        for (std::size_t word = 0; word < wide.width; ++word) {
            append(wide, word, fitting(level)[word], narrow.options);
        }
        narrow.fill_columns(matrix_);
        fit_all(level);
    }

    void fit_all(Level& level) const {
        const Table& table = tables_[level.table];
        for (std::size_t word = 0; word < table.width; ++word) {
            fitting(level)[word] = low_bits<Bits>(static_cast<int>(table.options.size() - word * 64));
        }
    }

    const Matrix& matrix_;
    std::size_t item_words_;
    std::size_t entries_per_option_ = matrix_.entry_count() / std::max(matrix_.option_count(), 1);
    std::vector<Table> tables_;
    std::vector<Level> levels_;
    std::size_t depth_ = 0;
};

#ifdef __x86_64__
/// The same code, for the processors that count a word's bits in one instruction. A plain build may not assume it.
template <class Plain>
class PopcntBitsets final : public Plain {
public:
    using Plain::Plain;

    [[gnu::target("popcnt"), gnu::flatten]] void branch(std::vector<int>& moves) override { Plain::branch(moves); }
};
#endif

template <class Plain>
std::unique_ptr<detail::Remainder> make_fastest(const Matrix& matrix) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) {
        return std::make_unique<PopcntBitsets<Plain>>(matrix);
    }
#endif
    return std::make_unique<Plain>(matrix);
}

}  // namespace

bool fits_bitsets(const Matrix& matrix) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    return column_count(matrix) * words_for(matrix.option_count()) * sizeof(Bits) <= most_bytes;
}

bool suits_bitsets(const Matrix& matrix) {
    // A step on bitsets reads each primary item's column. One on sparse sets moves every entry of the options that
    // clash. Over queens, Sudoku, tilings and random matrices, the two draw level at about this ratio at the root.
    constexpr double words_per_entry = 128;

    // That holds at the root. But on a whole path sparse sets move no entry twice, while bitsets pay at every step.
    constexpr double words_of_quick_path = 1 << 26;

    std::vector<int> sizes(matrix.item_count());
    double clashes = 0;
    double primary_entries = 0;
    for (int option = 0; option < matrix.option_count(); ++option) {
        for (const Entry& entry : matrix.entries(option)) {
            clashes += 2 * sizes[entry.item]++ + 1;
            primary_entries += matrix.is_primary(entry.item) ? 1 : 0;
        }
    }
    double primaries = 0;
    for (int item = 0; item < matrix.item_count(); ++item) {
        primaries += matrix.is_primary(item) ? 1 : 0;
    }
    const double words = primaries * static_cast<double>(words_for(matrix.option_count()));
    const double options = std::max(matrix.option_count(), 1);
    const double entries = clashes / options * matrix.entry_count() / options;
    const double depth = primaries * options / std::max(primary_entries, options);
    return fits_bitsets(matrix) && words <= words_per_entry * entries &&
           depth * words <= std::max(words_of_quick_path, words_per_entry * matrix.entry_count());
}

std::unique_ptr<detail::Remainder> detail::make_bitsets(const Matrix& matrix) {
    return matrix.has_multiplicities() ? make_fastest<Bitsets<true>>(matrix) : make_fastest<Bitsets<false>>(matrix);
}

}  // namespace backtrack::exact_cover
