#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "backtrack/solution.hpp"

namespace backtrack::analysis {

/// A state as a board of cells, which count from 0, row by row.
struct Picture {
    enum class Style { plain, checkered, tiles };

    int width = 0;                     ///< 0 for a state that has no picture
    std::vector<std::string> cells{};  ///< what each shows
    Style style = Style::plain;
    int box_height = 0;  ///< thick lines stand between boxes of this size, as in Sudoku
    int box_width = 0;
    std::optional<int> tried{};    ///< the cell of a move, which shows what the move would put there
    std::vector<int> conflicts{};  ///< the cells that stand in its way
};

/// How a picture or a report words the moves and the nodes of `P`. Each may be left out: the default for a text is
/// `operator<<` where the type has one.
template <Problem P>
struct Captions {
    std::function<std::string(const MoveOf<P>&)> move{};

    /// It is given any node, not only solutions, and may return several lines.
    std::function<std::string(const SolutionOf<P>&)> node{};

    /// For the player of `tree`: any node, with a move that is cut there unless that is null.
    std::function<Picture(const SolutionOf<P>& node, const MoveOf<P>* tried)> picture{};

    /// For the problem of a search with `up_to` or a limit on its cost.
    template <std::derived_from<P> Fewer>
    operator Captions<Fewer>() const {
        return {move, node, picture};
    }
};

namespace detail {

/// Empty for a type that cannot be printed.
template <class T>
std::string printed(const T& value) {
    if constexpr (std::integral<T> && !std::same_as<T, char>) {
        return std::to_string(value);
    } else if constexpr (requires(std::ostream& out) { out << value; }) {
        std::ostringstream text;
        text << value;
        return text.str();
    } else {
        return {};
    }
}

template <class P>
std::string caption(const Captions<P>& captions, const MoveOf<P>& move) {
    return captions.move ? captions.move(move) : printed(move);
}

}  // namespace detail

}  // namespace backtrack::analysis
