#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/bounds.hpp"

namespace backtrack::detail {

class RunHook;
class Goal;
struct Label;
struct RunResult;
struct Settings;

using RunFunction = RunResult (*)(Goal&, const Settings&, const std::vector<Label>&);

/// See hook.hpp.
struct Hooks {
    std::shared_ptr<RunHook> cluster{}, checkpoint{}, progress{};
    RunFunction run_function = nullptr;  ///< null if there are none
};

/// Everything about a search that is chosen at run time. Parts are numbered in the order that they were added.
struct Settings {
    unsigned threads = 1;
    std::uint64_t depth_limit = unlimited;
    std::uint64_t node_limit = unlimited;
    std::uint64_t solution_limit = unlimited;
    std::uint64_t discrepancy_limit = unlimited;
    double seconds = std::numeric_limits<double>::infinity();
    std::function<bool()> stop;
    std::function<void(const void*)> observer;  ///< takes an Event of the search's problem
    Hooks hooks;

    std::uint64_t switched_off = 0;       ///< a bit for each part
    std::optional<std::size_t> ordering;  ///< the part whose key sorts the moves
    std::optional<std::uint64_t> seed;    ///< moves are shuffled before they are sorted
    bool representatives = false;
    bool record_depths = false;

    /// For tests: if not 0, work is divided after this many moves, whatever the clock says.
    std::uint64_t forced_slice = 0;

    bool is_on(std::size_t part) const { return (switched_off >> part & 1U) == 0; }
    bool reorders() const { return ordering || seed || discrepancy_limit != unlimited; }
};

}  // namespace backtrack::detail
