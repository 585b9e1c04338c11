// Comparisons as text, Markdown and CSV.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <cmath>
#include <ranges>
#include <utility>

#include <algorithm>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/json.hpp"
#include "analysis/render/wording.hpp"
#include "tables.hpp"

namespace backtrack::analysis {

using namespace detail;

namespace {

using Cells = std::vector<std::string>;

/// In characters, not bytes.
std::size_t width_of(const std::string& text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

bool is_left(const Table& table, std::size_t column) {
    return column < table.left_columns || (table.ends_with_list && column + 1 == table.header.size());
}

/// The header and the rows, escaped and padded to their columns.
std::vector<Cells> aligned(const Table& table, std::string (*escape)(std::string_view)) {
    std::vector<Cells> lines{table.header};
    lines.insert(lines.end(), table.rows.begin(), table.rows.end());
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        std::size_t width = 3;
        for (Cells& line : lines) {
            line[column] = escape(line[column]);
            width = std::max(width, width_of(line[column]));
        }
        for (Cells& line : lines) {
            line[column].insert(is_left(table, column) ? line[column].size() : 0, width - width_of(line[column]), ' ');
        }
    }
    return lines;
}

constexpr std::size_t terminal_width = 100;
constexpr std::size_t terminal_height = 24;

/// The list that ends a line, from `indent` on. What does not fit goes on further lines while some are `spare`.
std::string fitted(std::string list, std::size_t indent, std::size_t& spare) {
    const std::size_t room = std::max<std::size_t>(terminal_width - std::min(indent, terminal_width), 20);
    std::string text;
    list.erase(list.find_last_not_of(' ') + 1);
    while (width_of(list) > room) {
        const std::size_t end = list.rfind("; ", room - 5);
        if (spare == 0 || end == std::string::npos) {
            return text + (end == std::string::npos ? list.substr(0, list.find("; ")) : list.substr(0, end)) +
                   (list.find("; ") != std::string::npos ? "; ..." : "");
        }
        --spare;
        text += list.substr(0, end + 1) + '\n' + std::string(indent, ' ');
        list.erase(0, end + 2);
    }
    return text + list;
}

std::string as_text(const Table& table) {
    std::string text = table.title.empty() ? "" : for_terminal(table.title) + '\n';
    // A table that is longer than a screen anyway leaves nothing out.
    const std::size_t lines = 2 + table.rows.size() + table.notes.size();
    std::size_t spare = lines > terminal_height ? SIZE_MAX : terminal_height - lines;
    for (Cells& line : aligned(table, for_terminal)) {
        const std::string list = table.ends_with_list ? std::exchange(line.back(), "") : "";
        const std::string start = fmt::format("{}", fmt::join(line, "  "));
        text += start + fitted(list, width_of(start), spare);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    for (const std::string& note : table.notes) {
        text += for_terminal(note) + '\n';
    }
    return text;
}

/// A bar for the baseline's last level under each depth limit, on a logarithmic scale.
std::string levels_plot(std::span<const Comparison> comparisons) {
    constexpr double longest_bar = 60;
    const auto level_of = [](const Comparison& each) { return each.rows[each.baseline].last_level.value_or(0); };
    const double greatest =
        std::log1p(static_cast<double>(std::ranges::max(comparisons | std::views::transform(level_of))));
    std::string text =
        for_terminal(name_of(comparisons[0].rows[comparisons[0].baseline])) + ", on a logarithmic scale\n";
    for (const Comparison& each : comparisons) {
        const double share = std::log1p(static_cast<double>(level_of(each))) / std::max(greatest, 1.0);
        text += fmt::format("depth {:>3}  {} {}\n", each.depth_limit.value_or(0),
                            std::string(std::lround(share * longest_bar), '#'),
                            each.rows[each.baseline].last_level ? grouped(level_of(each)) : "unknown");
    }
    return text;
}

std::string as_markdown(const Table& table) {
    std::vector<Cells> lines = aligned(table, for_markdown);
    Cells ruler;
    for (const std::string& heading : lines.front()) {
        ruler.push_back(std::string(width_of(heading) - 1, '-') + (is_left(table, ruler.size()) ? '-' : ':'));
    }
    lines.insert(lines.begin() + 1, ruler);
    std::string text = table.title.empty() ? "" : "### " + for_markdown(table.title) + "\n\n";
    for (const Cells& line : lines) {
        text += fmt::format("| {} |\n", fmt::join(line, " | "));
    }
    for (const std::string& note : table.notes) {
        text += '\n' + for_markdown(note) + '\n';
    }
    return text;
}

std::string csv_line(Cells cells) {
    std::ranges::transform(cells, cells.begin(), csv_field);
    return fmt::format("{}\n", fmt::join(cells, ","));
}

std::string as_csv(std::span<const Comparison> comparisons) {
    const std::vector<std::string> pruners = pruner_columns(comparisons);
    Cells header{"instance", "strategy",  "variant",         "pruners",          "ordering",      "status",
                 "answer",   "disagrees", "nodes",           "seconds",          "least_seconds", "greatest_seconds",
                 "repeats",  "ratio",     "estimated_nodes", "estimated_seconds"};
    for (const std::string& pruner : pruners) {
        header.push_back("cuts: " + pruner);
    }
    header.insert(header.end(), {"method", "runs", "table_hits", "table_entries", "table_bytes"});
    const bool has_depths =
        std::ranges::any_of(comparisons, [](const Comparison& each) { return each.depth_limit.has_value(); });
    if (has_depths) {
        header.insert(header.end(), {"max_depth", "last_level"});
    }
    std::string text = csv_line(header);
    const auto real = [](double number) { return fmt::format("{:.6g}", number); };
    for (const Comparison& comparison : comparisons) {
        for (const Measurement& row : comparison.rows) {
            Cells cells{comparison.name,
                        row.strategy,
                        row.variant,
                        fmt::format("{}", fmt::join(row.pruners, ",")),
                        row.ordering,
                        std::string(to_string(row.status)),
                        row.answer,
                        row.disagrees ? "true" : "false",
                        std::to_string(row.statistics.nodes),
                        real(row.seconds),
                        real(row.least_seconds),
                        real(row.greatest_seconds),
                        std::to_string(row.repeats),
                        row.ratio ? real(*row.ratio) : "",
                        row.estimate ? real(whole_nodes(row)) : "",
                        row.estimate ? real(whole_seconds(row)) : ""};
            for (const std::string& pruner : pruners) {
                const auto found = std::ranges::find(row.statistics.cuts, pruner, &PrunerCuts::pruner);
                cells.push_back(found == row.statistics.cuts.end() ? "" : std::to_string(found->cuts));
            }
            cells.emplace_back(row.method ? to_string(*row.method) : "");
            cells.push_back(std::to_string(row.runs));
            if (const std::optional<TableStatistics>& table = row.statistics.table) {
                cells.insert(cells.end(), {std::to_string(table->hits), std::to_string(table->entries),
                                           std::to_string(table->bytes)});
            }
            cells.resize(header.size());
            if (has_depths) {
                cells.end()[-2] = comparison.depth_limit ? std::to_string(*comparison.depth_limit) : "";
                cells.back() = row.last_level ? std::to_string(*row.last_level) : "";
            }
            text += csv_line(cells);
        }
    }
    return text;
}

std::string as_tables(std::span<const Comparison> comparisons, std::string (*write)(const Table&)) {
    std::vector<std::string> parts;
    for (const Comparison& comparison : comparisons) {
        parts.push_back(write(results_table(comparison, write == as_text)));
    }
    if (comparisons.size() > 1) {
        parts.push_back(write(growth_table(comparisons)));
    }
    if (comparisons.size() > 1 && write == as_text && are_by_depth(comparisons)) {
        parts.push_back(levels_plot(comparisons));
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

}  // namespace

std::string render(std::span<const Comparison> comparisons, Format format) {
    switch (format) {
        case Format::text:
            return as_tables(comparisons, as_text);
        case Format::markdown:
            return as_tables(comparisons, as_markdown);
        case Format::csv:
            return as_csv(comparisons);
        case Format::json:
            return to_json(comparisons);
        case Format::html:
            return to_html(comparisons);
        default:
            refuse_format("a comparison", "text, CSV, JSON, Markdown or HTML");
    }
}

}  // namespace backtrack::analysis
