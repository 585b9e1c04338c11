#pragma once

#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <ranges>
#include <vector>

/// Self-avoiding walks of up to n steps on the square lattice. The grid is changed in place, and every node is a
/// solution.
struct Walks {
    int n;
    int width = 2 * n + 1;
    std::array<int, 4> steps{1, -1, width, -width};

    struct State {
        std::vector<int> visited;
        int at;
        int length;
    };

    State root() const {
        State s{std::vector<int>(static_cast<std::size_t>(width) * width), n * width + n, 0};
        s.visited[s.at] = 1;
        return s;
    }
    bool is_solution(const State& /*s*/) const { return true; }
    auto moves(const State& s) const { return std::views::iota(0, s.length < n ? 4 : 0); }

    void apply(State& s, int direction) const {
        s.at += steps[direction];
        s.visited[s.at] = 1;
        ++s.length;
    }
    void undo(State& s, int direction) const {
        s.visited[s.at] = 0;
        s.at -= steps[direction];
        --s.length;
    }
};

/// How many walks there are of each length.
inline backtrack::Outcome<std::vector<std::uint64_t>> walks_by_length(int n, unsigned threads) {
    using Tally = std::vector<std::uint64_t>;
    const Walks walks{n};
    return backtrack::search(walks)
        .where([walks](const Walks::State& s, int direction) { return s.visited[s.at + walks.steps[direction]] == 0; })
        .threads(threads)
        .fold(
            Tally(n + 1), [](Tally& tally, const auto& walk) { ++tally[walk.state.length]; },
            [](Tally& tally, const Tally& more) {
                for (std::size_t length = 0; length < tally.size(); ++length) {
                    tally[length] += more[length];
                }
            });
}
