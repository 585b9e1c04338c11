#include "signals.hpp"

#include <atomic>
#include <ctime>

namespace backtrack::cli::detail {

namespace {

std::atomic<int> received_signal = 0;
std::atomic<std::time_t> received_at = 0;
std::atomic<bool> searching = false;

void on_signal(int signal) {
    // A second Ctrl-C ends a search that is stuck. One that follows at once is an echo: timeout(1) signals both the
    // process and its group. A terminal that closes may send SIGHUP more than once, and nobody is waiting.
    const std::time_t now = std::time(nullptr);
    if (received_signal == 0 && searching) {
        received_at = now;
        received_signal = signal;
    } else if (received_signal == 0 || (now - received_at > 1 && signal != SIGHUP)) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}  // namespace

Signals::Signals() {
    received_signal = 0;
    for (std::size_t index = 0; index < handled.size(); ++index) {
        const int signal = handled[index];
        sigaction(signal, nullptr, &previous_[index]);
        const bool stops = signal != SIGPIPE && signal != SIGXFSZ && previous_[index].sa_handler != SIG_IGN;
        struct sigaction action{};
        action.sa_handler = stops ? on_signal : SIG_IGN;
        sigaction(signal, &action, nullptr);
    }
}

Signals::~Signals() {
    // After a signal the process is about to exit, and the echo must not end it first.
    for (std::size_t index = 0; received_signal == 0 && index < handled.size(); ++index) {
        sigaction(handled[index], &previous_[index], nullptr);
    }
}

int Signals::received() { return received_signal.load(std::memory_order_relaxed); }

Signals::Searching::Searching(bool is_searching) : was_searching_(searching.exchange(is_searching)) {}

Signals::Searching::~Searching() { searching = was_searching_; }

}  // namespace backtrack::cli::detail
