#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <streambuf>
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

/// The bytes of an open file, for a std::istream. A failed read looks like the end, and sets `error`.
class DescriptorReader final : public std::streambuf {
public:
    explicit DescriptorReader(const Descriptor& file) : number_(file.get()) {}

    int error() const { return error_; }

private:
    int_type underflow() override {
        ssize_t count = 0;
        while ((count = ::read(number_, buffer_.data(), buffer_.size())) < 0 && errno == EINTR) {
        }
        if (count <= 0) {
            error_ = count < 0 ? errno : error_;
            return traits_type::eof();
        }
        setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
        return traits_type::to_int_type(buffer_.front());
    }

    int number_;
    int error_ = 0;
    std::array<char, 1 << 16> buffer_{};
};

}  // namespace backtrack::detail
