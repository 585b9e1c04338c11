#include <atomic>
#include <cmath>
#include <thread>

#include "backtrack/backtrack.hpp"
#include "backtrack/detail/hooks/probe.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace std::chrono_literals;

namespace {

/// Strings of bits. Those that begin with 1 are shorter, so the position of the path is no guide to the work left.
struct Lopsided {
    struct State {
        int left;
        int ones;
    };

    static State root() { return {13, 0}; }
    static bool is_solution(const State& s) { return s.left == 0; }
    static auto moves(const State& s) { return std::views::iota(0, s.left > 0 ? 2 : 0); }
    static State child(const State& s, int bit) { return {s.left == 13 && bit == 1 ? 8 : s.left - 1, s.ones + bit}; }
};

/// Nearly all of the tree is below one path of 60 moves, which no probe finds.
struct Hidden {
    static int root() { return 60 + 12; }
    static bool is_solution(int left) { return left == 0; }
    static auto moves(int left) { return std::views::iota(0, left > 0 ? 2 : 0); }
    static int child(int left, int bit) { return left > 12 && bit == 1 ? 0 : left - 1; }
};

constexpr std::uint64_t all_nodes = 1 + 8191 + 511;

/// Holds the search up until some reports have come, so that no test depends on the machine's speed.
struct Reports {
    std::vector<Progress> all;
    std::atomic<int> count = 0;

    template <class P = Lopsided>
    auto attached() {
        auto held = search(P{})
                        .stop_when([this, looks = std::make_shared<std::atomic<int>>()] {
                            for (const int look = ++*looks; look % 16 == 0 && count < look / 16;) {
                                std::this_thread::sleep_for(100us);
                            }
                            return false;
                        })
                        .on_progress(
                            [this](const Progress& progress) {
                                all.push_back(progress);
                                ++count;
                            },
                            1ms);
        detail::Access::settings(held).forced_slice = 32;
        return held;
    }
};

}  // namespace

TEST_CASE("progress follows the share of the nodes that is done") {
    Reports reports;
    CHECK(reports.attached().count().value() == 4096 + 256);
    REQUIRE(reports.all.size() >= 10);
    CHECK(std::ranges::is_sorted(reports.all, {}, &Progress::nodes));
    const auto is_near = [](const Progress& progress) {
        return progress.fraction && progress.seconds_left >= 0 &&
               std::abs(*progress.fraction - static_cast<double>(progress.nodes) / all_nodes) < 0.15;
    };
    CHECK(2 * std::ranges::count_if(reports.all, is_near) > std::ssize(reports.all));
    CHECK(reports.all.back().solutions > 0);
    CHECK_FALSE(reports.all.back().best_cost);
}

TEST_CASE("a run that goes on is never said to have no time left") {
    Reports reports;
    CHECK(reports.attached<Hidden>().count().value() == 60 + 4096);
    REQUIRE(reports.all.size() >= 10);
    for (const Progress& progress : reports.all) {
        CHECK(progress.seconds_left.value_or(1) > 0);
        CHECK(progress.fraction.has_value() == progress.seconds_left.has_value());
    }
}

TEST_CASE("progress has the best cost so far") {
    Reports reports;
    CHECK(reports.attached().maximize([](const Lopsided::State& s) { return s.ones; }).value().cost == 12);
    REQUIRE_FALSE(reports.all.empty());
    CHECK(reports.all.back().best_cost >= 9);
}

TEST_CASE("an exception from the progress callback ends the search") {
    const auto endless = search(Lopsided{}).stop_when([] {
        std::this_thread::sleep_for(20ms);
        return false;
    });
    CHECK_THROWS_WITH(endless.on_progress([](const Progress&) { throw std::range_error("mine"); }, 1ms).count(),
                      "mine");
    CHECK_THROWS_AS(endless.on_progress([](const Progress&) {}).solutions(), std::invalid_argument);
}

TEST_CASE("a probe that meets an exception does not end the search") {
    struct ThrowsOnTheRight : Lopsided {
        static State child(const State& s, int bit) {
            return s.left == 13 && bit == 1 ? throw std::range_error("never searched") : Lopsided::child(s, bit);
        }
        static bool is_solution(const State& s) { return s.ones == 12; }
    };
    Reports reports;
    CHECK(reports.attached<ThrowsOnTheRight>().first().value());
    CHECK_FALSE(reports.all.empty());
}

namespace {

/// Each solution stands for as many as it has ones.
struct Weighted : Lopsided {
    static Count multiplicity(const State& s) { return s.ones; }
};

}  // namespace

TEST_CASE("a probe that samples one solution of each level is unbiased") {
    const auto tree = search(Weighted{});
    const auto& model = detail::Access::model(tree);
    detail::ModelNavigator<std::remove_cvref_t<decltype(model)>> root(model, detail::Access::settings(tree));
    detail::Random random(1);
    const detail::ProbePlan plan{.width = 4,
                                 .random_below = [&](std::uint64_t count, double) { return random.below(count); },
                                 .gives_up = [] { return false; },
                                 .samples_solutions = true};
    constexpr int probes = 200;
    double sum = 0;
    for (int probe = 0; probe < probes; ++probe) {
        sum += detail::Probe::run(root, plan).value_or(detail::ProbeResult{}).solutions;
    }
    CHECK(std::abs(sum / probes / static_cast<double>(tree.count().value()) - 1) < 0.06);
}
