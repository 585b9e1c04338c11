#pragma once

// A card that runs waves of jobs. This header names no type of CUDA, and card.cu is the only file that needs nvcc.

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "job.hpp"

namespace backtrack::queens::gpu {

/// At least 1. Throws DeviceError, with the cause, if there is no driver or no card.
int count_cards();

/// It serves one thread at a time, and throws DeviceError if the card fails.
class Card {
public:
    /// Each runs one wave at a time, in memory of its own.
    static constexpr std::size_t streams = 2;
    static constexpr std::size_t least_memory = std::size_t{2} << 20;

    /// Takes `memory` bytes of the card, now and for good; at least `least_memory`. With less it is slower, but counts
    /// the same. The default is 4 GiB, or most of what is free if that is less.
    Card(int index, std::optional<std::size_t> memory);
    ~Card();
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;

    /// Such as "card 0 (NVIDIA H100)".
    const std::string& name() const { return name_; }

    /// Of one wave.
    std::size_t most_jobs() const;

    /// Starts a wave on a stream that has been waited for, and returns at once.
    void start(std::size_t stream, std::span<const Job> jobs);

    struct Finished {
        const Result* results;  ///< one for each job, until the stream is started again
        double load;            ///< the room that the wave's lists wanted, over the room that there is
    };

    Finished wait(std::size_t stream);

private:
    struct Runners;

    /// Calls `action` with this as the thread's card, and puts its name into any error.
    template <class Action>
    auto use(const Action& action);

    int index_;
    std::string name_;
    std::unique_ptr<Runners> runners_;
};

}  // namespace backtrack::queens::gpu
