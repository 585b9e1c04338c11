#include "output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <system_error>

namespace backtrack::cli::detail {

namespace {

constexpr std::size_t buffer_bytes = 1 << 16;
constexpr std::chrono::milliseconds stale_after(20);

}  // namespace

Output::Output(const std::optional<std::string>& path) : name_("standard output"), owned_(path && *path != "-") {
    if (owned_) {
        name_ = "'" + *path + "'";
        descriptor_ = ::open(path->c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        if (descriptor_ < 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write to " + name_);
        }
    }
}

Output::~Output() {
    write_buffer();
    if (owned_) {
        ::close(descriptor_);
    }
}

bool Output::is_terminal() const { return ::isatty(descriptor_) != 0; }

void Output::write(std::string_view text, std::string_view end) {
    const std::lock_guard lock(mutex_);
    append(text, end);
}

void Output::paragraph(std::string_view text) {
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
        std::cerr << lines;
    }
}

void Output::append(std::string_view text, std::string_view end) {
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
    if (error_ == EPIPE) {
        throw BrokenPipe();
    }
    if (error_ != 0) {
        throw std::system_error(error_, std::generic_category(), "cannot write to " + name_);
    }
}

void Output::write_buffer() {
    for (std::string_view rest = buffer_; !rest.empty() && error_ == 0;) {
        const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
        if (written >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            error_ = errno;
        }
    }
    buffer_.clear();
    pending_.store(false, std::memory_order_relaxed);
    written_at_ = Clock::now();
}

}  // namespace backtrack::cli::detail
