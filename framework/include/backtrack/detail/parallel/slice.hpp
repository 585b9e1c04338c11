#pragma once

// What passes between the schedule and the workers: a task one way, and a slice of work on it the other.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// A goal's share of a slice, such as a list of solutions.
class SliceResults {
public:
    virtual ~SliceResults() = default;
};

/// A slice ends as soon as it has entered `nodes` nodes or found `solutions` solutions.
struct Budget {
    std::uint64_t nodes = unlimited;
    std::uint64_t solutions = unlimited;

    bool operator==(const Budget&) const = default;

    Budget after(std::uint64_t entered, Count found) const { return {less(nodes, entered), less(solutions, found)}; }
    Budget after(const Counters& counters) const { return after(counters.nodes, counters.solutions); }

private:
    static std::uint64_t less(std::uint64_t allowed, Count used) {
        return allowed == unlimited ? allowed : allowed - static_cast<std::uint64_t>(std::min<Count>(used, allowed));
    }
};

struct Task {
    std::uint64_t ticket = 0;
    Interval interval{};
    Budget budget{};
    bool urgent = false;  ///< no other piece waits, so the slice should be short

    /// Goes up whenever work is thrown away to be done again. Tasks of one epoch never overlap.
    std::uint64_t epoch = 0;
    bool is_for_batch = false;  ///< the worker of an accelerator asked for it
};

struct Slice {
    Counters counters{};
    std::unique_ptr<SliceResults> results{};
    std::string texts{};   ///< of a listing; see list_as_text.hpp
    std::size_t bulk = 1;  ///< roughly the kilobytes that it holds
    std::optional<Interval> rest{};
    std::optional<Path> found{};   ///< of the first solution, where hooks need it
    std::exception_ptr error{};    ///< what user code threw, right after the results
    std::optional<Status> stop{};  ///< a reason to end the run that only the worker can see
};

/// One interval that holds it all.
std::vector<Interval> whole_tree();

/// All that another process needs to go on with a run.
struct Snapshot {
    Counters counters = Counters();             // with braces, g++ 12 takes its members for uninitialised
    std::vector<Interval> open = whole_tree();  ///< in path order
    std::vector<Path> solutions{};              ///< candidates for the first or the best
    std::string state{};                        ///< what the round's `RoundState` saved
};

}  // namespace backtrack::detail
