#pragma once

// A checkpoint holds paths, which say nothing of the program that gave them their meaning. So it also holds what a
// seeded walk through parts of the tree saw there, and a run that resumes walks them again. That shows a constraint or
// a cost that has changed since.

#include <cstdint>
#include <vector>

#include "checkpoint/checkpoint_hook.hpp"
#include "common/fingerprint.hpp"
#include "common/tree_reader.hpp"

namespace backtrack::detail {

inline constexpr std::uint64_t most_sample_steps = 1 << 16;

/// Goes down a random path to a leaf, through some nodes around that, and starts again. Saved files depend on its way.
class TreeSampler {
public:
    explicit TreeSampler(const Round& round) : round_(round), tree_(round) {}

    /// Looks at one more node.
    void step();

    TreeSample sample() const { return {steps_, digest_.value(), cost_sum_}; }

    /// Goes on to the steps of `saved`, and tells whether it has then seen the same.
    bool agrees_with(const TreeSample& saved);

private:
    void add_solution();

    const Round& round_;
    TreeReader tree_;
    Random random_{1};
    Path path_;
    std::vector<Path> around_;  ///< the nodes near the leaf that are still to be seen
    std::size_t room_ = 0;      ///< for more of those; 0 on the way down
    std::uint64_t steps_ = 0;
    Digest digest_;
    double cost_sum_ = 0;
};

}  // namespace backtrack::detail
