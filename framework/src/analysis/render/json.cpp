#include "json.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/control_characters.hpp"

namespace backtrack::analysis::detail {

namespace {

using Json = nlohmann::ordered_json;

std::string line(const Json& record) {
    return backtrack::detail::escape_controls(record.dump(-1, ' ', false, Json::error_handler_t::replace)) + '\n';
}

Json convert(const std::optional<Figure>& figure) {
    return figure ? Json{{"value", figure->value}, {"low", figure->low}, {"high", figure->high}} : Json();
}

Json convert(const Estimate& estimate) {
    return {{"nodes", convert(estimate.nodes)},
            {"solutions", convert(estimate.solutions)},
            {"seconds", convert(estimate.seconds)},
            {"probes", estimate.probes},
            {"exact", estimate.exact},
            {"warnings", estimate.warnings}};
}

Json convert(const TableStatistics& table) {
    return {{"name", table.name},
            {"hits", std::to_string(table.hits)},
            {"entries", std::to_string(table.entries)},
            {"bytes", std::to_string(table.bytes)}};
}

/// A cost is a number, or for a tuple a list. Whole numbers keep all their digits.
Json convert(const std::vector<Improvement>& improvements) {
    Json list = Json::array();
    for (const Improvement& improvement : improvements) {
        Json parts = Json::array();
        for (const long double part : improvement.cost) {
            const bool is_whole = part == std::floor(part) && std::abs(part) < 0x1p63L;
            parts.push_back(is_whole ? Json(static_cast<std::int64_t>(part)) : Json(static_cast<double>(part)));
        }
        list.push_back({{"seconds", improvement.seconds}, {"cost", parts.size() == 1 ? parts.front() : parts}});
    }
    return list;
}

}  // namespace

std::string to_json(const CheckReport& report) {
    constexpr std::array faults{"cuts_solution",  "overestimates",      "wrong_weights",  "bad_undo",
                                "unstable_moves", "not_monotone",       "wrong_key",      "wrong_dominance",
                                "keeps_history",  "wrong_multiplicity", "wrong_generator"};
    Json findings = Json::array();
    for (const Finding& finding : report.findings) {
        findings.push_back({{"fault", faults.at(static_cast<std::size_t>(finding.fault))},
                            {"part", finding.part},
                            {"explanation", finding.explanation},
                            {"path", finding.path}});
        if (finding.other_path) {
            findings.back()["other_path"] = *finding.other_path;
        }
    }
    return line({{"type", "check"},
                 {"name", report.name},
                 {"findings", findings},
                 {"exhaustive", report.exhaustive},
                 {"depth", report.depth ? Json(*report.depth) : Json()},
                 {"nodes", std::to_string(report.nodes)},
                 {"solutions", std::to_string(report.solutions)},
                 {"cuts", std::to_string(report.cuts)},
                 {"samples", report.samples},
                 {"recounts", std::to_string(report.recounts)},
                 {"recounted", to_string(report.recounted)},
                 {"notes", report.notes}});
}

std::string to_json(const Estimate& estimate) {
    Json record{{"type", "estimate"}, {"name", estimate.name}};
    record.update(convert(estimate));
    return line(record);
}

std::string to_json(std::span<const Comparison> comparisons) {
    std::string text;
    for (const Comparison& comparison : comparisons) {
        for (const Measurement& row : comparison.rows) {
            Json cuts = Json::object();
            for (const PrunerCuts& each : row.statistics.cuts) {
                cuts[each.pruner] = std::to_string(each.cuts);
            }
            Json record{{"type", "comparison"},
                        {"instance", &comparison - comparisons.data()},
                        {"name", comparison.name},
                        {"strategy", row.strategy},
                        {"variant", row.variant},
                        {"pruners", row.pruners},
                        {"ordering", row.ordering},
                        {"status", to_string(row.status)},
                        {"answer", row.answer},
                        {"disagrees", row.disagrees},
                        {"nodes", std::to_string(row.statistics.nodes)},
                        {"cuts", cuts},
                        {"seconds", row.seconds},
                        {"least_seconds", row.least_seconds},
                        {"greatest_seconds", row.greatest_seconds},
                        {"repeats", row.repeats},
                        {"baseline", &row == &comparison.rows[comparison.baseline]},
                        {"ratio", row.ratio ? Json(*row.ratio) : Json()},
                        {"estimate", row.estimate ? convert(*row.estimate) : Json()},
                        {"runs", row.runs},
                        {"method", row.method ? Json(to_string(*row.method)) : Json()},
                        {"table", row.statistics.table ? convert(*row.statistics.table) : Json()},
                        {"improvements", convert(row.improvements)}};
            if (comparison.depth_limit) {
                record["max_depth"] = *comparison.depth_limit;
                record["last_level"] = row.last_level ? Json(std::to_string(*row.last_level)) : Json();
            }
            for (const auto& [limit, found, nodes] : row.statistics.answers) {
                record["rounds"].push_back({limit, found ? Json(*found) : Json(), std::to_string(nodes)});
            }
            for (const std::uint64_t nodes : row.statistics.nodes_per_depth) {
                record["nodes_per_depth"].push_back(std::to_string(nodes));
            }
            text += line(record);
        }
    }
    return text;
}

}  // namespace backtrack::analysis::detail
