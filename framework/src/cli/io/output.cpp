#include "output.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/host.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <sstream>
#include <system_error>
#include <utility>

namespace backtrack::cli::detail {

namespace {

constexpr std::size_t buffer_bytes = 1 << 16;
constexpr std::chrono::milliseconds stale_after(20);

/// As much as a pipe takes without waiting, and whole lines if it can be, so that output that is cut short ends with
/// one.
std::string_view first_piece(std::string_view text) {
    const std::size_t line_end = text.size() > PIPE_BUF ? text.rfind('\n', PIPE_BUF - 1) : std::string_view::npos;
    return text.substr(0, line_end != std::string_view::npos ? line_end + 1 : PIPE_BUF);
}

}  // namespace

Output::Output(const Host* host, const std::optional<std::string>& path, std::string program, bool may_go_on)
    : host_(host),
      name_(path && *path != "-" ? "'" + *path + "'" : "standard output"),
      program_(std::move(program)),
      path_(path != "-" ? path : std::nullopt),
      may_go_on_(may_go_on) {
    if (!may_go_on || !path_) {
        open();
    }
}

Output::~Output() {
    try {
        write_buffer();
        if (const std::string where = file_ ? file_->leave_unfinished() : ""; !where.empty()) {
            print_remark(host_, program_ + ": " + where + '\n');
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): another error is on its way
    }
}

void Output::open() {
    if (path_ && !file_) {
        file_.emplace(*path_, may_go_on_);
    }
    descriptor_ = file_ ? file_->descriptor() : STDOUT_FILENO;
    struct stat file{};
    may_stall_ =
        ::fstat(descriptor_, &file) == 0 && (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode) || is_terminal());
}

bool Output::is_terminal() const { return !is_for_host() && (file_ || !path_) && ::isatty(descriptor_) != 0; }

void Output::write(std::string_view text, std::string_view end) {
    const std::lock_guard lock(mutex_);
    append(text, end);
}

void Output::paragraph(std::string_view text) {
    if (keeps_layout_) {
        return write(text);
    }
    const bool has_lines = text.find('\n') != std::string_view::npos;
    const std::lock_guard lock(mutex_);
    if (has_paragraph_ && (has_lines || last_had_lines_)) {
        buffer_ += '\n';
    }
    has_paragraph_ = true;
    last_had_lines_ = has_lines;
    append(text, "\n");
}

void Output::remark(std::string_view lines) {
    if (!lines.empty()) {
        flush();
        print_remark(host_, lines);
    }
}

void Output::append(std::string_view text, std::string_view end) {
    // Room for both at once, so that a long text is not copied again for the sake of its end.
    buffer_.reserve(std::max(buffer_.size() + text.size() + end.size(), buffer_.capacity()));
    buffer_ += text;
    buffer_ += end;
    pending_.store(true, std::memory_order_relaxed);
    if (buffer_.size() >= buffer_bytes) {
        write_buffer();
    }
}

void Output::flush_if_stale() {
    if (pending_.load(std::memory_order_relaxed)) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (lock && Clock::now() - written_at_ >= stale_after) {
            write_buffer();
        }
    }
}

void Output::flush() {
    const std::lock_guard lock(mutex_);
    write_buffer();
    check();
}

void Output::close(bool is_whole) {
    open();
    flush();
    // Each close reports them, so the descriptor itself can stay open.
    if (const int copy = is_for_host() ? -1 : ::dup(descriptor_); copy >= 0 && ::close(copy) != 0 && errno != EINTR) {
        error_ = errno;
    }
    check();
    if (file_ && is_whole) {
        file_->finish();
    }
}

std::string Output::save() {
    flush();
    const FilePosition position = file_ ? file_->position() : FilePosition{};
    return fmt::format("{} {} {:d} {:d}", position.bytes, position.last_bytes, has_paragraph_, last_had_lines_);
}

void Output::restore(std::string_view saved) {
    FilePosition position;
    std::istringstream(std::string(saved)) >> position.bytes >> position.last_bytes >> has_paragraph_ >>
        last_had_lines_;
    if (position.bytes != 0) {
        if (!path_) {
            throw UsageError("the listing of this checkpoint goes to a file; name that with --output");
        }
        file_.emplace(*path_, position);
        open();
    }
}

void Output::check() const {
    if (error_ == reader_stalled) {
        throw StalledReader("the reader of " + name_ + " has stalled, and the results that it has not taken are lost");
    }
    if (error_ == EPIPE) {
        throw BrokenPipe();
    }
    if (error_ != 0) {
        throw std::system_error(error_, std::generic_category(), "cannot write to " + name_);
    }
}

void Output::write_buffer() {
    if (path_ && !file_ && !buffer_.empty()) {
        open();
    }
    if (is_for_host() && !buffer_.empty()) {
        host_->write(std::exchange(buffer_, {}));
    }
    for (std::string_view rest = buffer_; !rest.empty() && error_ == 0;) {
        if (may_stall_ && !wait_until_writable(descriptor_, Deadline::max())) {
            error_ = reader_stalled;
            break;
        }
        const std::string_view piece = may_stall_ ? first_piece(rest) : rest;
        const ssize_t written = ::write(descriptor_, piece.data(), piece.size());
        if (written >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            may_stall_ = true;
        } else if (errno != EINTR) {
            error_ = errno;
        }
    }
    buffer_.clear();
    pending_.store(false, std::memory_order_relaxed);
    written_at_ = Clock::now();
}

}  // namespace backtrack::cli::detail
