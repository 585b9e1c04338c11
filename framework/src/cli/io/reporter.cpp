#include "reporter.hpp"
#include "common/number_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json.hpp"

namespace backtrack::cli::detail {

namespace {

std::string cause_of(const Answer& answer) {
    switch (answer.status) {
        case Status::truncated:
            return answer.left_out.empty() ? "the problem leaves some cases out" : answer.left_out;
        case Status::depth_limit:
            return "the tree goes on below --max-depth";
        case Status::node_limit:
            return "stopped by --max-nodes";
        case Status::time_limit:
            return "stopped by --time-limit";
        case Status::solution_limit:
            return "stopped by --max-solutions";
        case Status::overflow:
            return "the count does not fit in 128 bits";
        case Status::shard_complete:
            return "this shard is done; merge gives the answer once all are";
        case Status::memory_limit:
            return "the open nodes would pass the memory limit; see --memory";
        default:
            return "interrupted";
    }
}

bool is_null(const Value& value) { return std::holds_alternative<std::monostate>(value.data()); }

std::string solve_text(const Answer& answer) {
    const bool complete = answer.status == Status::complete;
    if (!answer.score || answer.score->name.empty() || (complete && !answer.solution)) {
        return answer.solution ? answer.solution->text : complete ? "no solution" : "unknown";
    }
    const auto& [name, cost, bound] = *answer.score;
    std::string text = name + ": " + (answer.solution ? to_text(cost) : "unknown");
    if (!complete) {
        text += is_null(bound) ? " (not proved)" : " (not proved; none is better than " + to_text(bound) + ")";
    }
    return answer.solution ? text + '\n' + answer.solution->text : text;
}

std::string conflict_text(const Answer& answer) {
    const bool complete = answer.status == Status::complete;
    if (!answer.conflict) {
        return complete ? "no conflict: there is a solution" : "unknown";
    }
    if (answer.conflict->empty()) {
        return "the variables' domains and definitions conflict, even without any constraint";
    }
    std::string text = complete ? "these constraints conflict, and without any one of them the rest do not:"
                                : "these constraints conflict, but perhaps fewer would:";
    for (const std::string& name : *answer.conflict) {
        text += "\n  " + printable(name);
    }
    return text;
}

std::string statistics_text(const std::string& strategy, const Statistics& statistics) {
    std::string text =
        fmt::format("strategy: {}\nseconds: {:.3f}\nnodes: {}\n", strategy, statistics.seconds, statistics.nodes);
    for (const PrunerCuts& each : statistics.cuts) {
        text += fmt::format("cuts by {}: {}\n", each.pruner, each.cuts);
    }
    if (const std::optional<TableStatistics>& table = statistics.table) {
        text += fmt::format("table {}: {} hits, {} entries, {} bytes\n", table->name, table->hits, table->entries,
                            table->bytes);
    }
    for (const RoundAnswer& round : statistics.answers) {
        text += "round: " + backtrack::detail::round_text(round) + '\n';
    }
    if (statistics.accelerated != 0) {
        text += fmt::format("leaves counted on a GPU: {}\n", statistics.accelerated);
    }
    if (statistics.nodes_per_depth.empty()) {
        return text + (statistics.nodes == 0
                           ? ""
                           : "nodes per depth: unknown, since part of the search ran without --stats\n");
    }
    return text + fmt::format("nodes per depth: {}\n", fmt::join(statistics.nodes_per_depth, " "));
}

}  // namespace

std::string Reporter::solution(std::size_t instance, Printed&& printed) const {
    if (invocation_.front_end->solution) {
        return invocation_.front_end->solution(printed);
    }
    if (invocation_.request.format == Format::text) {
        return std::move(printed.text);
    }
    Fields record{{"type", invocation_.lists_nodes ? "node" : "solution"}, {"instance", instance}};
    record.insert(record.end(), printed.fields.begin(), printed.fields.end());
    return to_json(record);
}

std::optional<std::string> Reporter::summary(std::size_t instance, const std::string& strategy,
                                             const Answer& answer) const {
    if (invocation_.front_end->summary) {
        return invocation_.front_end->summary(answer);
    }
    if (invocation_.request.format == Format::json) {
        return json_summary(instance, strategy, answer);
    }
    if (invocation_.request.format == Format::svg) {
        return answer.solution ? std::optional(answer.solution->text) : std::nullopt;
    }
    if (invocation_.verb == Verb::count) {
        return (invocation_.sizes.empty() ? "" : invocation_.sizes[instance] + " ") +
               (answer.status == Status::complete ? "" : ">=") + to_string(answer.count);
    }
    if (invocation_.verb == Verb::sample && answer.status == Status::complete && answer.count == 0) {
        return "no solution";
    }
    if (invocation_.verb == Verb::explain) {
        return conflict_text(answer);
    }
    return invocation_.verb == Verb::solve ? std::optional(solve_text(answer)) : std::nullopt;
}

std::string Reporter::remarks(const std::string& strategy, const Answer& answer, bool has_begun) const {
    std::string lines;
    if (invocation_.request.format == Format::json) {
        return lines;
    }
    if (invocation_.front_end->summary) {
        return answer.status == Status::truncated ? fmt::format("{}: partial result: {}\n", program_, cause_of(answer))
                                                  : "";
    }
    if (invocation_.request.format == Format::svg && !answer.solution) {
        lines = fmt::format("{}: nothing to draw: {}\n", program_, solve_text(answer));
    }
    if (answer.status != Status::complete && answer.status != Status::solution_limit &&
        answer.status != Status::gap_limit) {
        lines += fmt::format("{}: partial result: {}{}\n", program_, cause_of(answer),
                             has_begun ? "" : " before the search began");
    }
    if (invocation_.checkpoint && can_go_on(answer.status) && has_begun) {
        lines += fmt::format("{0}: to go on: {0} resume {1}\n", program_, *invocation_.checkpoint);
    } else if (invocation_.merges && can_go_on(answer.status)) {
        lines += fmt::format("{}: with --checkpoint FILE, merge saves the work that it does itself\n", program_);
    } else if (invocation_.merges && invocation_.verb == Verb::list) {
        lines += fmt::format("{}: the shards have listed {} solutions, each to its own output\n", program_,
                             to_string(answer.count));
    }
    if (invocation_.request.wants_statistics) {
        lines += statistics_text(strategy, answer.statistics);
    }
    return lines;
}

std::string Reporter::json_summary(std::size_t instance, const std::string& strategy, const Answer& answer) const {
    const Statistics& statistics = answer.statistics;
    Fields record{{"type", "summary"}, {"instance", instance}, {"status", to_string(answer.status)}};
    if (!invocation_.sizes.empty()) {
        record.emplace_back("size", std::stoi(invocation_.sizes[instance]));
    }
    if (invocation_.verb == Verb::explain) {
        record.emplace_back("conflict", answer.conflict
                                            ? Value(Value::List(answer.conflict->begin(), answer.conflict->end()))
                                            : Value());
    } else if (invocation_.verb != Verb::solve) {
        record.emplace_back("count", to_string(answer.count));
    } else if (answer.solution) {
        record.insert(record.end(), answer.solution->fields.begin(), answer.solution->fields.end());
    } else {
        record.emplace_back("solution", Value());
    }
    if (answer.score) {
        record.emplace_back("objective", answer.score->cost);
        record.emplace_back("bound", answer.score->bound);
    }
    if (answer.status == Status::truncated) {
        record.emplace_back("left_out", cause_of(answer));
    }
    record.insert(record.end(), answer.extra.begin(), answer.extra.end());
    record.emplace_back("nodes", std::to_string(statistics.nodes));
    record.emplace_back("seconds", statistics.seconds);
    record.emplace_back("strategy", strategy);

    Objects objects;
    if (invocation_.request.wants_statistics) {
        Value::List depths;
        for (const std::uint64_t nodes : statistics.nodes_per_depth) {
            depths.emplace_back(std::to_string(nodes));
        }
        record.emplace_back("nodes_per_depth", std::move(depths));
        if (statistics.accelerated != 0) {
            record.emplace_back("accelerated", std::to_string(statistics.accelerated));
        }
        if (!statistics.answers.empty()) {
            Value::List rounds;
            for (const auto& [limit, found, nodes] : statistics.answers) {
                rounds.emplace_back(Value::List{limit, found ? Value(*found) : Value(), std::to_string(nodes)});
            }
            record.emplace_back("rounds", std::move(rounds));
        }
        Fields& cuts = objects.emplace_back("cuts", Fields{}).second;
        for (const PrunerCuts& each : statistics.cuts) {
            cuts.emplace_back(each.pruner, std::to_string(each.cuts));
        }
        if (const std::optional<TableStatistics>& table = statistics.table) {
            objects.emplace_back("table", Fields{{"name", table->name},
                                                 {"hits", std::to_string(table->hits)},
                                                 {"entries", std::to_string(table->entries)},
                                                 {"bytes", std::to_string(table->bytes)}});
        }
    }
    return to_json(record, objects);
}

}  // namespace backtrack::cli::detail
