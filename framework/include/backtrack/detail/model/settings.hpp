#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "backtrack/accelerator.hpp"
#include "backtrack/bounds.hpp"
#include "backtrack/detail/model/method.hpp"
#include "backtrack/detail/model/rule_set.hpp"

namespace backtrack::detail {

class AcceleratorSource;
class RunHook;

/// What goes with a run besides its workers; see hooks/run_hook.hpp.
struct Hooks {
    std::shared_ptr<RunHook> cluster{}, checkpoint{}, progress{};

    bool any() const { return cluster || checkpoint || progress; }
};

/// What the driver asks of an optimisation, whose type of cost it does not know. `OptimizeOptions` come first.
struct CostSettings {
    std::optional<CostValue> better_than{};
    double gap = 0;
    std::optional<Method> method{};
    std::function<void(const CostValue&)> on_improvement{};
};

/// Everything about a search that is chosen at run time. A rule is known by its place among the model's labels.
struct Settings {
    unsigned threads = 1;
    Device device = Device::automatic;
    std::shared_ptr<AcceleratorSource> accelerators;
    std::uint64_t depth_limit = unlimited;
    std::uint64_t node_limit = unlimited;
    std::uint64_t solution_limit = unlimited;
    std::uint64_t discrepancy_limit = unlimited;
    double seconds = std::numeric_limits<double>::infinity();       ///< from the start of the goal
    std::optional<std::chrono::steady_clock::time_point> deadline;  ///< a time limit that began before that
    std::optional<std::uint64_t> memory;  ///< in bytes, for a table or a frontier; the default depends on the machine
    std::function<bool()> stop;
    std::function<void(const void*)> observer;  ///< takes an Event of the search's problem
    Hooks hooks;
    CostSettings costs;
    std::optional<CostWindow> wanted_costs;  ///< what `Bounds` admit under a goal that has no costs of its own
    std::uint64_t wanted_depth = unlimited;  ///< a depth limit that is this deep leaves the answer complete
    std::function<void()> on_full_table;     ///< now and then, from any thread, while one forgets most of what it holds

    RuleSet switched_off;
    RuleSet outdated;  ///< their promise was about solutions that are now left out, so no goal uses them
    std::optional<std::size_t> ordering;  ///< the rule whose key sorts the moves
    std::optional<std::uint64_t> seed;    ///< moves are shuffled before they are sorted
    bool lists_moves = false;             ///< even if nothing above asks for it
    bool representatives = false;
    bool record_depths = false;
    bool in_one_slice = false;  ///< on one thread no move is made again, as a problem that counts its failures needs
    bool polls_between_slices = false;  ///< hooks get no threads, for a problem that only the calling one may touch

    /// For tests: if not 0, work is divided after this many moves, whatever the clock says.
    std::uint64_t forced_slice = 0;

    // Copied by every builder, so it pays to compile this once.
    Settings();
    Settings(const Settings&);
    Settings(Settings&&) noexcept;
    Settings& operator=(const Settings&);
    Settings& operator=(Settings&&) noexcept;
    ~Settings();

    void limit_depth(std::uint64_t moves) { depth_limit = moves < wanted_depth ? moves : wanted_depth; }

    bool is_on(std::size_t rule) const { return !switched_off.contains(rule); }

    /// Whether a node's moves are listed, and perhaps sorted, before the first is tried. Ranks are then places in that
    /// list, which leaves out the moves that constraints forbid.
    bool reorders() const { return ordering || seed || discrepancy_limit != unlimited || lists_moves; }
};

}  // namespace backtrack::detail
