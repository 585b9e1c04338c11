#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/pause_timer.hpp"

#include <chrono>
#include <exception>

namespace backtrack::detail {

BACKTRACK_DEFINITION PauseTimer::~PauseTimer() {
    if (thread_.joinable()) {
        std::unique_lock lock(mutex_);
        closed_ = true;
        lock.unlock();
        closing_.notify_one();
        thread_.join();
    }
}

BACKTRACK_DEFINITION bool PauseTimer::subscribe(PauseRequest& request) {
    const std::lock_guard lock(mutex_);
    try {
        if (!thread_.joinable() && !closed_) {
            thread_ = std::thread([this] { tick(); });
        }
    } catch (const std::exception&) {
        closed_ = true;
    }
    requests_.push_back(&request);
    return !closed_;
}

BACKTRACK_DEFINITION void PauseTimer::unsubscribe(PauseRequest& request) {
    const std::lock_guard lock(mutex_);
    std::erase(requests_, &request);
}

BACKTRACK_DEFINITION void PauseTimer::tick() {
    std::unique_lock lock(mutex_);
    while (!closing_.wait_for(lock, std::chrono::milliseconds(10), [this] { return closed_; })) {
        for (PauseRequest* request : requests_) {
            request->raise();
        }
    }
}

}  // namespace backtrack::detail
