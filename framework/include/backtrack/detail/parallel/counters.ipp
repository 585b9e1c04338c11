#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/counters.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void Counters::add_solutions(const BigCount& more, bool is_known) {
    is_known = is_known && knows_solutions();
    const BigCount sum = exact_solutions() + more;
    solutions = sum.saturated();
    big_solutions = is_known && solutions.overflowed() ? sum : BigCount();
}

BACKTRACK_DEFINITION void Counters::add(std::vector<std::uint64_t>& sums, std::size_t index, std::uint64_t amount) {
    if (amount != 0) {
        sums.resize(std::max(sums.size(), index + 1));
        sums[index] += amount;
    }
}

BACKTRACK_DEFINITION Counters& Counters::operator+=(const Counters& other) {
    nodes += other.nodes;
    accelerated += other.accelerated;
    add_solutions(other.exact_solutions(), other.knows_solutions());
    for (std::size_t rule = 0; rule < other.cuts.size(); ++rule) {
        add(cuts, rule, other.cuts[rule]);
    }
    for (std::size_t depth = 0; depth < other.nodes_per_depth.size(); ++depth) {
        add(nodes_per_depth, depth, other.nodes_per_depth[depth]);
    }
    next_depth = std::min(next_depth, other.next_depth);
    more_discrepancies = more_discrepancies || other.more_discrepancies;
    dropped = other.dropped ? other.dropped : dropped;
    return *this;
}

BACKTRACK_DEFINITION void Counters::take_from(Counters& other) { *this += std::exchange(other, {}); }

}  // namespace backtrack::detail
