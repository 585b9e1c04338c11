#include "linear_program.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace backtrack::cp::detail {

namespace {

double size_of(const std::vector<Column>& columns, const ColumnSum& sum) {
    double size = std::abs(static_cast<double>(sum.constant));
    for (const auto [column, coefficient] : sum.terms) {
        const Range bounds = columns[column].bounds;
        size += std::abs(static_cast<double>(coefficient)) *
                static_cast<double>(std::max<Value>({-bounds.min, bounds.max, 1}));
    }
    return size;
}

void merge_terms(std::vector<ColumnSum::Term>& terms) {
    std::ranges::sort(terms, {}, &ColumnSum::Term::column);
    std::size_t kept = 0;
    for (const ColumnSum::Term term : terms) {
        if (kept != 0 && terms[kept - 1].column == term.column) {
            terms[kept - 1].coefficient += term.coefficient;
        } else {
            terms[kept++] = term;
        }
    }
    terms.resize(kept);
    std::erase_if(terms, [](const ColumnSum::Term& term) { return term.coefficient == 0; });
}

}  // namespace

std::optional<Range> LinearProgram::bounds_of(const ColumnSum& sum) const {
    if (size_of(columns, sum) >= Row::largest_size / 2) {
        return std::nullopt;
    }
    Range found{static_cast<Value>(sum.constant), static_cast<Value>(sum.constant)};
    for (const auto [column, coefficient] : sum.terms) {
        const Range bounds = columns[column].bounds;
        found.min += static_cast<Value>(coefficient) * (coefficient > 0 ? bounds.min : bounds.max);
        found.max += static_cast<Value>(coefficient) * (coefficient > 0 ? bounds.max : bounds.min);
    }
    return found;
}

std::optional<Row> LinearProgram::row_for(ColumnSum sum, bool is_equation) const {
    merge_terms(sum.terms);
    const std::optional<Range> bounds = bounds_of(sum);
    if (!bounds || sum.terms.empty() || bounds->min > 0 || bounds->max < (is_equation ? 0 : 1)) {
        return std::nullopt;
    }
    Value divisor = 0;
    for (auto& [column, coefficient] : sum.terms) {
        // One step of a column away from its worst end need do no more than make the inequality hold.
        if (const Wide excess = magnitude(coefficient) - bounds->max; !is_equation && excess > 0) {
            const Wide change = coefficient > 0 ? -excess : excess;
            sum.constant -= change * (coefficient > 0 ? columns[column].bounds.max : columns[column].bounds.min);
            coefficient += change;
        }
        divisor = std::gcd(divisor, static_cast<Value>(coefficient));
    }
    const auto limit = static_cast<Value>(divide_down<Wide>(-sum.constant, divisor));
    Row row{{}, {0, limit}, 0};
    row.terms.reserve(sum.terms.size());
    for (auto& [column, coefficient] : sum.terms) {
        coefficient /= divisor;
        row.terms.push_back({column, static_cast<Value>(coefficient)});
        row.bounds.min +=
            row.terms.back().coefficient * (coefficient > 0 ? columns[column].bounds.min : columns[column].bounds.max);
    }
    row.bounds.min = is_equation ? limit : std::min(row.bounds.min, limit);
    sum.constant = 0;
    row.size = size_of(columns, sum);
    return row;
}

}  // namespace backtrack::cp::detail
