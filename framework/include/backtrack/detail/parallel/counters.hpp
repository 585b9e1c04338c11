#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"
#include "backtrack/detail/parallel/interval.hpp"

namespace backtrack::detail {

/// What a part of a search met. The counters of several parts add up.
struct Counters {
    std::uint64_t nodes = 0;
    Count solutions;
    std::vector<std::uint64_t> cuts;             ///< by rule, in the order of the model's labels
    std::vector<std::uint64_t> nodes_per_depth;  ///< only if asked for
    std::uint64_t next_depth = unlimited;        ///< the least depth limit that would have gone further
    bool more_discrepancies = false;             ///< the discrepancy limit cut something
    BigCount big_solutions{};       ///< their true number, if `solutions` has overflowed and it is known; otherwise 0
    std::optional<Path> dropped{};  ///< of a beam, the node with the best bound that it had no room for
    std::uint64_t accelerated = 0;  ///< solutions that an accelerator counted, each once

    bool knows_solutions() const { return !solutions.overflowed() || big_solutions != 0; }

    /// If they are not known, it is the least that they can be.
    BigCount exact_solutions() const { return big_solutions != 0 ? big_solutions : BigCount(solutions); }

    void add_solutions(const BigCount& more, bool is_known = true);

    static void add(std::vector<std::uint64_t>& sums, std::size_t index, std::uint64_t amount);

    [[gnu::cold]] Counters& operator+=(const Counters& other);

    /// Adds `other`, and starts it from 0 again.
    [[gnu::cold]] void take_from(Counters& other);
};

}  // namespace backtrack::detail
