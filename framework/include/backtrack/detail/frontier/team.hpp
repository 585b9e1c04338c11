#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace backtrack::detail {

/// Threads that share out short numbered jobs, thousands of times a second. They start when they are first needed.
class Team {
public:
    /// `thread` is 0 for the caller, and below `size()`.
    using Job = std::function<void(std::size_t job, unsigned thread)>;

    explicit Team(unsigned size);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;

    ~Team();

    unsigned size() const { return size_; }

    /// Returns once jobs 0 to `count` - 1 are done: on this thread alone, unless they are `worth_sharing`. If several
    /// throw, the lowest is the one whose exception is passed on.
    void run(std::size_t count, bool worth_sharing, const Job& job);

private:
    class Helpers;

    unsigned size_;
    std::unique_ptr<Helpers> helpers_;  ///< null until they are needed
};

}  // namespace backtrack::detail
