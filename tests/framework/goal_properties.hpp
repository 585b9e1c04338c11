#pragma once

// Every goal, on one style of problem, against the oracle.

#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace test {

inline void require_like(const Oracle& oracle, const Trial& trial, backtrack::Status status,
                         const backtrack::Statistics& statistics) {
    REQUIRE(to_string(status) == to_string(oracle.status));
    REQUIRE(statistics.nodes == oracle.nodes);
    REQUIRE(statistics.nodes_per_depth ==
            (trial.record_depths ? oracle.nodes_per_depth : std::vector<std::uint64_t>{}));
    // Between the last node allowed and the next, cuts may or may not be reached.
    if (status != backtrack::Status::node_limit) {
        for (const auto& [pruner, cuts] : statistics.cuts) {
            CAPTURE(pruner);
            REQUIRE(cuts == (oracle.cuts.contains(pruner) ? oracle.cuts.at(pruner) : 0));
        }
    }
}

template <backtrack::AnySearch S>
void require_goals_like_oracle(const S& search, Trial trial) {
    const Oracle counted(trial, true);
    const auto count = search.count();
    REQUIRE(count.so_far() == counted.count);
    require_like(counted, trial, count.status(), count.statistics());

    const Oracle listed(trial, false);
    std::vector<Moves> seen;
    bool states_match = true;
    const auto visited = search.for_each([&](const auto& solution) {
        states_match = states_match && node_of(solution.state).id == listed.solution_nodes.at(seen.size()).id;
        seen.push_back(solution.moves);
    });
    REQUIRE(seen == listed.solutions);
    REQUIRE(states_match);
    REQUIRE(visited.so_far() == listed.count);
    require_like(listed, trial, visited.status(), visited.statistics());

    // Concatenation is not commutative, so this also checks the order of merges.
    using List = std::vector<Moves>;
    const auto folded = search.fold(
        List{},
        [](List& list, const auto& solution) { list.emplace_back(solution.moves.begin(), solution.moves.end()); },
        [](List& list, const List& later) { list.insert(list.end(), later.begin(), later.end()); });
    REQUIRE(folded.so_far() == listed.solutions);
    require_like(listed, trial, folded.status(), folded.statistics());

    seen.clear();
    const auto range = search.threads(1).solutions();
    for (const auto& solution : range) {
        seen.push_back(solution.moves);
    }
    REQUIRE(seen == listed.solutions);
    require_like(listed, trial, range.outcome().status(), range.outcome().statistics());

    trial.solution_limit = 1;
    Oracle found(trial, false);
    const auto first = search.first();
    REQUIRE(first.so_far().has_value() == !found.solutions.empty());
    if (first.so_far()) {
        REQUIRE(first.so_far()->moves == found.solutions.front());
        found.status = backtrack::Status::complete;
    }
    require_like(found, trial, first.status(), first.statistics());
}

template <class Style>
void require_style_like_oracle() {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        const Trial trial(seed);
        require_goals_like_oracle(trial.configure(with_rules(Style{{trial.tree}})), trial);
    }
}

}  // namespace test
