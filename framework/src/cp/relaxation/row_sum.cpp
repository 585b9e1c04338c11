#include "row_sum.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace backtrack::cp::detail {

void RowSum::assign(const Multiples& multiples) {
    constexpr double largest_factor = 0x1p50;
    constexpr double largest_total = 0x1p108;
    for (const ColumnIndex column : columns_) {
        coefficients_[column] = is_used_[column] = 0;
    }
    columns_.clear();
    rows_.clear();
    double greatest = 0;
    double total = 0;
    for (const auto [row, factor] : multiples) {
        greatest = std::max(greatest, std::abs(factor));
        total += std::abs(factor) * program_.rows[row].size;
    }
    const double scale = std::min(largest_factor / greatest, largest_total / total);
    if (!std::isnormal(total) || !std::isnormal(scale)) {
        return;
    }
    for (const auto [row, factor] : multiples) {
        const Value whole = std::llround(factor * scale);
        if (whole == 0) {
            continue;
        }
        rows_.push_back({row, whole});
        for (const auto [column, coefficient] : program_.rows[row].terms) {
            coefficients_[column] += Wide{whole} * coefficient;
            if (std::exchange(is_used_[column], 1) == 0) {
                columns_.push_back(column);
            }
        }
        ticks += 1 + program_.rows[row].terms.size() / 3;
    }
}

void RowSum::negate() {
    std::ranges::for_each(rows_, [](WholeMultiple& each) { each.factor = -each.factor; });
    std::ranges::for_each(columns_, [&](ColumnIndex column) { coefficients_[column] = -coefficients_[column]; });
}

/// All the columns of one variable become one term, which knows that the variable takes just one value.
DerivedSum RowSum::as_constraint(const Store& store, const Journal& journal) {
    DerivedSum sum;
    for (const auto [row, factor] : rows_) {
        sum.limit += Wide{factor} * (factor > 0 ? program_.rows[row].bounds.max : program_.rows[row].bounds.min);
    }
    const std::vector<Column>& columns = program_.columns;
    const auto add_number = [&](ColumnIndex column) {
        if (const Index x = columns[column].variable; journal[x].min == journal[x].max) {
            sum.limit -= coefficients_[column] * store[x].min;
        } else {
            sum.add(x, coefficients_[column]);
        }
    };
    std::vector<DerivedSum::Price> prices;
    for (const ColumnIndex column : columns_) {
        const Column& own = columns[column];
        if (own.kind == Column::Kind::auxiliary) {
            sum.limit -= std::min<Wide>(coefficients_[column], 0);
        } else if (own.first_indicator == own.end_of_indicators) {
            coefficients_[column] != 0 ? add_number(column) : void();
        } else if (std::exchange(is_priced_[own.first_indicator], 1) == 0) {
            const Wide slope = own.number ? coefficients_[*own.number] : 0;
            prices.clear();
            for (ColumnIndex each = own.first_indicator; each != own.end_of_indicators; ++each) {
                prices.push_back({columns[each].value, slope * columns[each].value + coefficients_[each]});
            }
            sum.add(own.variable, prices);
        }
    }
    std::ranges::for_each(columns_, [&](ColumnIndex column) { is_priced_[columns[column].first_indicator] = 0; });
    ticks += columns_.size() + sum.ticks();
    return sum;
}

}  // namespace backtrack::cp::detail
