#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/format.hpp"
#include "backtrack/search.hpp"

namespace backtrack::cli {

using analysis::Format;

/// The ordering that the driver adds to a search's own: a shuffle with the given seed.
inline constexpr std::string_view random_order = "random";

/// The options that all problems share. Names in it have been checked against the task that is to run.
struct Request {
    std::optional<std::vector<std::string>> pruners;  ///< empty: the strategy's own choice
    std::optional<std::string> ordering;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> depth_limit;
    std::optional<std::uint64_t> node_limit;
    std::optional<std::uint64_t> solution_limit;
    std::optional<std::chrono::duration<double>> time_limit;
    unsigned threads = 1;
    bool wants_statistics = false;
    bool is_shard = false;  ///< each search does only its part, and ends as `shard_complete`
    Format format = Format::text;
    std::function<bool()> stop_when;
    backtrack::detail::Hooks hooks;  ///< not public

    /// Whether a pruner that is on by default should be on.
    bool prunes(std::string_view name) const { return !pruners || std::ranges::find(*pruners, name) != pruners->end(); }

    /// `search` with all these options.
    template <AnySearch S>
    [[gnu::noinline]] auto apply(const S& search) const {
        using backtrack::detail::Access;
        auto result = Access::adaptable(search);
        configure(Access::model(result).labels, Access::settings(result));
        return result;
    }

private:
    void configure(const std::vector<backtrack::detail::Label>& labels, backtrack::detail::Settings& settings) const;
};

}  // namespace backtrack::cli
