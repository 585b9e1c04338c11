#include "probes.hpp"

#include <algorithm>
#include <limits>

#include "backtrack/detail/random.hpp"
#include "node.hpp"
#include "weights.hpp"

namespace backtrack::cp::detail {

namespace {

/// Follows random paths until it has made `most_paths`, or `work` changes to domains. Returns Knuth's estimate of the
/// nodes of the tree, or nothing if no path came to an end.
std::optional<double> follow_paths(Plan plan, int most_paths, std::uint32_t work, std::uint64_t seed) {
    constexpr double beyond_any_search = 1e100;
    backtrack::detail::Random random(seed);
    Node node(std::make_shared<const Plan>(std::move(plan)));
    const std::uint32_t start = node.store.changes();
    const auto has_time = [&] { return node.store.changes() - start < work; };
    double total = 0;
    int paths = 0;
    for (; paths < most_paths && has_time(); ++paths) {
        double nodes = 1;
        std::size_t depth = 0;
        for (double width = 1; node.top().status == Frame::Status::open && has_time(); ++depth) {
            const bool takes_first = random.below(2) == 0;
            const Move taken{node.top().decision, takes_first ? Move::Kind::first : Move::Kind::second};
            const Move other{node.top().decision, takes_first ? Move::Kind::second : Move::Kind::first};
            nodes += 2 * width;
            node.apply(other);
            const bool has_other = !node.has_failed();
            node.undo();
            node.apply(taken);
            if (has_other && node.has_failed()) {
                node.undo();
                node.apply(other);
            } else if (has_other) {
                width = std::min(2 * width, beyond_any_search);
            }
        }
        if (node.top().status == Frame::Status::open) {
            break;
        }
        total += nodes;
        for (; depth > 0; --depth) {
            node.undo();
        }
    }
    return paths != 0 ? std::optional(total / paths) : std::nullopt;
}

std::vector<std::uint64_t> learn_weights(Plan plan, std::uint32_t work) {
    constexpr std::uint32_t rounds = 8;
    constexpr int paths_in_round = 24;
    const Network& network = plan.branching->network();
    std::vector<std::uint64_t> weights;
    for (std::uint32_t round = 0; round < rounds; ++round) {
        Failures failures = no_failures(network);
        plan.variation.failures = &failures;
        plan.variation.stages = make_stages(plan.recipe(), network, {false, false, weights});
        follow_paths(plan, paths_in_round, work / rounds, round);
        add_to_weights(weights, network, failures);
    }
    return weights;
}

}  // namespace

Stages stages_by_probes(Plan plan) {
    // The trees of stored checkpoints depend on these numbers, and on those of the paths.
    constexpr std::uint32_t work = 300'000;  // changes to domains, which take some milliseconds
    constexpr int first_paths = 32;
    constexpr int deciding_paths = 256;
    constexpr double few_nodes = 10'000;
    constexpr double margin = 3;  // since an estimate is rough
    const Recipe& recipe = plan.recipe();
    const Network& network = plan.branching->network();
    const auto estimate = [&](std::span<const std::uint64_t> weights, int paths) {
        plan.variation.stages = make_stages(recipe, network, {false, false, weights});
        return follow_paths(plan, paths, work, 0).value_or(std::numeric_limits<double>::infinity());
    };
    std::vector<std::uint64_t> weights;
    if (network.scopes.size() < work && estimate({}, first_paths) > few_nodes) {
        weights = learn_weights(plan, work);
        if (margin * estimate(weights, deciding_paths) >= estimate({}, deciding_paths)) {
            weights.clear();
        }
    }
    return make_stages(recipe, network, {true, false, weights});
}

}  // namespace backtrack::cp::detail
