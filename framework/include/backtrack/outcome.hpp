#pragma once

// What every search returns: a value, statistics, and why it ended.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/count.hpp"

namespace backtrack {

/// Why a search ended. Only `complete` means that the question was answered.
enum class Status {
    complete,
    depth_limit,     ///< everything within the limit was searched, but the tree goes on below it
    node_limit,      ///< one more node would have passed the limit
    time_limit,      ///< the time ran out
    solution_limit,  ///< that many solutions were found; there may be more
    interrupted,     ///< by `stop_when`, or by the caller that was taking the solutions
    overflow,        ///< the count does not fit in a `Count`
    shard_complete,  ///< this shard has done its part; the answer comes from merging them all
    memory_limit,    ///< a frontier would have passed the memory limit
    gap_limit,       ///< the best solution is proved to be within the gap that was asked for, but not to be optimal
    truncated,       ///< the whole tree was searched, but the problem says that it leaves some cases out
};

/// The enumerator's name.
constexpr std::string_view to_string(Status status) {
    switch (status) {
        case Status::complete:
            return "complete";
        case Status::depth_limit:
            return "depth_limit";
        case Status::node_limit:
            return "node_limit";
        case Status::time_limit:
            return "time_limit";
        case Status::solution_limit:
            return "solution_limit";
        case Status::interrupted:
            return "interrupted";
        case Status::overflow:
            return "overflow";
        case Status::shard_complete:
            return "shard_complete";
        case Status::memory_limit:
            return "memory_limit";
        case Status::gap_limit:
            return "gap_limit";
        case Status::truncated:
            return "truncated";
    }
    return "unknown";
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Status status) {
    return out << to_string(status);
}

/// The states that a search remembered, in its table or its frontier.
struct TableStatistics {
    std::string name;           ///< of the table's rule, or "frontier" if there is none
    std::uint64_t hits = 0;     ///< also among the cuts, under that name
    std::uint64_t entries = 0;  ///< the most at one time, in this process
    std::uint64_t bytes = 0;    ///< likewise
};

/// How often one pruner cut.
struct PrunerCuts {
    std::string pruner;
    std::uint64_t cuts = 0;

    bool operator==(const PrunerCuts&) const = default;
};

/// A round of deepening or of decisions, which asks whether there is a solution within a limit.
struct RoundAnswer {
    std::int64_t limit = 0;     ///< on the moves, or on the cost
    std::optional<bool> found;  ///< empty if the round was stopped
    std::uint64_t nodes = 0;
};

/// The work behind an outcome. Work that threads did ahead, and that proved needless, is left out.
struct Statistics {
    std::uint64_t nodes = 0;                     ///< states entered, the root included, cut children not
    std::vector<PrunerCuts> cuts;                ///< one for each pruner, in the order that they were added
    std::vector<std::uint64_t> nodes_per_depth;  ///< empty unless the search has `record_depths()`
    std::uint64_t rounds = 0;                    ///< how often the search started from the root
    double seconds = 0;                          ///< wall time
    std::optional<TableStatistics> table{};
    std::uint64_t accelerated = 0;  ///< solutions whose `multiplicity` an accelerator worked out
    std::uint64_t restarts = 0;     ///< of a model's search, in this run
    std::vector<RoundAnswer> answers{};

    /// Adds the work of another run. Pruners are matched by name.
    Statistics& operator+=(const Statistics& other);

private:
    std::uint64_t& cuts_by(const std::string& pruner);
};

namespace detail {

/// Statistics whose copying and destruction are compiled once, and not into every goal.
struct HeldStatistics : Statistics {
    HeldStatistics();
    explicit HeldStatistics(const Statistics& statistics);
    explicit HeldStatistics(Statistics&& statistics) noexcept;
    HeldStatistics(const HeldStatistics&);
    HeldStatistics(HeldStatistics&&) noexcept;
    HeldStatistics& operator=(const HeldStatistics&);
    HeldStatistics& operator=(HeldStatistics&&) noexcept;
    ~HeldStatistics();
};

}  // namespace detail

/// Thrown when the final value of a search that did not finish is asked for.
class IncompleteSearch : public std::runtime_error {
public:
    explicit IncompleteSearch(Status status)
        : std::runtime_error("the search ended with status " + std::string(to_string(status)) +
                             "; so_far() gives its partial value") {}
};

/// The result of a search.
template <std::move_constructible T>
class Outcome {
public:
    Outcome(T value, Status status, Statistics&& statistics)
        : value_(std::move(value)), status_(status), statistics_(std::move(statistics)) {}
    Outcome(T value, Status status, const Statistics& statistics)
        : value_(std::move(value)), status_(status), statistics_(statistics) {}

    Status status() const { return status_; }
    bool complete() const { return status_ == Status::complete; }
    const Statistics& statistics() const& { return statistics_; }
    Statistics statistics() && { return static_cast<Statistics&&>(statistics_); }

    /// The answer. Throws IncompleteSearch unless the search is complete.
    const T& value() const& {
        require_complete();
        return value_;
    }
    T value() && {
        require_complete();
        return std::move(value_);
    }

    /// What was found before the search ended, whether or not it is complete.
    const T& so_far() const& { return value_; }
    T so_far() && { return std::move(value_); }

private:
    void require_complete() const {
        if (!complete()) {
            throw IncompleteSearch(status_);
        }
    }

    T value_;
    Status status_;
    detail::HeldStatistics statistics_;
};

/// Prints `92`, or `>=92` if the count is partial.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Outcome<Count>& outcome) {
    return out << (outcome.complete() ? "" : ">=") + to_string(outcome.so_far());
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Outcome<BigCount>& outcome) {
    return out << (outcome.complete() ? "" : ">=") + to_string(outcome.so_far());
}

}  // namespace backtrack

#ifndef BACKTRACK_COMPILED_CORE
#include "backtrack/detail/statistics.ipp"
#endif
