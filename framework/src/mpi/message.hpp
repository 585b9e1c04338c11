#pragma once

// What rank 0, the leader, and its followers say to each other.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/detail/parallel/schedule.hpp"

namespace backtrack::detail {

struct Message {
    enum class Kind {
        texts,   ///< either way: `texts`, for the program's own use
        ask,     ///< to the leader: for a task, perhaps with the slice of the last
        task,    ///< to a follower
        over,    ///< to followers: the round ended with `status`, `counters` and any state in `texts`, or `error`
        goodbye  ///< the last that anyone sends
    };

    Kind kind;
    std::uint64_t round = 0;
    std::uint64_t fingerprint = 0;
    std::vector<std::string> texts{};
    Task task{};  ///< with a slice, only its ticket, and whether the next is for a batch
    double seconds = 0;
    Counters counters{};
    std::optional<Interval> rest{};
    std::optional<Path> solution{};  ///< the first, or the best that the receiver may not know
    std::optional<std::string> error{};
    Status status = Status::complete;
    std::vector<Interval> open{};  ///< what an optimisation that is over has left, for its bound
    bool discredits = false;       ///< the error is a `Discredit`
};

std::string encode(const Message& message);
Message decode(const std::string& bytes);

}  // namespace backtrack::detail
