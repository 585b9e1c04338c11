#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/format.hpp"
#include "backtrack/analysis/question.hpp"
#include "backtrack/give_up.hpp"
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
    backtrack::detail::Hooks hooks;               ///< not public
    std::optional<std::uint64_t> memory_limit{};  ///< in bytes
    std::optional<analysis::Method> method{};     ///< empty: the strategy's own choice
    std::vector<long double> better_than{};       ///< the parts of a cost, if there is one to beat
    std::optional<double> gap{};
    /// Told of each cost that beats all before it, one at a time and from any thread.
    std::function<void(const std::vector<long double>&)> on_improvement{};
    std::optional<Device> device{};  ///< empty: the search's own choice
    /// Called now and then, from any thread, while a count's table forgets most of what it learns.
    std::function<void()> on_full_table{};

    /// When the time limit began. If it is empty, each search that `apply` gives has the whole limit.
    std::optional<std::chrono::steady_clock::time_point> started{};

    /// For slow work before a search: true once the time is up, or `stop_when` is. It refers to this request.
    GivesUp gives_up() const;

    /// The status of a task that has given up.
    Status cause_of_giving_up() const { return stop_when && stop_when() ? Status::interrupted : Status::time_limit; }

    /// Whether the search is shared with other processes, by shards or by a cluster.
    bool is_shared() const { return is_shard || hooks.cluster; }

    /// Whether a pruner that is on by default should be on.
    bool prunes(std::string_view name) const;

    /// Whether a task that knows the answer may give it with no search: nothing limits, records or shares the search.
    bool may_skip_search() const;

    // For a task that is run without the command line. They are as the members of `Search` with these names.
    void on_progress(std::function<void(const Progress&)> report,
                     std::chrono::duration<double> period = std::chrono::seconds(1));
    void checkpoint(const backtrack::detail::CheckpointHolder& file) { hooks.checkpoint = hook_of(file); }
    void cluster(const backtrack::detail::ClusterHolder& group) { hooks.cluster = hook_of(group); }

    /// `search` with all these options.
    template <AnySearch S>
    [[gnu::noinline]] auto apply(const S& search) const {
        using backtrack::detail::Access;
        auto result = Access::adaptable(search);
        configure(Access::model(result).labels, Access::settings(result));
        return result;
    }

private:
    std::optional<std::chrono::steady_clock::time_point> deadline() const;
    void configure(const std::vector<backtrack::detail::Label>& labels, backtrack::detail::Settings& settings) const;
};

}  // namespace backtrack::cli
