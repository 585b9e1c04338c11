#include <fmt/format.h>

#include <utility>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"
#include "chart.hpp"
#include "cost_chart.hpp"
#include "figure.hpp"
#include "legend.hpp"
#include "tables.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::string_view comparison_style = R"(
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line); }
th { color: var(--faint); font-weight: 600; white-space: normal; vertical-align: bottom; }
th:first-child, td:first-child, .listing :is(th, td):last-child { text-align: left; }
tr.disagrees { color: var(--bad); font-weight: 600; }
.swatch { margin-right: 8px; }
.charts { display: flex; flex-wrap: wrap; gap: 8px 24px; }
figure { margin: 16px 0 0; flex: 1 1 420px; max-width: 570px; }
figcaption { font-weight: 600; font-size: 14px; }
figure text { font-size: 12px; fill: var(--faint); }
.grid { stroke: var(--line); }
)";

constexpr std::string_view introduction =
    "<p class=\"note\">Time is the median of samples taken in turns, and spread is their range over it. Ratio is time "
    "over the baseline's. Time and nodes have logarithmic scales, and a hollow point is from a run that stopped early. "
    "Point at a name or a line to pick it out, and click to keep it; Tab, the arrow keys, Enter and Escape work "
    "too.</p>\n";

/// `measured` is null for the table of growth.
std::string html_table(const Table& table, const std::vector<std::string>& names, const Comparison* measured) {
    std::string html =
        fmt::format("<div class=\"scroll\"><table{}>\n<thead><tr>", table.ends_with_list ? " class=\"listing\"" : "");
    for (const std::string& heading : table.header) {
        html += "<th>" + for_html(heading) + "</th>";
    }
    html += "</tr></thead>\n<tbody>\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const std::size_t line = place_among(names, table.rows[row].front());
        const bool disagrees = measured != nullptr && measured->rows[row].disagrees;
        html += fmt::format("<tr data-line=\"{}\"{}>", line, disagrees ? " class=\"disagrees\"" : "");
        std::string mark = swatch(line);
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
        labels.push_back(are_by_depth(comparisons) ? "depth " + std::to_string(comparison.depth_limit.value_or(0))
                                                   : comparison.name);
    }
    std::vector<Curve> curves;
    for (const std::string& name : names) {
        Curve& curve = curves.emplace_back(Curve{name, curves.size()});
        for (std::size_t place = 0; place < comparisons.size(); ++place) {
            if (const Measurement* row = find_row(comparisons[place], name)) {
                const Accuracy accuracy = row->estimate           ? Accuracy::estimated
                                          : row->is_lower_bound() ? Accuracy::lower_bound
                                                                  : Accuracy::measured;
                curve.points.push_back({place, figure(*row), accuracy});
            }
        }
    }
    return log_chart(title, labels, curves, word);
}

std::string depth_chart(const Comparison& comparison, const std::vector<std::string>& names) {
    std::vector<std::string> labels;
    std::vector<Curve> curves;
    for (const Measurement& row : comparison.rows) {
        Curve& curve = curves.emplace_back(Curve{name_of(row), place_among(names, name_of(row))});
        for (const std::uint64_t nodes : row.statistics.nodes_per_depth) {
            if (curve.points.size() == labels.size()) {
                labels.push_back(std::to_string(labels.size()));
            }
            curve.points.push_back({curve.points.size(), static_cast<double>(nodes)});
        }
    }
    return log_chart("Nodes per depth", labels, curves, rounded);
}

/// Charts with their legend; nothing if there is no chart.
std::string with_legend(const std::string& charts, const std::vector<std::string>& shown,
                        const std::vector<std::string>& names) {
    return charts.empty() ? "" : "<div class=\"charts\">" + charts + legend(shown, names) + "</div>\n";
}

}  // namespace

std::string to_html(std::span<const Comparison> comparisons) {
    const std::vector<std::string> names = row_names(comparisons);
    std::string body(introduction);
    if (comparisons.size() > 1) {
        const auto last_level = [](const Measurement& row) { return static_cast<double>(row.last_level.value_or(0)); };
        const std::string charts = (are_by_depth(comparisons) ? growth_chart("Nodes on the last level", comparisons,
                                                                             names, last_level, rounded)
                                                              : "") +
                                   growth_chart("Time", comparisons, names, whole_seconds, duration) +
                                   growth_chart("Nodes", comparisons, names, whole_nodes, rounded);
        body += fmt::format("<h2>Growth</h2>\n{}{}", with_legend(charts, names, names),
                            html_table(growth_table(comparisons), names, nullptr));
    }
    for (const Comparison& comparison : comparisons) {
        const std::string charts = cost_chart(comparison, names) + depth_chart(comparison, names);
        body += fmt::format("<h2>{}</h2>\n{}{}", for_html(comparison.name),
                            html_table(results_table(comparison), names, &comparison),
                            with_legend(charts, row_names({&comparison, 1}), names));
    }
    return page("Search strategies compared", std::string(comparison_style).append(legend_style()),
                body.append(legend_script()));
}

}  // namespace backtrack::analysis::detail
