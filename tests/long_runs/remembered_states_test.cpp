// Tables, layers and frontiers with checkpoints, shards and clusters.

#include <future>
#include <set>

#include "long_runs/questions.hpp"
#include "long_runs/thread_network.hpp"
#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace test;

namespace {

auto graph_search(std::uint64_t seed, bool cycles) {
    return detail::Access::adaptable(strained(with_tables(CopiedGraph{StateGraph(seed, cycles)}), seed));
}

using GraphSearch = decltype(graph_search(0, false));

/// Whether `search` has come to brute force's answer. Nothing while it is unfinished.
std::optional<bool> is_right(const GraphSearch& search, std::uint64_t goal) {
    const StateGraph& graph = search.problem();
    const std::vector<StateGraph::Walk> all = graph.simple_solutions();
    const auto verdict = [](const auto& outcome, bool right) {
        return outcome.complete() ? std::optional(right) : std::nullopt;
    };
    if (goal == 0) {
        const Outcome<BigCount> outcome = search.count<BigCount>();
        return verdict(outcome, outcome.so_far() == graph.count(99, false));
    }
    if (goal == 1) {
        const auto outcome = search.first();
        return verdict(outcome, is_same(outcome.so_far(), all.empty() ? std::nullopt : std::optional(all.front())));
    }
    const auto outcome = search.minimize(cost_of(search), bound_of(search));
    return verdict(outcome, is_same(outcome.so_far().solution, best_of(all)));
}

}  // namespace

TEST_CASE("a search with a table resumes") {
    const Folder folder;
    for (std::uint64_t seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        const GraphSearch search = graph_search(seed, seed % 3 != 0 && seed % 2 == 0);
        const auto file = folder / std::to_string(seed);
        std::optional<bool> right;
        for (std::uint64_t nodes = 2; !right; nodes += 2 + nodes / 3) {
            right = is_right(search.node_limit(nodes).checkpoint(Checkpoint(file)), seed % 3);
        }
        REQUIRE(*right);
    }
}

TEST_CASE("shards with tables merge") {
    const Folder folder;
    for (std::uint64_t seed = 0; seed < 45; ++seed) {
        CAPTURE(seed);
        // Shards of a graph with cycles have thousands of intervals, so there is one such graph for each goal that
        // ends.
        GraphSearch search = graph_search(seed, seed == 4 || seed == 8);
        detail::Access::settings(search).forced_slice = 0;
        std::vector<std::filesystem::path> files;
        for (unsigned index = 0; index < 2; ++index) {
            files.push_back(folder / (std::to_string(seed) + "-" + std::to_string(index)));
            REQUIRE_FALSE(is_right(search.checkpoint(Checkpoint(files.back(), {.shard = Shard{index, 2}})), seed % 3));
        }
        REQUIRE(is_right(search.checkpoint(Checkpoint::merge(files)), seed % 3) == true);
    }
}

TEST_CASE("each rank of a cluster has a table of its own") {
    for (std::uint64_t seed = 0; seed < 45; ++seed) {
        CAPTURE(seed);
        Mailboxes post;
        post.boxes.resize(2);
        const auto rank = [&](int number) {
            GraphSearch search = graph_search(seed, seed % 3 != 0 && seed % 2 == 0).stop_when([] {
                std::this_thread::sleep_for(std::chrono::microseconds(200));
                return false;
            });
            detail::Access::settings(search).forced_slice = 2;
            detail::Access::settings(search).hooks.cluster = link_over(std::make_unique<ThreadNetwork>(post, number));
            return is_right(search, seed % 3) == true;
        };
        std::future<bool> follower = std::async(std::launch::async, rank, 1);
        CHECK(rank(0));
        CHECK(follower.get());
    }
}

TEST_CASE("a count by layers and every frontier go on in slices, with no work done twice") {
    const Folder folder;
    for (std::uint64_t seed = 0; seed < 48; ++seed) {
        CAPTURE(seed);
        const GraphSearch whole = graph_search(seed, seed % 4 != 0 && seed % 3 == 0).memory_limit(1 << 20);
        const auto require_same_in_slices = [&](const auto& run, const auto& answer_of) {
            const auto straight = run(whole);
            const std::uint64_t step = straight.statistics().nodes / 5 + 1;
            for (std::uint64_t slice = 0;; ++slice) {
                const auto threads = static_cast<unsigned>(1 + slice % 2);
                const auto outcome = run(whole.threads(threads)
                                             .node_limit((slice + 1) * step)
                                             .checkpoint(Checkpoint(folder / std::to_string(seed))));
                if (outcome.complete()) {
                    REQUIRE(answer_of(outcome.value()) == answer_of(straight.value()));
                    return;
                }
                REQUIRE(slice < 5);
            }
        };
        const auto cost = [](const auto& best) { return best.cost; };
        const auto minimize = [&](auto method) {
            return
                [&, method](const GraphSearch& each) { return each.minimize(cost_of(whole), bound_of(whole), method); };
        };
        if (seed % 4 == 0) {
            require_same_in_slices([](const GraphSearch& each) { return each.count<BigCount>(ByLayers{}); },
                                   std::identity{});
        } else if (seed % 4 == 1) {
            require_same_in_slices(minimize(Beam{}), cost);
            CHECK_THROWS_WITH(minimize(Beam{})(whole.checkpoint(Checkpoint(folder / "shard", {.shard = Shard{0, 2}}))),
                              containing("cannot go with shards"));
        } else if (seed % 4 == 2) {
            require_same_in_slices(minimize(AStar{}), cost);
        } else {
            require_same_in_slices([](const GraphSearch& each) { return each.shortest(BreadthFirst{}); }, cost);
        }
    }
}
