#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "streams.hpp"

namespace backtrack::cli::detail {

/// The reader of the output has gone, as `head` does.
class BrokenPipe : public std::runtime_error {
public:
    BrokenPipe() : std::runtime_error("broken pipe") {}
};

/// The reader of the output has stalled, and a signal has come or the time is up.
class StalledReader : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Buffered results, on standard output or in a file. Every failure to write is noticed. It is thread-safe.
class Output {
public:
    /// Creates or empties the file. Throws std::system_error if it cannot.
    explicit Output(const std::optional<std::string>& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    void write(std::string_view text, std::string_view end = {});
    void line(std::string_view text) { write(text, "\n"); }

    /// A line, or several that empty ones set apart from other paragraphs.
    void paragraph(std::string_view text);

    /// Writes `lines` to standard error, after all results so far. Throws as `flush` does.
    void remark(std::string_view lines);

    bool is_terminal() const;

    /// Writes lines that have waited for a while, so that a slow listing shows as it goes.
    void flush_if_stale();

    bool failed() const { return error_ != 0; }

    /// Writes everything. Throws BrokenPipe, StalledReader or std::system_error if this or any earlier write failed.
    void flush();

    /// Flushes, and reports the errors that a network file system keeps back until a file is closed.
    void close();

    /// After `time` from now, a reader that has stalled is not waited for.
    void limit_waiting(std::chrono::duration<double> time);

private:
    using Clock = std::chrono::steady_clock;

    void append(std::string_view text, std::string_view end);
    void write_buffer();
    void check() const;

    static constexpr int reader_stalled = -1;  ///< in place of an errno

    std::string name_;
    int descriptor_ = 1;
    bool owned_;
    bool may_stall_;  ///< it is no file on a disk
    std::atomic<Deadline> deadline_ = Deadline::max();
    std::mutex mutex_;
    std::string buffer_;
    bool has_paragraph_ = false;
    bool last_had_lines_ = false;
    Clock::time_point written_at_;
    std::atomic<bool> pending_ = false;
    std::atomic<int> error_ = 0;
};

}  // namespace backtrack::cli::detail
