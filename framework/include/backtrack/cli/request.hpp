#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/search.hpp"

namespace backtrack::cli {

enum class Format { text, json };

/// The ordering that the driver adds to a search's own: a shuffle with the given seed.
inline constexpr std::string_view random_order = "random";

/// The options that all problems share. Names in it have been checked against the task that is to run.
struct Request {
    std::optional<std::vector<std::string>> pruners;  ///< empty: the strategy's own choice
    std::optional<std::string> ordering;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> max_depth;
    std::optional<std::uint64_t> max_nodes;
    std::optional<std::uint64_t> max_solutions;
    std::optional<std::chrono::duration<double>> time_limit;
    unsigned threads = 1;
    bool statistics = false;
    Format format = Format::text;
    std::function<bool()> cancelled;

    /// Whether a pruner that is on by default should be on.
    bool prunes(std::string_view name) const { return !pruners || std::ranges::find(*pruners, name) != pruners->end(); }

    /// `search` with all these options.
    template <AnySearch S>
    [[gnu::cold]] auto apply(const S& search) const {
        auto result = search.shuffle(std::nullopt).threads(threads).stop_when(cancelled);
        auto& settings = backtrack::detail::Access::settings(result);
        settings.seed = seed ? seed : backtrack::detail::Access::settings(search).seed;
        settings.depth_limit = max_depth.value_or(settings.depth_limit);
        settings.node_limit = max_nodes.value_or(settings.node_limit);
        settings.solution_limit = max_solutions.value_or(settings.solution_limit);
        settings.seconds = time_limit ? time_limit->count() : settings.seconds;
        settings.record_depths = statistics;
        if (pruners) {
            std::vector<std::string> on = result.pruner_names();
            std::erase_if(on, [&](const std::string& name) { return !prunes(name); });
            settings.switched_off = backtrack::detail::Access::settings(result.use_pruners(on)).switched_off;
        }
        if (ordering == random_order) {
            settings.seed = seed.value_or(0);
            settings.ordering.reset();
        } else if (ordering) {
            settings.ordering = backtrack::detail::Access::settings(result.use_ordering(*ordering)).ordering;
        }
        return result;
    }
};

}  // namespace backtrack::cli
