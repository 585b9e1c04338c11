#pragma once

// The process's standard streams, which may be closed, full or non-blocking.

#include <chrono>
#include <string_view>

namespace backtrack::cli {
struct Host;
}

namespace backtrack::cli::detail {

using Deadline = std::chrono::steady_clock::time_point;

/// Gives each closed standard stream a descriptor on which it still fails. Otherwise the next file to be opened would
/// take its number, and get what is printed.
void reserve_standard_streams();

/// Waits until `descriptor` takes PIPE_BUF more bytes. False if its reader has taken nothing for a while, and a signal
/// has come or the deadline has passed.
bool wait_until_writable(int descriptor, Deadline deadline);

/// Prints lines on standard error, with their control characters escaped. They are dropped if the wait for its reader
/// fails.
void print_error(std::string_view lines, Deadline deadline = Deadline::max());

/// The same, or if there is a `host`, gives it the lines.
void print_remark(const Host* host, std::string_view lines);

}  // namespace backtrack::cli::detail
