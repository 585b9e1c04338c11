#pragma once

// What shows that a wide variable can have far fewer values than its bounds allow.

#include <cstdint>
#include <map>
#include <vector>

#include "store.hpp"

namespace backtrack::cp::detail {

struct Dependencies {
    /// So many may be tried one by one.
    static constexpr std::uint64_t few_values = 1024;

    std::map<Index, std::vector<Index>> inputs;  ///< of a wide variable: others whose values decide its own
    std::map<Index, Ranges> sparse_domains;      ///< of the variables that have gaps, but can have no holes

    /// How many values `x` has, with those gaps.
    std::uint64_t size_of(const Store& store, Index x) const {
        const auto sparse = sparse_domains.find(x);
        if (sparse == sparse_domains.end()) {
            return store[x].size();
        }
        std::uint64_t size = 0;
        for (const Range range : intersection(sparse->second, {{store[x].min, store[x].max}})) {
            size += range.max - range.min + 1;
        }
        return size;
    }
};

}  // namespace backtrack::cp::detail
