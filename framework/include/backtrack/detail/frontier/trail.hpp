#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <vector>

#include "backtrack/detail/frontier/block_array.hpp"
#include "backtrack/detail/number_pack.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::detail {

/// How a frontier reached a node: from the node with this number in its `Trail`, by the move of this rank.
struct Origin {
    static constexpr std::uint32_t no_parent = UINT32_MAX;

    std::uint32_t parent = no_parent;
    std::uint32_t rank = 0;

    /// Among the children of nodes that were numbered in path order, this is path order.
    std::uint64_t order() const { return std::uint64_t{parent} << 32 | rank; }
};

/// The origin of each node that a frontier has expanded, from which any path can be told. Their states are not kept.
class Trail {
public:
    /// `seed` is that of the root, if moves are shuffled.
    explicit Trail(std::optional<std::uint64_t> seed) : root_seed_(seed) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(origins_.size()); }
    std::size_t bytes() const { return origins_.bytes() + seeds_.bytes(); }
    std::uint64_t seed(std::uint32_t node) const { return root_seed_ ? seeds_[node] : 0; }

    /// The node gets the number `size()`. Throws std::bad_alloc if numbers have run out.
    void add(Origin origin) {
        if (size() == Origin::no_parent) [[unlikely]] {
            throw std::bad_alloc();
        }
        if (root_seed_) [[unlikely]] {
            seeds_.push_back(origin.parent == Origin::no_parent
                                 ? *root_seed_
                                 : derive_seed(seeds_[origin.parent], std::uint64_t{origin.rank} + 1));
        }
        origins_.push_back(Origin(origin));
    }

    [[gnu::cold]] Path path(Origin origin) const;

    void clear() { truncate(0); }

    /// Keeps only the last `count` nodes and their ancestors. They get new numbers, in the same order.
    void keep_ancestors_of_last(std::size_t count);

    /// With the origins of some nodes that are not expanded yet.
    [[gnu::cold]] void save(const std::vector<Origin>& waiting, NumberPacker& out) const;

    /// Into an empty trail. Returns its origins, and after them those that were waiting.
    [[gnu::cold]] std::vector<Origin> restore(NumberUnpacker& in);

private:
    void truncate(std::size_t count) {
        origins_.truncate(count);
        seeds_.truncate(root_seed_ ? count : 0);
    }

    std::optional<std::uint64_t> root_seed_;
    BlockArray<Origin> origins_;
    BlockArray<std::uint64_t> seeds_;
};

}  // namespace backtrack::detail
