#include "backtrack/problems/queens/picture.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace backtrack::queens {

namespace {

// A square is one unit wide.
constexpr const char* heading =
    R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{1}" height="{1}" )"
    R"svg(viewBox="0 0 {2} {2}" role="img">
<title>{0} queens{3}</title>
<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#c9a073"/>
</pattern>
<pattern id="crosses" width="1" height="1" patternUnits="userSpaceOnUse">
<rect width="1" height="1" fill="#777"/><path d="M.3.3l.4.4m0-.4l-.4.4" stroke="#ddd" stroke-width=".05"/>
</pattern>
<path id="queen" d="M.25.72L.12.26l.22.24l.03-.32L.5.47L.63.18l.03.32l.22-.24L.75.72zM.24.76h.52v.09H.24z"/>
</defs>
<rect width="{0}" height="{0}" fill="url(#squares)"/>
)svg";

/// One path for a row, with a rectangle for each run of blocked squares.
std::string blocked_squares(const Puzzle& puzzle, int row) {
    std::string path;
    for (int column = 0; column < puzzle.size(); ++column) {
        const int first = column;
        while (column < puzzle.size() && puzzle.is_blocked({row, column})) {
            ++column;
        }
        if (column != first) {
            path += fmt::format("M{0} {1}H{2}v1H{0}z", first, row, column);
        }
    }
    return path.empty() ? path : fmt::format("<path d=\"{}\" fill=\"url(#crosses)\"/>\n", path);
}

}  // namespace

std::string to_svg(const Puzzle& puzzle, std::span<const int> columns) {
    const int size = puzzle.size();
    std::string svg = fmt::format(heading, size, std::clamp(48 * size, 48, 960), std::max(size, 1),
                                  puzzle.is_torus() ? " on a torus" : "");
    for (int row = 0; row < size; ++row) {
        svg += puzzle.has_blocks() ? blocked_squares(puzzle, row) : "";
        svg += fmt::format("<use xlink:href=\"#queen\" x=\"{}\" y=\"{}\" fill=\"{}\"/>\n", columns[row], row,
                           puzzle.columns()[row] == Puzzle::none ? "#1a1a1a" : "#b3151b");
    }
    return svg + "</svg>";
}

}  // namespace backtrack::queens
