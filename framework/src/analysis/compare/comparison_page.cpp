#include <fmt/format.h>

#include <algorithm>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"
#include "chart.hpp"
#include "tables.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::string_view comparison_style = R"(
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line); }
th { color: var(--faint); font-weight: 600; }
th:first-child, td:first-child { text-align: left; }
tbody tr:hover { background: var(--shade); }
tr.disagrees { color: var(--bad); font-weight: 600; }
.swatch { margin-right: 8px; }
.charts { display: flex; flex-wrap: wrap; gap: 8px 24px; }
figure { margin: 16px 0 0; flex: 1 1 420px; max-width: 570px; }
figcaption { font-weight: 600; font-size: 14px; }
figure text { font-size: 12px; fill: var(--faint); }
.grid { stroke: var(--line); }
)";

std::size_t style_of(const std::vector<std::string>& names, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

/// Its first column is the legend of the charts. `measured` is null for the table of growth.
std::string html_table(const Table& table, const std::vector<std::string>& names, const Comparison* measured) {
    std::string html = "<div class=\"scroll\"><table>\n<thead><tr>";
    for (const std::string& heading : table.header) {
        html += "<th>" + for_html(heading) + "</th>";
    }
    html += "</tr></thead>\n<tbody>\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += measured != nullptr && measured->rows[row].disagrees ? "<tr class=\"disagrees\">" : "<tr>";
        std::string mark = swatch(style_of(names, table.rows[row].front()));
        for (const std::string& cell : table.rows[row]) {
            html += "<td>" + std::exchange(mark, "") + for_html(cell) + "</td>";
        }
        html += "</tr>\n";
    }
    html += "</tbody></table></div>\n";
    for (const std::string& note : table.notes) {
        html += "<p class=\"note\">" + for_html(note) + "</p>\n";
    }
    return html;
}

std::string growth_chart(const std::string& title, std::span<const Comparison> comparisons,
                         const std::vector<std::string>& names, double (*figure)(const Measurement&),
                         std::string (*word)(double)) {
    std::vector<std::string> labels;
    for (const Comparison& comparison : comparisons) {
        labels.push_back(comparison.name);
    }
    std::vector<Curve> curves;
    for (const std::string& name : names) {
        Curve& curve = curves.emplace_back(Curve{name, curves.size()});
        for (std::size_t place = 0; place < comparisons.size(); ++place) {
            if (const Measurement* row = find_row(comparisons[place], name)) {
                curve.points.push_back({place, figure(*row), row->estimate.has_value()});
            }
        }
    }
    return log_chart(title, labels, curves, word);
}

std::string depth_chart(const Comparison& comparison, const std::vector<std::string>& names) {
    std::vector<std::string> labels;
    std::vector<Curve> curves;
    for (const Measurement& row : comparison.rows) {
        Curve& curve = curves.emplace_back(Curve{name_of(row), style_of(names, name_of(row))});
        for (const std::uint64_t nodes : row.statistics.nodes_per_depth) {
            if (curve.points.size() == labels.size()) {
                labels.push_back(std::to_string(labels.size()));
            }
            curve.points.push_back({curve.points.size(), static_cast<double>(nodes)});
        }
    }
    return log_chart("Nodes per depth", labels, curves, rounded);
}

}  // namespace

std::string to_html(std::span<const Comparison> comparisons) {
    const std::vector<std::string> names = row_names(comparisons);
    std::string body =
        "<p class=\"note\">Time is the median of runs made in turns, and spread is their range over it. Ratio is time "
        "over "
        "the baseline's. Scales are logarithmic, and hollow points are estimates.</p>\n";
    if (comparisons.size() > 1) {
        body += fmt::format("<h2>Growth</h2>\n<div class=\"charts\">{}{}</div>\n{}",
                            growth_chart("Time", comparisons, names, whole_seconds, duration),
                            growth_chart("Nodes", comparisons, names, whole_nodes, rounded),
                            html_table(growth_table(comparisons), names, nullptr));
    }
    for (const Comparison& comparison : comparisons) {
        body += fmt::format("<h2>{}</h2>\n{}<div class=\"charts\">{}</div>\n", for_html(comparison.name),
                            html_table(results_table(comparison), names, &comparison), depth_chart(comparison, names));
    }
    return page("Search strategies compared", comparison_style, body);
}

}  // namespace backtrack::analysis::detail
