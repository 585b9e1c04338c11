// The choice between the two trees for a count. That of `Covering` sees dead ends early, but has at least a node for
// each solution. That of `Sweep` is the smaller only where its table merges many paths.

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "backtrack/problems/exact_cover/sweep.hpp"
#include "backtrack/search.hpp"

namespace backtrack::exact_cover {

namespace {

/// Knuth's estimate of the nodes in the tree, from a few random paths. It stops once that is sure to reach `enough`.
/// It is more often too low than too high.
double estimate_nodes(const Covering& covering, double enough) {
    constexpr int most_paths = 32;
    constexpr int most_moves = 4096;  // after which no further path is begun

    std::mt19937 random(1);
    Covering::State state = covering.root();
    std::vector<int> path;
    std::vector<int> options;
    double sum = 0;
    int paths = 0;
    for (int moves = 0; paths < most_paths && moves < most_moves; ++paths) {
        for (; !path.empty(); path.pop_back()) {
            covering.undo(state, path.back());
        }
        for (double nodes_at_depth = 1;; ++moves) {
            sum += nodes_at_depth;
            if (sum >= enough * most_paths) {
                return enough;
            }
            options.clear();
            covering.for_each_move(state, [&](int option) { options.push_back(option); });
            if (options.empty()) {
                break;
            }
            nodes_at_depth *= static_cast<double>(options.size());
            path.push_back(options[random() % options.size()]);
            covering.apply(state, path.back());
        }
    }
    return sum / paths;
}

/// Whether a count of at most `nodes` nodes ends, or finds more solutions than any search without a table could.
bool wins_trial(const Sweep& sweep, std::uint64_t nodes) {
    // With room for every entry, the result does not depend on the hash or on the machine's memory.
    constexpr std::uint64_t memory = std::uint64_t{1} << 30;
    const Outcome<Count> trial =
        search(sweep).memoize(Sweep::key).memory_limit(memory).node_limit(nodes).count(DepthFirst{});
    return trial.complete() || trial.so_far() > nodes;
}

}  // namespace

bool suits_sweep(const Sweep& sweep, const Covering& covering) {
    constexpr double small_tree = 1 << 14;  // it takes milliseconds either way
    constexpr double tree_per_trial_node = 32;
    constexpr double longest_trial = 1 << 16;

    const double enough = std::max(sweep.most_subproblems(), small_tree);
    const double nodes = estimate_nodes(covering, enough);
    if (nodes < small_tree) {
        return false;
    }
    return nodes >= enough ||
           wins_trial(sweep, static_cast<std::uint64_t>(std::min(nodes / tree_per_trial_node, longest_trial)));
}

}  // namespace backtrack::exact_cover
