#pragma once

// Turns variables, and facts about them, into sums of columns, and adds rows of those to a linear program.

#include <map>
#include <optional>
#include <vector>

#include "cliques.hpp"
#include "cp/store/domain.hpp"
#include "linear_program.hpp"

namespace backtrack::cp::detail {

inline ColumnSum constant_sum(Wide constant) { return {{}, constant}; }
inline ColumnSum difference(ColumnSum left, const ColumnSum& right) { return std::move(left.add(right, -1)); }

/// Of a sum that is 0 or 1.
inline ColumnSum negation(const ColumnSum& truth) { return difference(constant_sum(1), truth); }

/// A variable is *encoded* if it has an indicator for each of its values, or has just two, next to each other.
class RowWriter {
public:
    /// `root` must outlive it.
    explicit RowWriter(const Store& root) : root_(root), numbers_(root.size()), indicators_(root.size()) {}

    Range bounds(View x) const { return {root_[x.variable].min + x.offset, root_[x.variable].max + x.offset}; }
    bool is_fixed(View x) const { return root_[x.variable].is_fixed(); }
    bool contains(View x, Value value) const { return root_.contains(x.variable, value - x.offset); }
    std::uint64_t size(View x) const { return root_[x.variable].size(); }
    std::vector<Value> values(View x) const;
    bool is_encoded(View x) const { return bounds(x).max - bounds(x).min <= 1 || indicators_[x.variable].has_value(); }

    /// Encodes all of `views`, unless that would take over `most` columns, or the program has too many.
    bool encode(std::span<const View> views, std::uint64_t most);

    /// From now on `x` stands for `sum`, which has one column. False if it has a column or stands for one already.
    bool substitute(View x, const ColumnSum& sum);

    ColumnSum number(View x);

    /// These are 1 if the fact is true, and otherwise 0. `x` must be encoded.
    ColumnSum has_value(View x, Value value);
    ColumnSum is_within(View x, const Ranges& ranges);

    ColumnSum new_auxiliary() { return {{{add_column({Column::Kind::auxiliary, 0, 0, {0, 1}}), 1}}}; }

    // Each sum that is called a condition is 0 or 1, and the row says nothing where it is 0.

    void require_not_positive(ColumnSum sum, const ColumnSum& condition = constant_sum(1));
    void require_zero(ColumnSum sum, const ColumnSum& condition = constant_sum(1));

    /// That `value` occurs `count` times in `array`.
    void require_count(std::span<const View> array, Value value, View count);

    bool is_full() const;

    /// Adds the rows that were held back, and gives the program.
    LinearProgram finish(View objective) &&;

    std::vector<Tour> tours;

private:
    ColumnIndex add_column(Column column);
    void add_row(ColumnSum sum, bool is_equation);

    const Store& root_;
    LinearProgram program_;
    std::vector<std::optional<ColumnIndex>> numbers_;                             ///< by variable
    std::vector<std::optional<std::pair<ColumnIndex, ColumnIndex>>> indicators_;  ///< by variable: first and end
    std::map<Index, ColumnSum> substitutes_;
    std::vector<Exclusion> exclusions_;
};

}  // namespace backtrack::cp::detail
