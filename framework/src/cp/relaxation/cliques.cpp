#include "cliques.hpp"

#include <algorithm>
#include <numeric>

namespace backtrack::cp::detail {

std::optional<Exclusion> exclusion_in(const Row& row, const std::vector<Column>& columns) {
    const auto is_unit = [&](Row::Term term) {
        return magnitude(term.coefficient) == 1 && columns[term.column].bounds == Range{0, 1};
    };
    if (row.terms.size() != 2 || row.bounds.max != row.bounds.min + 1 || !std::ranges::all_of(row.terms, is_unit)) {
        return std::nullopt;
    }
    const auto fact = [](Row::Term term) { return 2 * term.column + (term.coefficient > 0 ? 1 : 0); };
    return Exclusion(fact(row.terms[0]), fact(row.terms[1]));
}

/// Each pair that no row has yet is grown greedily, for as long as the work stays in proportion.
void add_cliques(LinearProgram& program, std::vector<Exclusion> exclusions) {
    constexpr std::int64_t looks_for_each_pair = 100;
    constexpr std::int64_t most_looks = 20'000'000;
    std::int64_t looks_left = std::min(looks_for_each_pair * std::ssize(exclusions), most_looks);
    for (std::size_t at = exclusions.size(); at-- != 0;) {
        exclusions.emplace_back(exclusions[at].second, exclusions[at].first);
    }
    std::ranges::sort(exclusions);
    exclusions.erase(std::ranges::unique(exclusions).begin(), exclusions.end());
    std::vector<std::uint32_t> starts(2 * program.columns.size() + 1);
    std::ranges::for_each(exclusions, [&](Exclusion each) { ++starts[each.first + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const auto place_of = [&](std::uint32_t one, std::uint32_t other) -> std::optional<std::size_t> {
        const auto end = exclusions.begin() + starts[one + 1];
        const auto found = std::lower_bound(exclusions.begin() + starts[one], end, Exclusion(one, other));
        --looks_left;
        return found != end && found->second == other ? std::optional(found - exclusions.begin()) : std::nullopt;
    };
    std::vector<bool> is_covered(exclusions.size());
    for (std::size_t at = 0; at < exclusions.size(); ++at) {
        const auto [one, other] = exclusions[at];
        if (is_covered[at] || one > other) {
            continue;
        }
        std::vector clique{one, other};
        const std::uint32_t rarer = starts[one + 1] - starts[one] < starts[other + 1] - starts[other] ? one : other;
        for (std::uint32_t next = starts[rarer]; next != starts[rarer + 1] && looks_left > 0; ++next) {
            const std::uint32_t fact = exclusions[next].second;
            if (std::ranges::all_of(clique, [&](std::uint32_t member) { return place_of(fact, member).has_value(); })) {
                clique.push_back(fact);
            }
        }
        ColumnSum excess{{}, -1};
        for (const std::uint32_t fact : clique) {
            excess.terms.push_back({fact / 2, fact % 2 == 1 ? 1 : -1});
            excess.constant += 1 - fact % 2;
            for (const std::uint32_t member : clique) {
                if (const std::optional<std::size_t> place = fact < member ? place_of(fact, member) : std::nullopt) {
                    is_covered[*place] = true;
                }
            }
        }
        if (std::optional<Row> row = program.row_for(std::move(excess), false)) {
            program.add(std::move(*row));
        }
    }
}

}  // namespace backtrack::cp::detail
