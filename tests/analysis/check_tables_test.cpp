#include <set>

#include "backtrack/analysis/analysis.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"
#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace backtrack::analysis;
using namespace test;

namespace {

using Spot = StateGraph::State;

const CheckOptions brief{.node_limit = 4000, .time_limit = std::chrono::hours(1)};

/// Places that are `merged` apart have the same key, and a state dominates one that has spent up to `excess` less.
auto merging(const StateGraph& graph, int merged, int excess) {
    const auto key = [merged](const Spot& s) { return s.place % merged; };
    return search(CopiedGraph{graph})
        .memoize(key)
        .transpositions(key)
        .dominance(key, [excess](const Spot& one, const Spot& other) { return one.spent <= other.spent + excess; });
}

const Captions<CopiedGraph> places{[](const StateGraph::Edge& edge) { return std::to_string(edge.to); }};

int end_of(const std::vector<std::string>& path) { return path.empty() ? 0 : std::stoi(path.back()); }

/// A search may notice a bad table by itself.
bool misleads(const auto& is_answer_wrong) try {
    return is_answer_wrong();
} catch (const backtrack::detail::TableMisleads&) {
    return true;
}

}  // namespace

TEST_CASE("check passes a sound table") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        const auto sound = merging(StateGraph(seed, seed % 2 == 0), 100, 0);
        REQUIRE(check(seed % 2 == 0 ? sound.depth_limit(5) : sound, brief).findings.empty());
        REQUIRE(check({sound, Shortest{}}, brief).findings.empty());
        REQUIRE(check({sound.depth_limit(12), Minimizing{cost_of(sound), bound_of(sound)}}, brief).findings.empty());
    }
}

TEST_CASE("check shows the two paths of every key or dominance that changes the answer") {
    int wrong = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const auto coarse = merging(graph, 5, 0);
        if (misleads([&] { return coarse.count().value() != graph.count(99, false); })) {
            const CheckReport report = check({coarse, Counting{}, places}, brief);
            REQUIRE(report.findings.size() == 1);
            const Finding& finding = report.findings.front();
            CHECK((finding.fault == Fault::wrong_key && finding.part == "memo"));
            CHECK(graph.count(99, false, end_of(finding.path)) !=
                  graph.count(99, false, end_of(finding.other_path.value())));
            CHECK_THAT(render(report), containing("and:  "));
            ++wrong;
        }
        if (misleads(
                [&] { return coarse.shortest().value().cost != coarse.use_pruners({}).shortest().value().cost; })) {
            CHECK(check({coarse, Shortest{}}, brief).findings.at(0).fault == Fault::wrong_key);
            ++wrong;
        }
        const auto lax = merging(graph, 100, 3);
        const Minimizing question{cost_of(lax), bound_of(lax)};
        if (misleads(
                [&] { return question.ask(lax).value().cost != question.ask(lax.use_pruners({})).value().cost; })) {
            CHECK(check({lax, question}, {.node_limit = 60'000, .time_limit = brief.time_limit}).findings.at(0).fault ==
                  Fault::wrong_dominance);
            ++wrong;
        }
    }
    CHECK(wrong > 30);
}

TEST_CASE("check names a pruner that keeps history") {
    std::set<int> seen;
    const auto visited = search(CopiedGraph{StateGraph(5, false)}).prune_state_if("seen", [&](const Spot& s) {
        return !seen.insert(s.place).second;
    });
    for (const Subject& subject : {Subject(visited), Subject(visited, Shortest{})}) {
        seen.clear();
        const CheckReport report = check(subject, brief);
        REQUIRE(report.findings.size() == 1);
        CHECK((report.findings.front().fault == Fault::keeps_history && report.findings.front().part == "seen"));
    }
}

TEST_CASE("estimate and tree say what they cannot account for") {
    const auto sound = merging(StateGraph(5, false), 100, 0);
    const Subject beam(sound, Minimizing{cost_of(sound), bound_of(sound), Method::beam});
    CHECK_THAT(render(estimate(sound, {.probes = 20})), containing("without its table"));
    CHECK_THAT(render(estimate(beam, {.probes = 20})), containing("frontier"));
    CHECK_THAT(render(tree(beam)), containing("a frontier has no picture"));
}
