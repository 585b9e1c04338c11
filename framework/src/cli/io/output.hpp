#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "backtrack/detail/parallel/round.hpp"
#include "output_file.hpp"
#include "streams.hpp"

namespace backtrack::cli::detail {

/// The reader of the output has gone, as `head` does.
class BrokenPipe : public std::runtime_error {
public:
    BrokenPipe() : std::runtime_error("broken pipe") {}
};

/// The reader of the output has stalled, and a signal has come.
class StalledReader : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Buffered results, on standard output, in a file or for a host. Every failure to write is noticed. It is thread-safe.
class Output final : public backtrack::detail::RoundState {
public:
    /// Throws UsageError or std::system_error if the file cannot be made. Where a checkpoint `may_go_on` with it, that
    /// is put off until the first write, since `restore` may come before.
    Output(const Host* host, const std::optional<std::string>& path, std::string program = {}, bool may_go_on = false);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    void write(std::string_view text, std::string_view end = {});
    void line(std::string_view text) { write(text, "\n"); }

    /// A line, or several that empty ones set apart from other paragraphs.
    void paragraph(std::string_view text);

    /// For text that has its own line feeds: `paragraph` then writes it as it is.
    void keep_layout() { keeps_layout_ = true; }

    /// Writes `lines` to standard error, after all results so far. Throws as `flush` does.
    void remark(std::string_view lines);

    bool is_terminal() const;

    /// Writes lines that have waited for a while, so that a slow listing shows as it goes.
    void flush_if_stale();

    bool failed() const { return error_ != 0; }

    /// Writes everything. Throws BrokenPipe, StalledReader or std::system_error if this or any earlier write failed.
    void flush();

    /// Flushes, and reports the errors that a network file system keeps back until a file is closed. Only a result that
    /// `is_whole` takes the place of an earlier one.
    void close(bool is_whole = true);

    /// How far the output has got, once that is safe from a crash. Throws as `flush` does.
    std::string save() override;

    /// Goes back to there, if it was in a file, or else just goes on.
    void restore(std::string_view saved) override;

private:
    using Clock = std::chrono::steady_clock;

    void append(std::string_view text, std::string_view end);
    bool is_for_host() const { return host_ != nullptr && !path_; }
    void open();
    void write_buffer();
    void check() const;

    static constexpr int reader_stalled = -1;  ///< in place of an errno

    const Host* host_;
    std::string name_;
    std::string program_;
    std::optional<std::string> path_;
    bool may_go_on_;
    std::optional<OutputFile> file_;
    int descriptor_ = 1;
    bool may_stall_ = false;  ///< it is no file on a disk

    std::mutex mutex_;
    std::string buffer_;
    bool keeps_layout_ = false;
    bool has_paragraph_ = false;
    bool last_had_lines_ = false;
    Clock::time_point written_at_;
    std::atomic<bool> pending_ = false;
    std::atomic<int> error_ = 0;
};

}  // namespace backtrack::cli::detail
