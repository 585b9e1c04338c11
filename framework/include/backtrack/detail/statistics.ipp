#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack {

BACKTRACK_DEFINITION Statistics& Statistics::operator+=(const Statistics& other) {
    nodes += other.nodes;
    rounds += other.rounds;
    accelerated += other.accelerated;
    restarts += other.restarts;
    seconds += other.seconds;
    answers.insert(answers.end(), other.answers.begin(), other.answers.end());
    if (const std::optional<TableStatistics>& more = other.table; table && more) {
        table = {table->name, table->hits + more->hits, std::max(table->entries, more->entries),
                 std::max(table->bytes, more->bytes)};
    } else if (more) {
        table = more;
    }
    for (const PrunerCuts& theirs : other.cuts) {
        cuts_by(theirs.pruner) += theirs.cuts;
    }
    if (nodes_per_depth.size() < other.nodes_per_depth.size()) {
        nodes_per_depth.resize(other.nodes_per_depth.size());
    }
    for (std::size_t depth = 0; depth < other.nodes_per_depth.size(); ++depth) {
        nodes_per_depth[depth] += other.nodes_per_depth[depth];
    }
    return *this;
}

BACKTRACK_DEFINITION std::uint64_t& Statistics::cuts_by(const std::string& pruner) {
    for (PrunerCuts& ours : cuts) {
        if (ours.pruner == pruner) {
            return ours.cuts;
        }
    }
    return cuts.emplace_back(PrunerCuts{pruner, 0}).cuts;
}

BACKTRACK_DEFINITION detail::HeldStatistics::HeldStatistics(const Statistics& statistics) : Statistics(statistics) {}
BACKTRACK_DEFINITION detail::HeldStatistics::HeldStatistics(Statistics&& statistics) noexcept
    : Statistics(std::move(statistics)) {}

namespace detail {

BACKTRACK_DEFINITION HeldStatistics::HeldStatistics() = default;
BACKTRACK_DEFINITION HeldStatistics::HeldStatistics(const HeldStatistics&) = default;
BACKTRACK_DEFINITION HeldStatistics::HeldStatistics(HeldStatistics&&) noexcept = default;
BACKTRACK_DEFINITION HeldStatistics& HeldStatistics::operator=(const HeldStatistics&) = default;
BACKTRACK_DEFINITION HeldStatistics& HeldStatistics::operator=(HeldStatistics&&) noexcept = default;
BACKTRACK_DEFINITION HeldStatistics::~HeldStatistics() = default;

}  // namespace detail

}  // namespace backtrack
