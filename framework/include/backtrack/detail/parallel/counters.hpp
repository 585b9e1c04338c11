#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"

namespace backtrack::detail {

/// What a stretch of search met. Tallies of consecutive stretches add up.
struct Counters {
    std::uint64_t nodes = 0;
    Count solutions;
    std::vector<std::uint64_t> cuts;             ///< by part
    std::vector<std::uint64_t> nodes_per_depth;  ///< only if asked for
    std::uint64_t next_depth = unlimited;        ///< the least depth limit that would have gone further
    bool more_discrepancies = false;             ///< the discrepancy limit cut something

    [[gnu::noinline]] static void add(std::vector<std::uint64_t>& sums, std::size_t index, std::uint64_t amount) {
        if (amount != 0) {
            sums.resize(std::max(sums.size(), index + 1));
            sums[index] += amount;
        }
    }

    [[gnu::cold]] Counters& operator+=(const Counters& other) {
        nodes += other.nodes;
        solutions += other.solutions;
        for (std::size_t part = 0; part < other.cuts.size(); ++part) {
            add(cuts, part, other.cuts[part]);
        }
        for (std::size_t depth = 0; depth < other.nodes_per_depth.size(); ++depth) {
            add(nodes_per_depth, depth, other.nodes_per_depth[depth]);
        }
        next_depth = std::min(next_depth, other.next_depth);
        more_discrepancies = more_discrepancies || other.more_discrepancies;
        return *this;
    }
};

}  // namespace backtrack::detail
