#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/frontier/team.hpp"

namespace backtrack::detail {

/// The threads of a team other than the caller's.
class Team::Helpers {
public:
    explicit Helpers(unsigned team_size) {
        try {
            for (unsigned thread = 1; thread < team_size; ++thread) {
                threads_.emplace_back([this, thread] { help(thread); });
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same result
        }
    }

    ~Helpers() {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        has_jobs_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    void run(std::size_t count, const Job& job) {
        job_ = &job;
        count_ = count;
        unfinished_ = count;
        unclaimed_ = count;
        if (sleepers_ != 0) {
            const std::lock_guard lock(mutex_);
            has_jobs_.notify_all();
        }
        work(0);
        while (!comes_true_soon([this] { return unfinished_ == 0; })) {
            std::this_thread::yield();
        }
        if (error_) {
            std::rethrow_exception(std::exchange(error_, {}));
        }
    }

private:
    static constexpr int spins = 2000;  ///< about a microsecond, which is quicker than to sleep and be woken
    static constexpr int yields_before_sleep = 256;  ///< enough to bridge the serial work between two batches

    template <class Condition>
    static bool comes_true_soon(const Condition& condition) {
        for (int tries = 0; tries < spins; ++tries) {
            if (condition()) {
                return true;
            }
        }
        return false;
    }

    void help(unsigned thread) {
        for (int idle = 0; !closing_;) {
            if (comes_true_soon([this] { return unclaimed_ != 0 || closing_; })) {
                work(thread);
                idle = 0;
            } else if (++idle < yields_before_sleep) {
                std::this_thread::yield();
            } else {
                std::unique_lock lock(mutex_);
                ++sleepers_;
                has_jobs_.wait(lock, [this] { return closing_ || unclaimed_ != 0; });
                --sleepers_;
            }
        }
    }

    // `run` cannot return before a job that was claimed is done, so `job_` and `count_` are then safe to read.
    void work(unsigned thread) {
        for (std::size_t left = unclaimed_; left != 0;) {
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                attempt(count_ - left, thread);
                --unfinished_;
                left = unclaimed_;
            }
        }
    }

    void attempt(std::size_t job, unsigned thread) {
        try {
            (*job_)(job, thread);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!error_ || job < failed_job_) {
                error_ = std::current_exception();
                failed_job_ = job;
            }
        }
    }

    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    alignas(64) std::atomic<std::size_t> unclaimed_ = 0;
    alignas(64) std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<unsigned> sleepers_ = 0;
    std::atomic<bool> closing_ = false;
    std::vector<std::thread> threads_;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable has_jobs_;
    std::exception_ptr error_;
    std::size_t failed_job_ = 0;
};

BACKTRACK_DEFINITION Team::Team(unsigned size) : size_(size) {}
BACKTRACK_DEFINITION Team::~Team() = default;

BACKTRACK_DEFINITION void Team::run(std::size_t count, bool worth_sharing, const Job& job) {
    if (size_ == 1 || count == 1 || !worth_sharing) {
        for (std::size_t each = 0; each < count; ++each) {
            job(each, 0);
        }
        return;
    }
    if (!helpers_) {
        helpers_ = std::make_unique<Helpers>(size_);
    }
    helpers_->run(count, job);
}

}  // namespace backtrack::detail
