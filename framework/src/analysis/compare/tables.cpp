#include "tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <ranges>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/wording.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr const char* estimate_note =
    "~ is an estimate: the run stopped at its budget. A ? marks one that is unreliable.";

constexpr const char* lower_bound_note =
    ">= before a time: the run stopped at its budget, and the rest of it cannot be foreseen.";

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
    }
}

std::string marked(const Measurement& row, const std::string& figure) {
    if (row.is_lower_bound()) {
        return ">=" + figure;
    }
    return !row.estimate ? figure : "~" + figure + (row.estimate->warnings.empty() ? "" : "?");
}

std::string ratio_text(double ratio) {
    if (ratio < 0.001) {
        return "<0.001";
    }
    return ratio < 10 ? fmt::format("{:.{}f}", ratio, ratio < 0.1 ? 3 : 2) : rounded(ratio);
}

/// Where one of the two times is a lower bound and the other was measured, the ratio has a bound too.
std::string ratio_cell(const Measurement& row, const Measurement& baseline) {
    if (row.ratio) {
        return marked(row.estimate ? row : baseline, ratio_text(*row.ratio));
    }
    const Measurement& other = row.is_lower_bound() ? baseline : row;
    if (row.is_lower_bound() == baseline.is_lower_bound() || other.estimate || other.status == Status::interrupted ||
        baseline.seconds <= 0) {
        return "";
    }
    // Rounding must not make an upper bound 0.
    return (row.is_lower_bound() ? ">=" : "<=") + ratio_text(std::max(row.seconds / baseline.seconds, 0.001));
}

/// "512 B", "1.5 MiB".
std::string memory_text(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < units.size(); ++unit) {
        size /= 1024;
    }
    return fmt::format("{:.3g} {}", size, units.at(unit));
}

/// The pruners that cut something, the busiest first, and the size of a table.
std::string cuts_text(const Measurement& row) {
    std::multimap<std::uint64_t, std::string, std::greater<>> cuts;
    for (const auto& [pruner, count] : row.statistics.cuts) {
        if (count != 0) {
            cuts.emplace(count, pruner + (row.estimate || row.is_lower_bound() ? " >=" : " ") + grouped(count));
        }
    }
    if (const std::optional<TableStatistics>& table = row.statistics.table) {
        cuts.emplace(0, fmt::format("{} in {}", counted(table->entries, "state"), memory_text(table->bytes)));
    }
    return fmt::format("{}", fmt::join(cuts | std::views::values, "; "));
}

/// What was found within a depth limit is exact, as far as it goes.
std::string answer_text(const Measurement& row, bool narrow) {
    constexpr std::size_t most_digits = 20;
    std::string answer = row.answer;
    if (row.status == Status::depth_limit && row.last_level) {
        answer = answer == "unknown" ? "none" : answer.substr(answer.find_first_not_of("<>="));
    }
    if (narrow && answer.size() > most_digits && answer.find_first_not_of(">=0123456789") == std::string::npos) {
        answer = answer.substr(0, most_digits / 2) + "..." + answer.substr(answer.size() - 4);
    }
    return answer + (row.disagrees ? " DISAGREES" : "");
}

/// What the marks on a row's time mean.
void explain_marks(const Measurement& row, Table& table) {
    if (row.estimate) {
        add_once(table.notes, estimate_note);
    } else if (row.is_lower_bound()) {
        add_once(table.notes, lower_bound_note);
    }
}

}  // namespace

std::string name_of(const Measurement& row) {
    return row.variant.empty() ? row.strategy : row.strategy + " " + row.variant;
}

std::vector<std::string> pruner_columns(std::span<const Comparison> comparisons) {
    std::vector<std::string> names;
    for (const Comparison& comparison : comparisons) {
        for (const Measurement& row : comparison.rows) {
            std::ranges::for_each(row.pruners, [&](const std::string& pruner) { add_once(names, pruner); });
        }
    }
    return names;
}

std::vector<std::string> row_names(std::span<const Comparison> comparisons) {
    std::vector<std::string> names;
    for (const Comparison& comparison : comparisons) {
        std::ranges::for_each(comparison.rows, [&](const Measurement& row) { add_once(names, name_of(row)); });
    }
    return names;
}

std::size_t place_among(const std::vector<std::string>& names, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

const Measurement* find_row(const Comparison& comparison, const std::string& name) {
    const auto found = std::ranges::find(comparison.rows, name, name_of);
    return found == comparison.rows.end() ? nullptr : &*found;
}

Table results_table(const Comparison& comparison, bool narrow) {
    Table table{.title = comparison.name,
                .header = {"strategy", comparison.depth_limit ? "found" : "answer", "nodes"},
                .ends_with_list = true};
    if (comparison.depth_limit) {
        table.header.emplace_back("last level");
        table.notes.push_back(
            fmt::format("Only solutions within depth {0} are found, and the last level has the nodes at depth {0}.",
                        *comparison.depth_limit));
    }
    table.header.insert(table.header.end(), {"time", "spread", "ratio", "cuts"});
    std::erase(table.header, narrow ? "spread" : "");

    const Measurement& baseline = comparison.rows.at(comparison.baseline);
    for (const Measurement& row : comparison.rows) {
        std::vector<std::string> cells{
            name_of(row), answer_text(row, narrow),
            marked(row, row.estimate ? rounded(whole_nodes(row)) : grouped(row.statistics.nodes))};
        if (comparison.depth_limit) {
            cells.push_back(row.last_level ? grouped(*row.last_level) : "");
        }
        cells.push_back(marked(row, duration(whole_seconds(row))));
        if (!narrow) {
            const bool has_spread = row.repeats > 1 && row.seconds > 0;
            cells.push_back(has_spread
                                ? fmt::format("{:.0f}%", 100 * (row.greatest_seconds - row.least_seconds) / row.seconds)
                                : "");
        }
        cells.insert(cells.end(), {ratio_cell(row, baseline), cuts_text(row)});
        table.rows.push_back(std::move(cells));
        explain_marks(row, table);
        if (row.status == Status::gap_limit) {
            add_once(table.notes, "Some rows ended within the gap, so their costs may differ by that much.");
        } else if (row.status != Status::complete && row.status != Status::time_limit &&
                   (row.status != Status::depth_limit || !comparison.depth_limit)) {
            add_once(table.notes,
                     fmt::format("Some rows are partial: they ended with the status {}.", to_string(row.status)));
        }
    }
    if (!comparison.note.empty()) {
        table.notes.push_back(comparison.note);
    }
    std::ranges::move(summary_of(comparison), std::back_inserter(table.notes));
    if (comparison.has_disagreement()) {
        table.notes.emplace_back("The answers disagree, so a pruner or a model is wrong: run check.");
    }
    return table;
}

bool are_by_depth(std::span<const Comparison> comparisons) {
    return comparisons.front().depth_limit != comparisons.back().depth_limit;
}

namespace {

Table levels_table(std::span<const Comparison> comparisons) {
    const std::vector<std::string> names = row_names(comparisons);
    Table table{"Nodes on the last level, by depth", 1, {"strategy"}};
    for (const std::string& name : names) {
        table.rows.push_back({name});
    }
    for (const Comparison& comparison : comparisons) {
        table.header.push_back(comparison.depth_limit ? std::to_string(*comparison.depth_limit) : "");
        for (std::vector<std::string>& cells : table.rows) {
            const Measurement* row = find_row(comparison, cells.front());
            cells.push_back(row != nullptr && row->last_level ? grouped(*row->last_level) : "");
        }
    }
    return table;
}

}  // namespace

Table growth_table(std::span<const Comparison> comparisons) {
    if (are_by_depth(comparisons)) {
        return levels_table(comparisons);
    }
    Table table{"Growth", 1, {"strategy"}};
    for (const Comparison& comparison : comparisons) {
        table.header.push_back(comparison.name);
    }
    table.header.emplace_back("nodes per step");
    for (const std::string& name : row_names(comparisons)) {
        std::vector<std::string> cells{name};
        std::vector<const Measurement*> present;
        for (const Comparison& comparison : comparisons) {
            const Measurement* row = find_row(comparison, name);
            cells.push_back(row != nullptr ? marked(*row, duration(whole_seconds(*row))) : "");
            if (row != nullptr) {
                explain_marks(*row, table);
            }
            if (row != nullptr && whole_nodes(*row) > 0 && !row->is_lower_bound()) {
                present.push_back(row);
            }
        }
        cells.emplace_back();
        if (present.size() == comparisons.size()) {
            const double growth = whole_nodes(*present.back()) / whole_nodes(*present.front());
            cells.back() = marked(*present.back(),
                                  "x" + ratio_text(std::pow(growth, 1.0 / static_cast<double>(present.size() - 1))));
        }
        table.rows.push_back(std::move(cells));
    }
    return table;
}

}  // namespace backtrack::analysis::detail
