#include <nlohmann/json.hpp>

#include "analysis/render/page.hpp"
#include "player.hpp"

namespace backtrack::analysis::detail {

// A step is [kind, depth, move, pruner, text, changes, tried, conflicts]. Its changes are those of its picture to that
// of the node above it, as pairs of a cell and what it shows.
std::string steps_as_json(const Tree& tree) {
    using nlohmann::json;
    json steps = json::array();
    std::vector<const Picture*> above;
    const Picture none;
    for (const TreeStep& step : tree.steps) {
        above.resize(step.depth);
        const Picture& before = above.empty() ? none : *above.back();
        const Picture& picture = step.picture;
        json changes = json::array();
        for (std::size_t cell = 0; cell < picture.cells.size(); ++cell) {
            if (picture.cells[cell] != (cell < before.cells.size() ? before.cells[cell] : "")) {
                changes.push_back(json::array({cell, picture.cells[cell]}));
            }
        }
        steps.push_back({static_cast<int>(step.kind), step.depth, step.move, step.pruner, step.state,
                         std::move(changes), picture.tried.value_or(-1), picture.conflicts});
        above.push_back(&picture);
    }
    json colors = json::array();
    for (std::size_t pruner = 0; pruner < tree.pruners.size(); ++pruner) {
        colors.push_back(json::array({tree.pruners[pruner], color_of(pruner)}));
    }
    const Picture& first = tree.steps.empty() ? none : tree.steps.front().picture;
    const json all{{"steps", std::move(steps)},
                   {"isWhole", tree.has_all_steps},
                   {"colors", std::move(colors)},
                   {"width", first.width},
                   {"size", first.cells.size()},
                   {"style", static_cast<int>(first.style)},
                   {"box", {first.box_height, first.box_width}}};
    return all.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace backtrack::analysis::detail
