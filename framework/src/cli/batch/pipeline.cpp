#include "pipeline.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace backtrack::cli::detail {

namespace {

constexpr std::size_t entries_per_thread = 256;
constexpr std::size_t most_entries = 16384;
constexpr std::size_t bytes_per_thread = std::size_t{1} << 20;

// Waking a thread costs more than a quick instance does, so it waits for this many while more are being read.
constexpr std::size_t worth_a_helper = 64;

// The more threads there are, the longer a search must be to keep them all busy.
constexpr std::chrono::milliseconds trial_time_per_thread(10);
constexpr std::chrono::milliseconds longest_trial(200);

std::size_t bytes_of(const BatchItem& item) { return item.pending ? item.pending->bytes : 0; }

}  // namespace

Pipeline::Pipeline(const Handler& handler, const Request& request, Deliver deliver)
    : handler_(handler),
      request_(request),
      deliver_(std::move(deliver)),
      entry_limit_(std::min(entries_per_thread * request.threads, most_entries)),
      byte_limit_(bytes_per_thread * request.threads),
      trial_time_(std::min(trial_time_per_thread * request.threads, longest_trial)),
      helper_limit_(request.threads - 1) {
    request_.threads = 1;
}

Pipeline::~Pipeline() {
    {
        const Lock lock(mutex_);
        closed_ = true;
    }
    trial_waits_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void Pipeline::push(BatchItem item) {
    Lock lock(mutex_);
    if (closed_) {
        return;
    }
    if (item.instance) {
        newest_ = first_ + entries_.size();
    }
    entries_.push_back({std::move(item)});
    call_helper();
    work_down_to(entry_limit_ - 1, lock);
}

void Pipeline::drain() {
    Lock lock(mutex_);
    work_down_to(0, lock);
}

void Pipeline::work_down_to(std::size_t entries, Lock& lock) {
    while (!closed_ && !entries_.empty()) {
        const Entry& first = entries_.front();
        const bool ready = !first.item.instance || (first_ < next_ && !first.on_trial);
        if (!ready && entries_.size() <= entries) {
            return;
        }
        if (!ready && has_trial()) {
            reader_waits_ = true;
            hold_trial(lock);
            reader_waits_ = false;
        } else if (first.on_trial) {
            first_is_ready_.wait(lock);
        } else {
            deliver_first(lock);
        }
    }
}

void Pipeline::deliver_first(Lock& lock) {
    const BatchItem item = std::move(entries_.front().item);
    entries_.pop_front();
    next_ = std::max(next_, ++first_);
    held_bytes_ -= bytes_of(item);
    paused_ = !item.pending;
    lock.unlock();
    try {
        closed_ = !deliver_(item);
    } catch (...) {
        closed_ = true;
        throw;
    }
    lock.lock();
    paused_ = false;
    call_helper();
}

void Pipeline::hold_trial(Lock& lock) {
    const std::size_t place = next_++;
    Entry& entry = entries_[place - first_];
    if (!entry.item.instance) {
        return;
    }
    entry.on_trial = true;
    call_helper();
    lock.unlock();
    std::optional<PendingOutput> pending = attempt(entry.item);
    lock.lock();
    entry.item.pending = std::move(pending);
    entry.on_trial = false;
    held_bytes_ += bytes_of(entry.item);
    if (place == first_) {
        first_is_ready_.notify_one();
    }
}

std::optional<PendingOutput> Pipeline::attempt(const BatchItem& item) const {
    using Clock = std::chrono::steady_clock;
    struct {
        Clock::time_point deadline;
        std::atomic<bool> given_up = false;
    } trial{Clock::now() + trial_time_};
    try {
        Request request = item.starting_now(request_);
        request.stop_when = [this, &trial] {
            if (closed_ || request_.stop_when() || Clock::now() >= trial.deadline) {
                trial.given_up = true;
            }
            return trial.given_up.load();
        };
        std::optional<PendingOutput> pending = handler_.prepare_output(*item.instance, item.number, request);
        return trial.given_up ? std::nullopt : std::move(pending);
    } catch (...) {
        // It is thrown again in the instance's item.
        return std::nullopt;
    }
}

void Pipeline::call_helper() {
    if (!has_trial() || (!reader_waits_ && newest_ - next_ < worth_a_helper)) {
        return;
    }
    if (idle_helpers_ != 0) {
        trial_waits_.notify_one();
    } else if (helpers_.size() < helper_limit_) {
        try {
            helpers_.emplace_back([this] { help(); });
        } catch (const std::system_error&) {
            helper_limit_ = helpers_.size();
        }
    }
}

void Pipeline::help() {
    Lock lock(mutex_);
    while (!closed_) {
        if (has_trial()) {
            hold_trial(lock);
        } else {
            ++idle_helpers_;
            trial_waits_.wait(lock);
            --idle_helpers_;
        }
    }
}

}  // namespace backtrack::cli::detail
