#include "backtrack/problems/graphs/coloring_sweep.hpp"

#include <numeric>
#include <tuple>

#include "backtrack/detail/random.hpp"

namespace backtrack::graphs {

std::size_t ColoringSweep::State::hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint32_t part :
         std::bit_cast<std::array<std::uint32_t, sizeof(State) / sizeof(std::uint32_t)>>(*this)) {
        mixed = backtrack::detail::Random(mixed ^ part).next();
    }
    return mixed;
}

/// Each next vertex leaves the smallest border and, of those, has the most coloured neighbours.
std::optional<std::vector<ColoringSweep::Step>> ColoringSweep::steps_from(const Graph& graph, int first) {
    std::vector<int> waiting(graph.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<int> to_come(graph.size());  // of each vertex's neighbours
    std::ranges::transform(waiting, to_come.begin(), [&](int vertex) { return graph.degree(vertex); });
    std::vector<int> border;
    const auto rank = [&](int vertex) {
        const int colored = graph.degree(vertex) - to_come[vertex];
        const auto is_released = [&](int other) { return to_come[other] == 1 && graph.adjacent(other, vertex); };
        const auto growth =
            (to_come[vertex] != 0 ? 1 : 0) - (colored != 0 ? std::ranges::count_if(border, is_released) : 0);
        return std::tuple(growth, -colored, to_come[vertex]);
    };
    std::vector<Step> steps;
    while (!waiting.empty()) {
        const int vertex = steps.empty() ? first : std::ranges::min(waiting, {}, rank);
        std::erase(waiting, vertex);
        for (const int other : graph.neighbors(vertex)) {
            --to_come[other];
        }
        Step& step = steps.emplace_back(Step{{}, {}, border.size()});
        border.push_back(vertex);
        for (std::size_t place = 0; place < border.size(); ++place) {
            if (graph.adjacent(vertex, border[place])) {
                step.neighbors.push_back(static_cast<std::uint8_t>(place));
            }
            if (to_come[border[place]] != 0) {
                step.staying.push_back(static_cast<std::uint8_t>(place));
            }
        }
        std::erase_if(border, [&](int other) { return to_come[other] == 0; });
        if (border.size() > widest_border) {
            return std::nullopt;
        }
    }
    return steps;
}

std::optional<ColoringSweep> ColoringSweep::of(const Graph& graph, int colors) {
    constexpr int most_starts = 16;
    if (static_cast<std::size_t>(graph.size()) > most_vertices) {
        return std::nullopt;
    }
    // The states about double with each vertex of the border, at the least.
    const auto work = [](const std::vector<Step>& steps) {
        std::uint64_t total = 0;
        for (const Step& step : steps) {
            total += std::uint64_t{1} << step.staying.size();
        }
        return total;
    };
    std::optional<std::vector<Step>> best;
    for (int start = 0, starts = std::clamp(graph.size(), 1, most_starts); start < starts; ++start) {
        if (auto steps = steps_from(graph, start * graph.size() / starts);
            steps && (!best || work(*steps) < work(*best))) {
            best = std::move(steps);
        }
    }
    return best ? std::optional(ColoringSweep(*std::move(best), colors)) : std::nullopt;
}

std::size_t ColoringSweep::width() const {
    std::size_t widest = 0;
    for (const Step& step : steps_) {
        widest = std::max(widest, step.staying.size());
    }
    return widest;
}

std::uint32_t ColoringSweep::allowed_moves(const State& s) const {
    if (is_solution(s)) {
        return 0;
    }
    std::uint32_t allowed = s.passed_over == 0 ? (1U << s.class_count) - 1 : 0;
    for (const std::uint8_t place : steps_[s.colored].neighbors) {
        allowed &= ~(1U << s.classes[place]);
    }
    return allowed | (free_colors(s) > 0 ? 1U << take_free : 0) | (free_colors(s) > 1 ? 1U << pass_over_free : 0);
}

ColoringSweep::State ColoringSweep::child(const State& s, int move) const {
    if (move == pass_over_free) {
        return {s.classes, s.class_count, s.colored, s.passed_over + 1};
    }
    const Step& step = steps_[s.colored];
    State next{.colored = static_cast<std::uint16_t>(s.colored + 1)};
    std::array<std::uint8_t, take_free + 1> numbers{};  // by old class: 1 more than the new one, once it has that
    for (std::size_t place = 0; place < step.staying.size(); ++place) {
        std::uint8_t& number = numbers[step.staying[place] == step.own_place ? move : s.classes[step.staying[place]]];
        number = number != 0 ? number : static_cast<std::uint8_t>(++next.class_count);
        next.classes[place] = number - 1;
    }
    return next;
}

}  // namespace backtrack::graphs
