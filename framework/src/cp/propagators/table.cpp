// Constraints that list their allowed rows. The method is compact-table (Demeulenaere and others, 2016): a bit for each
// row says whether it is still possible.

#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

/// For each value of each column, the rows that have it.
struct Supports {
    struct Rows {
        Word mask;
        std::size_t word;
    };

    struct Column {
        std::vector<Value> values;          ///< rising; if it is dense, also those in between that have no row
        std::vector<std::uint32_t> starts;  ///< by value, into `rows`
        std::vector<std::uint32_t> places;  ///< by row, into `values`
        Ranges ranges;
        bool is_dense;
    };

    Supports(const std::vector<Value>& cells, std::size_t arity) : size(cells.size() / arity), columns(arity) {
        std::vector<std::pair<Value, std::size_t>> sorted(size);
        for (std::size_t at = 0; at < arity; ++at) {
            for (std::size_t row = 0; row < size; ++row) {
                sorted[row] = {cells[row * arity + at], row};
            }
            std::ranges::sort(sorted);
            fill(columns[at], sorted);
        }
    }

    std::size_t size;
    std::vector<Column> columns;
    std::vector<Rows> rows;

private:
    void fill(Column& column, const std::vector<std::pair<Value, std::size_t>>& sorted) {
        column.is_dense =
            sorted.back().first - sorted.front().first < std::min<Value>(4096, 64 + 8 * std::ssize(sorted));
        column.places.resize(size);
        for (const auto& [value, row] : sorted) {
            const bool is_new = column.values.empty() || column.values.back() != value;
            while (column.values.empty() || column.values.back() != value) {
                column.values.push_back(column.is_dense && !column.values.empty() ? column.values.back() + 1 : value);
                column.starts.push_back(static_cast<std::uint32_t>(rows.size()));
            }
            if (is_new) {
                column.ranges.push_back({value, value});
            }
            if (is_new || rows.back().word != row / 64) {
                rows.push_back({0, row / 64});
            }
            rows.back().mask |= bit(row % 64);
            column.places[row] = static_cast<std::uint32_t>(column.values.size() - 1);
        }
        column.starts.push_back(static_cast<std::uint32_t>(rows.size()));
        column.ranges = normalized(std::move(column.ranges));
    }
};

namespace {

/// On two small variables.
class PairTable final : public Propagator {
public:
    PairTable(Index x, Index y, std::vector<Word> partners) : x_(x), y_(y), partners_(std::move(partners)) {}

    Result run(Store& store) const override {
        const Word others = store[y_].bits;
        Word kept = 0;
        Word reached = 0;
        Word common = others;
        for (const std::size_t place : EachBit(store[x_].bits)) {
            const Word partners = partners_[place] & others;
            kept |= Word{partners != 0 ? 1U : 0U} << place;
            reached |= partners;
            common &= partners != 0 ? partners : all_bits;
        }
        if (!store.keep_bits(x_, kept) || !store.keep_bits(y_, reached)) {
            return Result::failed;
        }
        return common == reached ? Result::entailed : Result::settled;
    }

    bool explain(Past& past) const override {
        const Word ours = past.bits(x_);
        const Word theirs = past.bits(y_);
        Word reached = 0;   // by `ours`
        Word reaching = 0;  // `theirs`
        for (std::size_t place = 0; place < partners_.size(); ++place) {
            reached |= (ours >> place & 1) != 0 ? partners_[place] : 0;
            reaching |= (partners_[place] & theirs) != 0 ? bit(place) : 0;
        }
        if ((reached & theirs) != 0) {
            return false;
        }
        const bool goes_by_x = past.is_supposed({x_});
        past.cite({x_, goes_by_x ? ours : ~reaching});
        past.cite({y_, goes_by_x ? ~reached : theirs});
        return true;
    }

private:
    Index x_;
    Index y_;
    std::vector<Word> partners_;  ///< for each value of `x_`, the values of `y_` that it allows
};

/// The first `count` bits of new cells.
Index add_bits(Store& store, std::size_t count) {
    const Index first = store.add_cells(words_for(count), all_bits);
    store.set_hint(first + static_cast<Index>((count - 1) / 64), bits_between(0, static_cast<Value>((count - 1) % 64)));
    return first;
}

/// Its variables are distinct or fixed, and it has a row.
class CompactTable final : public Propagator {
public:
    CompactTable(Store& store, const Views& views, std::shared_ptr<const Supports> supports)
        : supports_(std::move(supports)), words_(words_for(supports_->size)), rows_(add_bits(store, supports_->size)) {
        for (std::size_t at = 0; at < views.size(); ++at) {
            const Supports::Column& column = supports_->columns[at];
            const std::size_t values = column.values.size();
            columns_.push_back(
                {views[at], &column, static_cast<Index>(words_for(values)), store.add_cells(1), add_bits(store, values),
                 column.starts.back() - column.starts.front() > 4 * values ? store.add_cells(values) : 0});
        }
    }

    Result run(Store& store) const override {
        const std::span<Word> both = store.scratch.array<Word>(0, 2 * words_);
        const std::span<Word> rows = both.first(words_);
        const std::span<Word> lost = both.last(words_);
        for (std::size_t word = 0; word < words_; ++word) {
            rows[word] = store.cell(rows_ + static_cast<Index>(word));
        }
        const bool is_first_run = store.cell(columns_[0].size) == 0;
        std::size_t changed = 0;
        const Column* last_changed = nullptr;
        for (const Column& column : columns_) {
            if (const Domain x(store, column.view); x.size() != store.cell(column.size)) {
                if ((is_first_run || !x.can_have_holes()) && !x.keep_ranges(column.supports->ranges)) {
                    return Result::failed;
                }
                changed += is_first_run || !x.can_have_holes() ? 2 : 1;
                last_changed = &column;
                drop_rows(store, column, x, rows);
            }
        }
        Word left = 0;
        std::uint64_t lost_count = 0;
        for (std::size_t word = 0; word < words_; ++word) {
            left |= rows[word];
            lost[word] = rows[word] ^ store.cell(rows_ + static_cast<Index>(word));
            lost_count += bit_count(lost[word]);
            store.set_cell(rows_ + static_cast<Index>(word), rows[word]);
        }
        if (left == 0) {
            return Result::failed;
        }
        std::size_t open = 0;
        for (const Column& column : columns_) {
            const Domain x(store, column.view);
            if (!x.is_fixed() && (changed > 1 || (lost_count != 0 && &column != last_changed))) {
                drop_values(store, column, x, rows, lost_count < x.size() && !is_first_run ? lost : std::span<Word>());
            }
            store.set_cell(column.size, x.size());
            open += x.is_fixed() ? 0 : x.can_have_holes() ? 1 : 2;
        }
        return open <= 1 ? Result::entailed : Result::settled;
    }

    /// Cites lost values until they have ruled out every row: first those that are supposed, or were lost at the root.
    bool explain(Past& past) const override {
        const std::size_t start = past.mark();
        const std::span<Word> rows = past.scratch().array<Word>(0, words_);
        std::ranges::fill(rows, all_bits);
        rows.back() = bits_between(0, static_cast<Value>((supports_->size - 1) % 64));
        for (const bool is_free : {true, false}) {
            for (const Column& column : columns_) {
                if (is_free || !past.is_supposed(column.view)) {
                    cite_lost_values(past, column, rows, is_free && !past.is_supposed(column.view));
                }
            }
        }
        return std::ranges::all_of(rows, [](Word left) { return left == 0; }) || past.give_up(start);
    }

private:
    struct Column {
        View view;
        const Supports::Column* supports;
        Index words;  ///< of `live`
        Index size;   ///< the cell with the size of its domain after the last run, or 0
        Index live;   ///< the cells with a bit for each value whose rows may be left
        Index hints;  ///< unless it is 0, the cells with the place where each value's row was last found
    };

    /// Clears from `rows` those with a value that `column` had lost, and cites the values that clear any.
    void cite_lost_values(Past& past, const Column& column, std::span<Word> rows, bool is_at_root) const {
        const Supports::Column& supports = *column.supports;
        for (std::size_t first = 0; first < supports.values.size(); first += 64) {
            const Value base = supports.values[first];
            const Word all = bits_between(0, std::ssize(supports.values) - 1 - static_cast<Value>(first));
            Word lost = supports.is_dense
                            ? all & ~(is_at_root ? past.root_window(column.view, base) : past.window(column.view, base))
                            : 0;
            for (const std::size_t place : EachBit(supports.is_dense || is_at_root ? 0 : all)) {
                lost |= past.contains(column.view, supports.values[first + place]) ? 0 : bit(place);
            }
            Word needed = 0;
            for (const std::size_t place : EachBit(lost)) {
                Word cleared = 0;
                for (std::uint32_t at = supports.starts[first + place]; at != supports.starts[first + place + 1];
                     ++at) {
                    const auto [mask, word] = supports_->rows[at];
                    cleared |= rows[word] & mask;
                    rows[word] &= ~mask;
                }
                needed |= cleared != 0 ? bit(place) : 0;
            }
            if (!supports.is_dense) {
                for (const std::size_t place : EachBit(needed)) {
                    past.cite_without(column.view, supports.values[first + place]);
                }
            } else if (needed != 0 && !is_at_root) {
                past.cite_without(column.view, base, needed);
            }
        }
    }

    /// Clears from `rows` those whose value has left the domain.
    void drop_rows(Store& store, const Column& column, const Domain& x, std::span<Word> rows) const {
        const Supports::Column& supports = *column.supports;
        for (Index word = 0; word < column.words; ++word) {
            const std::size_t first = std::size_t{64} * word;
            const Word live = store.cell(column.live + word);
            Word gone = supports.is_dense && live != 0 ? live & ~x.window(supports.values[first]) : 0;
            for (const std::size_t place : EachBit(supports.is_dense ? 0 : live)) {
                gone |= x.contains(supports.values[first + place]) ? 0 : bit(place);
            }
            for (const std::size_t place : EachBit(gone)) {
                for (std::uint32_t at = supports.starts[first + place]; at != supports.starts[first + place + 1];
                     ++at) {
                    rows[supports_->rows[at].word] &= ~supports_->rows[at].mask;
                }
            }
            store.set_cell(column.live + word, live ^ gone);
        }
    }

    bool has_row(Store& store, const Column& column, std::size_t value, std::span<const Word> rows) const {
        const Supports::Rows* first = supports_->rows.data() + column.supports->starts[value];
        const Supports::Rows* end = supports_->rows.data() + column.supports->starts[value + 1];
        const auto is_left = [&](const Supports::Rows& some) { return (rows[some.word] & some.mask) != 0; };
        const auto hint = static_cast<Index>(column.hints + value);
        if (column.hints != 0 && first != end && is_left(first[store.cell(hint)])) {
            return true;
        }
        for (const Supports::Rows* some = first; some != end; ++some) {
            if (is_left(*some)) {
                if (column.hints != 0) {
                    store.set_hint(hint, static_cast<Word>(some - first));
                }
                return true;
            }
        }
        return false;
    }

    /// Removes the values that have no row. One row is left, so this cannot fail. Unless `lost` is empty, only the
    /// values of its rows are in doubt.
    void drop_values(Store& store, const Column& column, const Domain& x, std::span<const Word> rows,
                     std::span<const Word> lost) const {
        const Supports::Column& supports = *column.supports;
        const std::span<Word> in_doubt = store.scratch.array<Word>(1, column.words);
        std::ranges::fill(in_doubt, lost.empty() ? all_bits : 0);
        for (std::size_t word = 0; word < lost.size(); ++word) {
            for (const std::size_t place : EachBit(lost[word])) {
                const std::uint32_t value = supports.places[64 * word + place];
                in_doubt[value / 64] |= bit(value % 64);
            }
        }
        Range bounds{value_limit, -value_limit};
        for (Index word = 0; word < column.words; ++word) {
            const std::size_t first = std::size_t{64} * word;
            Word live = store.cell(column.live + word);
            Word gone = 0;
            for (const std::size_t place : EachBit(live & in_doubt[word])) {
                gone |= Word{has_row(store, column, first + place, rows) ? 0U : 1U} << place;
            }
            if (gone != 0) {
                store.set_cell(column.live + word, live ^= gone);
                for (const std::size_t place : EachBit(supports.is_dense ? 0 : gone)) {
                    x.remove(supports.values[first + place]);
                }
                if (supports.is_dense) {
                    x.remove_window(supports.values[first], gone);
                }
            }
            if (live != 0 && !x.can_have_holes()) {
                bounds = {std::min(bounds.min, supports.values[first + lowest(live)]),
                          supports.values[first + highest(live)]};
            }
        }
        if (!x.can_have_holes()) {
            x.keep(bounds);
        }
    }

    std::shared_ptr<const Supports> supports_;
    std::size_t words_;
    Index rows_;  ///< the cells with a bit for each row that is left
    std::vector<Column> columns_;
};

/// The rows that fit the domains, and that agree where a variable is repeated. `columns` gets the place of the first
/// view of each open variable, and only those are returned.
std::vector<Value> possible_rows(const Builder& builder, const Views& views, const std::vector<Value>& cells,
                                 std::vector<std::size_t>& columns, std::size_t& count) {
    std::map<Index, std::size_t> first_of;
    std::vector<std::size_t> firsts;
    for (std::size_t at = 0; at < views.size(); ++at) {
        firsts.push_back(first_of.emplace(views[at].variable, at).first->second);
        if (firsts[at] == at && !builder[views[at]].is_fixed()) {
            columns.push_back(at);
        }
    }
    std::vector<Value> kept;
    for (const Value* row = cells.data(); row != cells.data() + cells.size(); row += views.size()) {
        std::size_t at = 0;
        while (at < views.size() && builder[views[at]].contains(row[at]) &&
               row[at] - views[at].offset == row[firsts[at]] - views[firsts[at]].offset) {
            ++at;
        }
        if (at == views.size()) {
            ++count;
            for (const std::size_t column : columns) {
                kept.push_back(row[column]);
            }
        }
    }
    return kept;
}

}  // namespace

void post_table(Builder& builder, const Views& views, const std::vector<Value>& rows, SupportCache* cache) {
    std::vector<std::size_t> columns;
    std::size_t count = 0;
    const std::vector<Value> kept = possible_rows(builder, views, rows, columns, count);
    if (count == 0) {
        return builder.fail();
    }
    Views open;
    for (const std::size_t column : columns) {
        open.push_back(views[column]);
    }
    if (open.size() <= 1) {
        return open.empty() ? void() : post_member(builder, open[0], ranges_of(kept));
    }
    if (open.size() == 2 && builder[open[0]].is_small() && builder[open[1]].is_small()) {
        std::vector<Word> partners(highest(builder[open[0]].bits()) + 1);
        for (std::size_t at = 0; at < kept.size(); at += 2) {
            partners[kept[at] - builder[open[0]].base()] |= bit(kept[at + 1] - builder[open[1]].base());
        }
        return builder.add(PairTable(open[0].variable, open[1].variable, std::move(partners)), Cost::low,
                           watching(open, Event::any));
    }
    std::shared_ptr<const Supports> own;
    const bool shares = cache != nullptr && open.size() == views.size() && 2 * kept.size() > rows.size();
    std::shared_ptr<const Supports>& supports = shares ? (*cache)[{&rows, views.size()}] : own;
    if (!supports) {
        supports = std::make_shared<const Supports>(shares ? rows : kept, open.size());
    }
    Watches watches = watching(open, Event::any);
    CompactTable table(builder.store(), open, supports);
    // The next table of a chain, as `regular` makes, then has fewer rows.
    if (!builder.is_deferred && table.run(builder.store()) == Result::failed) {
        return builder.fail();
    }
    builder.add(std::move(table), Cost::medium, std::move(watches));
}

bool post_as_table(Builder& builder, const Views& views, std::uint64_t most,
                   const std::function<std::optional<Value>(std::span<const Value>)>& function) {
    std::vector<Value> values;
    for (const View view : std::span(views).first(views.size() - 1)) {
        values.push_back(builder[view].min());
        most /= builder[view].size();
    }
    if (most == 0) {
        return false;
    }
    std::vector<Value> rows;
    for (std::size_t at = 0; at != values.size();) {
        if (const std::optional<Value> result = function(values); result && builder[views.back()].contains(*result)) {
            rows.insert(rows.end(), values.begin(), values.end());
            rows.push_back(*result);
        }
        for (at = 0; at != values.size() && values[at] == builder[views[at]].max(); ++at) {
            values[at] = builder[views[at]].min();
        }
        if (at != values.size()) {
            values[at] = builder[views[at]].next(values[at] + 1);
        }
    }
    post_table(builder, views, rows);
    return true;
}

}  // namespace backtrack::cp::detail
