#include "call.hpp"

#include <pthread.h>
#include <unistd.h>

#include <stdexcept>
#include <thread>

#include "backtrack/give_up.hpp"

namespace backtrack::python {

namespace {

thread_local Call* current_call = nullptr;
std::atomic<int> threads_at_work = 0;
std::atomic<bool> is_exiting = false;

}  // namespace

Call::Call(Place place, nb::handle stop_when) : place_(place), stop_when_(stop_when), process_(::getpid()) {}

bool Call::is_stopped() {
    if (place_ == Place::apart) {
        return is_stopped_ || is_exiting;
    }
    if (PyGILState_Check() == 0) {
        throw std::logic_error("a search that calls Python has left the calling thread");
    }
    if (const Clock::time_point now = Clock::now(); now >= next_look_) {
        next_look_ = now + look_every;
        const WithoutLock others_may_run;
    }
    attempt([this] { look_at_interpreter(); });
    return is_stopped_;
}

void Call::look_at_interpreter() {
    if (guarded(PyErr_CheckSignals) != 0) {
        throw nb::python_error();
    }
    if (!stop_when_.is_none() && !is_stopped_ && truth_of(call(stop_when_), stop_when_)) {
        stop();
    }
}

void Call::attempt(const std::function<void()>& task) {
    try {
        if (!python_error_) {
            task();
        }
    } catch (...) {
        python_error_ = python_error_ ? python_error_ : std::current_exception();
        stop();
    }
}

void Call::send(std::function<void()> task) {
    if (place_ == Place::here) {
        return attempt(task);
    }
    Lock lock(mutex_);
    while (tasks_.size() >= capacity_ && !is_closed_ && !is_exiting) {
        changed_.wait_for(lock, look_every);
    }
    tasks_.push_back(std::move(task));
    // Waking the calling thread costs more than most tasks, so it otherwise comes by itself.
    if (tasks_.size() == capacity_) {
        changed_.notify_all();
    }
}

void Call::perform(std::function<void()> work) {
    if (place_ == Place::apart) {
        // A search that is cancelled already must not begin.
        attempt([this] { look_at_interpreter(); });
        rethrow();
        start(std::move(work));
        while (step()) {
        }
        return;
    }
    Call* const outer = std::exchange(current_call, this);
    try {
        work();
    } catch (...) {
        work_error_ = std::current_exception();
    }
    current_call = outer;
    rethrow();
}

void Call::start(std::function<void()> work) {
    [[maybe_unused]] static const int handles_forks = ::pthread_atfork(nullptr, nullptr, [] { threads_at_work = 0; });
    const Lock started(mutex_);
    std::thread([self = shared_from_this(), work = std::move(work)]() mutable {
        std::exception_ptr error;
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
        work = nullptr;  // it may hold the lock on a checkpoint
        Lock lock(self->mutex_);
        self->work_error_ = std::move(error);
        self->is_at_work_ = false;
        lock.unlock();
        self->changed_.notify_all();
        --threads_at_work;
    }).detach();
    is_at_work_ = true;
    ++threads_at_work;
}

bool Call::step() {
    if (is_in_forked_copy()) {
        throw std::logic_error("a search cannot go on in a process that was forked while it ran");
    }
    std::deque<std::function<void()>> ready;
    bool goes_on = false;
    {
        const WithoutLock others_may_run;
        Lock lock(mutex_);
        changed_.wait_for(lock, look_every, [this] { return !is_at_work_ || tasks_.size() >= capacity_; });
        ready.swap(tasks_);
        goes_on = is_at_work_;
        changed_.notify_all();
    }
    for (const std::function<void()>& task : ready) {
        attempt(task);
    }
    attempt([this] { look_at_interpreter(); });
    if (python_error_ || !goes_on) {
        close();
        rethrow();
    }
    return goes_on;
}

void Call::close() {
    if (place_ == Place::here || is_closed_.exchange(true) || is_in_forked_copy()) {
        return;
    }
    stop();
    const WithoutLock others_may_run;
    Lock lock(mutex_);
    changed_.notify_all();
    const auto is_done = [this] { return !is_at_work_; };
    if (may_leave_work_) {
        changed_.wait_for(lock, longest_wait_for_end, is_done);
    } else {
        changed_.wait(lock, is_done);
    }
}

void Call::rethrow() {
    Lock lock(mutex_);
    const std::exception_ptr work_error = std::exchange(work_error_, {});
    lock.unlock();
    if (python_error_ || work_error) {
        std::rethrow_exception(python_error_ ? std::exchange(python_error_, {}) : work_error);
    }
}

bool Call::is_in_forked_copy() const { return ::getpid() != process_; }

void Call::interrupt_current() {
    if (current_call != nullptr) {
        current_call->attempt([] { throw nb::python_error(); });
        PyErr_Clear();  // it is still set if the call had an earlier one
        throw GaveUp();
    }
}

void Call::stop_all() {
    is_exiting = true;
    const WithoutLock others_may_run;
    while (threads_at_work > 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    is_exiting = false;
}

}  // namespace backtrack::python
