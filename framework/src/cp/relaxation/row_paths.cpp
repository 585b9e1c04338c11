#include "row_paths.hpp"

#include <algorithm>
#include <map>

namespace backtrack::cp::detail {

std::vector<Multiples> row_paths(const LinearProgram& program, const ActiveRows& active,
                                 backtrack::detail::Random& random, std::uint64_t& ticks) {
    constexpr std::size_t longest_path = 6;
    constexpr std::size_t longest_added_row = 12;
    constexpr std::size_t most_starts = 300;
    const auto room_of = [&](ColumnIndex column) {
        const Range bounds = program.columns[column].bounds;
        const double value = active.values[column];
        const double room = std::min(value - static_cast<double>(bounds.min), static_cast<double>(bounds.max) - value);
        return bounds.max - bounds.min > 1 ? room : 0;
    };
    const auto is_fractional = [&](Row::Term term) { return fraction_of(active.values[term.column]) > rounding_noise; };
    std::multimap<ColumnIndex, std::pair<std::uint32_t, Value>> short_rows;  // with the column's coefficient in each
    std::vector<std::uint32_t> starts;
    for (const std::uint32_t row : active.binding_rows()) {
        const std::vector<Row::Term>& terms = program.rows[row].terms;
        for (const auto [column, coefficient] : terms) {
            if (terms.size() <= longest_added_row && row < active.model_row_count() &&
                room_of(column) > rounding_noise) {
                short_rows.emplace(column, std::pair(row, coefficient));
            }
        }
        if (std::ranges::any_of(terms, [](Row::Term term) { return magnitude(term.coefficient) > 1; }) &&
            std::ranges::any_of(terms, is_fractional)) {
            starts.push_back(row);
        }
        ticks += terms.size();
    }
    std::vector<Multiples> paths;
    for (const std::uint32_t start : starts) {
        Multiples path;
        std::map<ColumnIndex, double> sum;
        std::vector<Multiple> choices{{start, 1}};
        while (path.size() < longest_path && !choices.empty() &&
               (!path.empty() || random.below(starts.size()) < most_starts)) {
            const auto [row, factor] = path.emplace_back(choices[random.below(choices.size())]);
            paths.push_back(path);
            for (const auto [column, coefficient] : program.rows[row].terms) {
                sum[column] += factor * static_cast<double>(coefficient);
            }
            choices.clear();
            for (const auto& [column, coefficient] : sum) {
                const auto [first, end] = short_rows.equal_range(column);
                for (auto each = first; each != end && std::abs(coefficient) > rounding_noise; ++each) {
                    if (const auto [other, own] = each->second; std::ranges::count(path, other, &Multiple::row) == 0) {
                        choices.push_back({other, -coefficient / static_cast<double>(own)});
                    }
                }
            }
            ticks += 8 * sum.size() + choices.size();
        }
    }
    return paths;
}

}  // namespace backtrack::cp::detail
