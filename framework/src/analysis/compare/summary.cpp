// What a comparison shows, in words.

#include <fmt/format.h>
#include <cmath>

#include <algorithm>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/wording.hpp"
#include "tables.hpp"

namespace backtrack::analysis::detail {

namespace {

/// The last rounds are those that take the time.
std::vector<std::string> rounds_of(const Measurement& row) {
    constexpr std::size_t most_shown = 4;
    const std::span<const RoundAnswer> rounds = row.statistics.answers;
    std::vector<std::string> lines;
    for (const RoundAnswer& round : rounds.last(std::min(rounds.size(), most_shown))) {
        lines.push_back(
            fmt::format("Round {} of {}: a solution {}.", &round - rounds.data() + 1, name_of(row), round_text(round)));
    }
    return lines;
}

/// The variation that changes the baseline's nodes most, by taking a pruner away or by doing better.
std::string greatest_saving(const Comparison& comparison) {
    const Measurement& baseline = comparison.rows[comparison.baseline];
    const Measurement* best = nullptr;
    double greatest = 1.05;  // less is no saving to speak of
    for (const Measurement& row : comparison.rows) {
        if (row.strategy != baseline.strategy || row.is_lower_bound() || baseline.is_lower_bound() ||
            whole_nodes(row) < 1 || whole_nodes(baseline) < 1) {
            continue;
        }
        const double ratio = whole_nodes(row) / whole_nodes(baseline);
        if (const double saving = row.variant.starts_with("without ") ? ratio : std::max(ratio, 1 / ratio);
            saving > greatest) {
            greatest = saving;
            best = &row;
        }
    }
    if (best == nullptr) {
        return "";
    }
    const std::string factor = greatest < 10 ? fmt::format("{:.1f}", greatest) : rounded(greatest);
    const auto [fewer, more] =
        whole_nodes(*best) < whole_nodes(baseline) ? std::pair(best, &baseline) : std::pair(&baseline, best);
    return best->variant.starts_with("without ")
               ? fmt::format("The pruner {} saved most: without it there are {} times as many nodes.",
                             best->variant.substr(best->variant.find(' ') + 1), factor)
               : fmt::format("The row '{}' saved most: '{}' has {} times as many nodes.", name_of(*fewer),
                             name_of(*more), factor);
}

}  // namespace

std::vector<std::string> summary_of(const Comparison& comparison) {
    std::vector<std::string> lines = rounds_of(comparison.rows[comparison.baseline]);
    if (comparison.has_disagreement() || comparison.rows.size() < 2) {
        return lines;
    }
    const auto time_of = [](const Measurement& row) {
        return row.is_lower_bound() || row.estimate ? INFINITY : row.seconds;
    };
    const Measurement& quickest = *std::ranges::min_element(comparison.rows, {}, time_of);
    if (!quickest.is_lower_bound() && !quickest.estimate) {
        lines.push_back(fmt::format("The least time is {}, by {}.", duration(quickest.seconds), name_of(quickest)));
    }
    const std::string saving = greatest_saving(comparison);
    lines.push_back(!saving.empty() ? saving : "No pruner or ordering of the baseline is seen to save many nodes.");
    return lines;
}

}  // namespace backtrack::analysis::detail
