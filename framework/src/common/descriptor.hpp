#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

namespace backtrack::detail {

/// Owns an open file.
class Descriptor {
public:
    Descriptor() = default;

    /// Not open, with `errno` set, if that fails. It never takes the number of a standard stream that was closed,
    /// since whatever the program printed would then go into the file.
    Descriptor(const std::filesystem::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        if (is_open() && number_ <= STDERR_FILENO) {
            Descriptor low(std::move(*this));
            number_ = ::fcntl(low.number_, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        }
    }

    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (is_open()) {
            ::close(number_);
        }
    }

    bool is_open() const { return number_ >= 0; }
    int get() const { return number_; }

private:
    int number_ = -1;
};

}  // namespace backtrack::detail
