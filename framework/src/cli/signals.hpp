#pragma once

#include <array>
#include <csignal>

namespace backtrack::cli::detail {

/// While it lives, SIGINT and SIGTERM ask a running search to stop, and a broken pipe or a file that grows past
/// its limit is an error from `write`. Outside a search there is nothing to save, and those signals end the process as
/// usual.
class Signals {
public:
    Signals();
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    /// The signal that came, or 0.
    static int received();

    /// Marks the time in which there are searches to finish or results to write.
    class Searching {
    public:
        Searching();
        Searching(const Searching&) = delete;
        Searching& operator=(const Searching&) = delete;
        ~Searching();
    };

private:
    static constexpr std::array<int, 4> handled{SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};

    std::array<struct sigaction, handled.size()> previous_{};
};

}  // namespace backtrack::cli::detail
