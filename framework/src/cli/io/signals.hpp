#pragma once

#include <array>
#include <csignal>

namespace backtrack::cli::detail {

/// While it lives, SIGINT, SIGTERM and SIGHUP ask a running search to stop; outside a search there is nothing to save,
/// and they end the process as usual. One that the process was told to ignore, as by nohup, stays ignored.
/// A broken pipe, or a file that grows past its limit, is an error from `write`.
class Signals {
public:
    Signals();
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    /// The signal that came, or 0.
    static int received();

    /// Marks a time in which there are searches to finish or results to write, or one within it in which there are
    /// none.
    class Searching {
    public:
        explicit Searching(bool is_searching = true);
        Searching(const Searching&) = delete;
        Searching& operator=(const Searching&) = delete;
        ~Searching();

    private:
        bool was_searching_;
    };

private:
    static constexpr std::array<int, 5> handled{SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

    std::array<struct sigaction, handled.size()> previous_{};
};

}  // namespace backtrack::cli::detail
