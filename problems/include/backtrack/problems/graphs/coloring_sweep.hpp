#pragma once

// Counts colourings in a time that does not grow with the number of colours. The vertices are coloured in a fixed
// order. The rest of the graph sees only the *border*: the coloured vertices that have a neighbour still to come. And
// of those it sees only which have the same colour, so states that agree in that are merged.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/graphs/graph.hpp"

namespace backtrack::graphs {

/// The next vertex takes the colour of one class of the border, or a *free* colour, which no class has. A move takes
/// the first free colour or passes over it, so a state has few moves however many colours there are. It does not say
/// which colour a vertex has, and so serves only to count.
class ColoringSweep {
public:
    using Move = int;

    static constexpr std::size_t most_vertices = 1000;
    static constexpr std::size_t widest_border = 28;

    /// The other moves are classes.
    static constexpr int take_free = widest_border;
    static constexpr int pass_over_free = widest_border + 1;

    struct State {
        /// Of each vertex of the border in turn, numbered from 0 as they first occur. The rest are 0.
        std::array<std::uint8_t, widest_border> classes{};
        std::uint16_t class_count = 0;
        std::uint16_t colored = 0;
        int passed_over = 0;  ///< free colours that the next vertex does not take

        bool operator==(const State&) const = default;
        std::size_t hash() const;
    };

    /// Nothing for more vertices than the limit, or if it finds no order whose border is within its own.
    static std::optional<ColoringSweep> of(const Graph& graph, int colors);

    /// The most vertices that the border has.
    std::size_t width() const;

    static State root() { return {}; }
    bool is_solution(const State& s) const { return s.colored == steps_.size(); }

    template <std::invocable<int> Yield>
    void for_each_move(const State& s, Yield&& yield) const {
        for (std::uint32_t left = allowed_moves(s); left != 0; left &= left - 1) {
            yield(std::countr_zero(left));
        }
    }

    State child(const State& s, int move) const;

    /// How many moves this one stands for, since the free colours are interchangeable.
    int symmetry(const State& s, int move) const {
        return move < take_free ? 1 : move == take_free ? free_colors(s) : 0;
    }

private:
    /// The colouring of one vertex, which takes the place after the last of the border.
    struct Step {
        std::vector<std::uint8_t> neighbors;  ///< their places in the border
        std::vector<std::uint8_t> staying;    ///< the places that make up the next border
        std::size_t own_place;
    };

    ColoringSweep(std::vector<Step> steps, int colors) : steps_(std::move(steps)), colors_(std::max(colors, 0)) {}

    static std::optional<std::vector<Step>> steps_from(const Graph& graph, int first);
    int free_colors(const State& s) const { return colors_ - s.class_count - s.passed_over; }
    std::uint32_t allowed_moves(const State& s) const;  ///< a bit for each

    std::vector<Step> steps_;
    int colors_;
};

/// The model with the pruners `symmetry` and `memo`.
inline auto coloring_sweep(ColoringSweep sweep) {
    using State = ColoringSweep::State;
    const auto bare = search(std::move(sweep));
    const ColoringSweep* model = &bare.problem();
    return bare.symmetry("symmetry", [model](const State& s, int move) { return model->symmetry(s, move); })
        .memoize([](const State& s) { return s; });
}

}  // namespace backtrack::graphs
