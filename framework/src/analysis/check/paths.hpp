#pragma once

#include <fmt/format.h>

#include <memory>
#include <string>
#include <vector>

#include "backtrack/analysis/detail/check_navigator.hpp"

namespace backtrack::analysis::detail {

/// The moves with these ranks from `node` on, for a `Finding`. One that has no caption, or is gone, is shown by its
/// number.
inline std::vector<std::string> captions_along(std::unique_ptr<CheckNavigator> node,
                                               const std::vector<std::size_t>& ranks) {
    std::vector<std::string> path;
    for (const std::size_t rank : ranks) {
        const bool exists = node && rank < node->list();
        const std::string caption = exists ? node->caption(rank) : "";
        if (!exists || !node->enter(rank)) {
            node.reset();
        }
        path.push_back(caption.empty() ? fmt::format("#{}", rank + 1) : caption);
    }
    return path;
}

}  // namespace backtrack::analysis::detail
