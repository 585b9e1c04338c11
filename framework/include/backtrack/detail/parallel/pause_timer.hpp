#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "backtrack/detail/walk/pause_request.hpp"

namespace backtrack::detail {

/// Raises the requests that are subscribed to it, on a thread that starts with the first.
class PauseTimer {
public:
    PauseTimer() = default;
    PauseTimer(const PauseTimer&) = delete;
    PauseTimer& operator=(const PauseTimer&) = delete;

    [[gnu::cold]] ~PauseTimer();

    /// False if the system has no thread to spare.
    [[gnu::cold]] bool subscribe(PauseRequest& request);

    [[gnu::cold]] void unsubscribe(PauseRequest& request);

private:
    void tick();

    std::thread thread_;
    std::mutex mutex_;
    std::condition_variable closing_;
    std::vector<PauseRequest*> requests_;
    bool closed_ = false;
};

}  // namespace backtrack::detail
