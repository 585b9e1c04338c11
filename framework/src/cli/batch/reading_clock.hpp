#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>

namespace backtrack::cli::detail {

/// Measures how long the reading of one instance takes, since a time limit counts from its start. A wait for input is
/// left out: whoever feeds it may be in no hurry.
class ReadingClock {
public:
    using Clock = std::chrono::steady_clock;

    /// Without a limit it does nothing.
    explicit ReadingClock(std::optional<std::chrono::duration<double>> limit) : limit_(limit) {}

    /// For the next instance.
    void restart() {
        if (limit_) {
            *this = ReadingClock(limit_);
            since_ = Clock::now();
        }
    }

    /// Call it before each read of a block.
    void before_read(bool would_wait) {
        if (limit_) {
            spent_ = spent();
            since_ = Clock::now();
            was_waiting_ = would_wait;
            ++blocks_;
        }
    }

    Clock::duration spent() const { return limit_ && !was_waiting_ ? spent_ + (Clock::now() - since_) : spent_; }

    /// A small instance is always read to its end, so that those after it are not lost.
    bool is_time_up() const { return limit_ && blocks_ > most_blocks_of_small_instance && spent() >= *limit_; }

private:
    static constexpr std::size_t most_blocks_of_small_instance = 16;

    std::optional<std::chrono::duration<double>> limit_;
    Clock::time_point since_;
    Clock::duration spent_{};
    bool was_waiting_ = false;
    std::size_t blocks_ = 0;
};

}  // namespace backtrack::cli::detail
