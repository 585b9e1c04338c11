#include "streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <iostream>
#include <string>

#include "backtrack/cli/host.hpp"
#include "common/control_characters.hpp"
#include "signals.hpp"

namespace backtrack::cli::detail {

namespace {

constexpr int milliseconds_between_looks = 50;

/// A reader that takes nothing for this long has stalled.
constexpr std::chrono::milliseconds longest_silence_of_reader(400);

}  // namespace

void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            // It gets the lowest free number, and is opened in the direction that the stream is not used in.
            ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

bool wait_until_writable(int descriptor, Deadline deadline) {
    const Deadline stalled = Deadline::clock::now() + longest_silence_of_reader;
    for (pollfd wanted{descriptor, POLLOUT, 0};;) {
        // An error counts as ready: the write reports it.
        if (const int ready = ::poll(&wanted, 1, milliseconds_between_looks);
            ready > 0 || (ready < 0 && errno != EINTR)) {
            return true;
        }
        if (const Deadline now = Deadline::clock::now();
            now >= stalled && (now >= deadline || Signals::received() != 0)) {
            return false;
        }
    }
}

void print_error(std::string_view lines, Deadline deadline) {
    const std::string text = backtrack::detail::escape_controls(lines, "\n\t");
    for (std::size_t at = 0; at < text.size() && wait_until_writable(STDERR_FILENO, deadline); at += PIPE_BUF) {
        std::cerr << std::string_view(text).substr(at, PIPE_BUF);
    }
}

void print_remark(const Host* host, std::string_view lines) {
    if (host != nullptr) {
        host->remark(backtrack::detail::escape_controls(lines, "\n\t"));
    } else {
        print_error(lines);
    }
}

}  // namespace backtrack::cli::detail
