#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "interpreter.hpp"

namespace backtrack::python {

/// One call from Python into the engine. It sees to it that Python code runs only on the calling thread, and that
/// Ctrl-C is answered there. Only `is_stopped` and `send` are for the work; the rest need the interpreter's lock.
class Call : public std::enable_shared_from_this<Call> {
public:
    enum class Place {
        here,   ///< the work calls Python, so it runs on the calling thread, and on no other
        apart,  ///< the work has threads of its own, and holds no Python object; the interpreter is free meanwhile
    };

    /// `stop_when` is None or a function, which must live until the call is closed.
    Call(Place place, nb::handle stop_when);

    Place place() const { return place_; }

    /// After Ctrl-C, `close` waits for the work however long that takes, as it must if there is a checkpoint to save.
    void wait_for_work() { may_leave_work_ = false; }

    /// How many tasks may wait before `send` does.
    void set_capacity(std::size_t tasks) { capacity_ = tasks; }

    /// Whether the work should end.
    bool is_stopped();

    /// Has the calling thread run `task`, in order. If it throws, the work is stopped, later tasks are dropped, and
    /// `run` or `step` rethrows.
    void send(std::function<void()> task);

    void stop() { is_stopped_ = true; }

    /// The result of `work`, which apart must own all that it uses.
    template <class Work>
    auto run(Work work) {
        const auto result = std::make_shared<std::optional<decltype(work())>>();
        perform([result, work = std::move(work)] { result->emplace(work()); });
        return std::move(**result);
    }

    /// Begins work apart. `step` then waits for tasks and runs them; it is false once the work and its tasks are done.
    void start(std::function<void()> work);
    bool step();

    /// Stops the work, and waits for it. Work that is slow to stop, as while a large model is compiled, is left to end
    /// by itself.
    void close();

    /// Throws what a task, `stop_when` or the work has thrown, once.
    void rethrow();

    /// For an exception such as KeyboardInterrupt that Python has set. The engine drops what is thrown at nodes that it
    /// only probes, so this thread's call, if there is one, keeps the exception and throws GaveUp.
    static void interrupt_current();

    /// Stops all work apart, and waits for it. The process must not exit before.
    static void stop_all();

private:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    static constexpr std::chrono::milliseconds look_every{10};
    static constexpr std::chrono::milliseconds longest_wait_for_end{40};

    void perform(std::function<void()> work);
    void attempt(const std::function<void()>& task);
    void look_at_interpreter();
    bool is_in_forked_copy() const;

    Place place_;
    nb::handle stop_when_;
    pid_t process_;
    bool may_leave_work_ = true;
    std::size_t capacity_ = 256;
    Clock::time_point next_look_;
    std::exception_ptr python_error_;
    std::atomic<bool> is_stopped_ = false;
    std::atomic<bool> is_closed_ = false;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable changed_;
    std::deque<std::function<void()>> tasks_;
    bool is_at_work_ = false;
    std::exception_ptr work_error_;
};

}  // namespace backtrack::python
