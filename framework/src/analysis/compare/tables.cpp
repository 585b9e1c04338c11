#include "tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/wording.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr const char* estimate_note =
    "~ is an estimate: the run stopped at its budget. A ? marks one that is unreliable.";

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
    }
}

std::string marked(const Measurement& row, const std::string& figure) {
    return !row.estimate ? figure : "~" + figure + (row.estimate->warnings.empty() ? "" : "?");
}

std::string ratio_text(double ratio) {
    return ratio < 10 ? fmt::format("{:.{}f}", ratio, ratio < 0.1 ? 3 : 2) : rounded(ratio);
}

std::string cuts_text(const Measurement& row, const std::string& pruner) {
    const auto found = std::ranges::find(row.statistics.cuts, pruner, &PrunerCuts::pruner);
    return found == row.statistics.cuts.end() ? "" : (row.estimate ? ">=" : "") + grouped(found->cuts);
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

const Measurement* find_row(const Comparison& comparison, const std::string& name) {
    const auto found = std::ranges::find(comparison.rows, name, name_of);
    return found == comparison.rows.end() ? nullptr : &*found;
}

Table results_table(const Comparison& comparison) {
    const std::vector<std::string> pruners = pruner_columns({&comparison, 1});
    Table table{comparison.name, 1, {"strategy", "answer", "nodes"}};
    for (const std::string& pruner : pruners) {
        table.header.push_back("cuts: " + pruner);
    }
    table.header.insert(table.header.end(), {"time", "spread", "ratio"});

    const Measurement& baseline = comparison.rows.at(comparison.baseline);
    for (const Measurement& row : comparison.rows) {
        std::vector<std::string> cells{
            name_of(row), row.answer + (row.disagrees ? " DISAGREES" : ""),
            row.estimate ? marked(row, rounded(whole_nodes(row))) : grouped(row.statistics.nodes)};
        for (const std::string& pruner : pruners) {
            cells.push_back(cuts_text(row, pruner));
        }
        cells.push_back(marked(row, duration(whole_seconds(row))));
        const bool has_spread = row.repeats > 1 && row.seconds > 0;
        cells.push_back(
            has_spread ? fmt::format("{:.0f}%", 100 * (row.greatest_seconds - row.least_seconds) / row.seconds) : "");
        const bool is_measured = row.estimate || &row == &baseline;
        cells.push_back(row.ratio ? marked(is_measured ? row : baseline, ratio_text(*row.ratio)) : "");
        table.rows.push_back(std::move(cells));
        if (row.estimate) {
            add_once(table.notes, estimate_note);
        } else if (row.status != Status::complete) {
            add_once(table.notes,
                     fmt::format("Some rows are partial: they ended with the status {}.", to_string(row.status)));
        }
    }
    if (comparison.has_disagreement()) {
        table.notes.emplace_back("The answers disagree, so a pruner or a model is wrong: run check.");
    }
    return table;
}

Table growth_table(std::span<const Comparison> comparisons) {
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
            if (row != nullptr && row->estimate) {
                add_once(table.notes, estimate_note);
            }
            if (row != nullptr && whole_nodes(*row) > 0) {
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
