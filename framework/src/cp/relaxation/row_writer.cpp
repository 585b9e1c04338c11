#include "row_writer.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

namespace {

constexpr std::size_t most_columns = 300'000;
constexpr std::size_t most_terms_of_program = 2'000'000;

}  // namespace

std::vector<Value> RowWriter::values(View x) const {
    std::vector<Value> found;
    const Variable& v = root_[x.variable];
    for (Value value = v.min; value <= v.max; value = root_.next(x.variable, value + 1)) {
        found.push_back(value + x.offset);
    }
    return found;
}

bool RowWriter::is_full() const { return program_.term_count + 2 * exclusions_.size() > most_terms_of_program; }

ColumnIndex RowWriter::add_column(Column column) {
    program_.columns.push_back(column);
    return static_cast<ColumnIndex>(program_.columns.size() - 1);
}

bool RowWriter::encode(std::span<const View> views, std::uint64_t most) {
    Wide columns = 0;
    std::ranges::for_each(views, [&](View x) { columns += is_encoded(x) ? 0 : size(x); });
    if (columns > most || (columns != 0 && program_.columns.size() + columns > most_columns)) {
        return false;
    }
    for (const View view : views) {
        if (const View x{view.variable}; !is_encoded(x)) {
            const auto first = static_cast<ColumnIndex>(program_.columns.size());
            ColumnSum all = constant_sum(-1);
            for (const Value value : values(x)) {
                all.terms.push_back({add_column({Column::Kind::indicator, x.variable, value, {0, 1}}), 1});
            }
            indicators_[x.variable] = {first, static_cast<ColumnIndex>(program_.columns.size())};
            add_row(std::move(all), true);
        }
    }
    return true;
}

bool RowWriter::substitute(View x, const ColumnSum& sum) {
    return !numbers_[x.variable] && !indicators_[x.variable] &&
           substitutes_.emplace(x.variable, ColumnSum{sum.terms, sum.constant - x.offset}).second;
}

ColumnSum RowWriter::number(View x) {
    if (is_fixed(x)) {
        return constant_sum(bounds(x).min);
    }
    if (const auto found = substitutes_.find(x.variable); found != substitutes_.end()) {
        return {found->second.terms, found->second.constant + x.offset};
    }
    std::optional<ColumnIndex>& column = numbers_[x.variable];
    if (!column) {
        column = add_column({Column::Kind::number, x.variable, 0, bounds({x.variable})});
    }
    return {{{*column, 1}}, x.offset};
}

ColumnSum RowWriter::has_value(View x, Value value) {
    if (!contains(x, value) || is_fixed(x)) {
        return constant_sum(contains(x, value) ? 1 : 0);
    }
    if (const auto& own = indicators_[x.variable]) {
        const auto columns = program_.columns.begin();
        const auto found =
            std::ranges::lower_bound(columns + own->first, columns + own->second, value - x.offset, {}, &Column::value);
        return {{{static_cast<ColumnIndex>(found - columns), 1}}};
    }
    const ColumnSum is_upper = number({x.variable, x.offset - bounds(x).min});
    return value == bounds(x).max ? is_upper : negation(is_upper);
}

ColumnSum RowWriter::is_within(View x, const Ranges& ranges) {
    std::vector<Value> inside;
    std::vector<Value> outside;
    for (const Value value : values(x)) {
        const auto range = std::ranges::lower_bound(ranges, value, {}, &Range::max);
        (range != ranges.end() && range->min <= value ? inside : outside).push_back(value);
    }
    ColumnSum sum;
    for (const Value value : inside.size() <= outside.size() ? inside : outside) {
        sum.add(has_value(x, value));
    }
    return inside.size() <= outside.size() ? sum : negation(sum);
}

void RowWriter::add_row(ColumnSum sum, bool is_equation) {
    std::optional<Row> row = program_.row_for(std::move(sum), is_equation);
    if (const std::optional<Exclusion> pair = row ? exclusion_in(*row, program_.columns) : std::nullopt) {
        exclusions_.push_back(*pair);
    } else if (row) {
        program_.add(std::move(*row));
    }
}

void RowWriter::require_not_positive(ColumnSum sum, const ColumnSum& condition) {
    if (const std::optional<Range> range = program_.bounds_of(sum); range && range->max > 0) {
        add_row(std::move(sum.add(negation(condition), -range->max)), false);
    }
}

void RowWriter::require_zero(ColumnSum sum, const ColumnSum& condition) {
    if (condition.terms.empty() && condition.constant == 1) {
        add_row(std::move(sum), true);
    } else {
        require_not_positive(difference({}, sum), condition);
        require_not_positive(std::move(sum), condition);
    }
}

void RowWriter::require_count(std::span<const View> array, Value value, View count) {
    ColumnSum excess = difference({}, number(count));
    bool is_complete = true;
    for (const View x : array) {
        if (is_encoded(x)) {
            excess.add(has_value(x, value));
        } else {
            is_complete = is_complete && !contains(x, value);
        }
    }
    is_complete ? require_zero(std::move(excess)) : require_not_positive(std::move(excess));
}

LinearProgram RowWriter::finish(View objective) && {
    if (!is_fixed(objective)) {
        program_.objective = number(objective).terms[0].column;
    }
    for (Index x = 0; x < root_.size(); ++x) {
        if (numbers_[x] && indicators_[x]) {
            const Value least = root_[x].min;
            ColumnSum link{{{*numbers_[x], -1}}, least};
            for (ColumnIndex column = indicators_[x]->first; column != indicators_[x]->second; ++column) {
                link.terms.push_back({column, program_.columns[column].value - least});
            }
            add_row(std::move(link), true);
        }
    }
    for (Column& column : program_.columns) {
        column.number = numbers_[column.variable];
        std::tie(column.first_indicator, column.end_of_indicators) =
            indicators_[column.variable].value_or(std::pair(0, 0));
    }
    add_cliques(program_, std::move(exclusions_));
    program_.tours = std::move(tours);
    return std::move(program_);
}

}  // namespace backtrack::cp::detail
