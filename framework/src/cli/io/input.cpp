#include "input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <ios>
#include <system_error>
#include <utility>

namespace backtrack::cli::detail {

namespace {

constexpr std::size_t read_bytes = 1 << 16;
constexpr int for_ever = -1;

}  // namespace

Input::Input(const std::string& path, Gate gate) : gate_(std::move(gate)), buffer_(read_bytes), owned_(path != "-") {
    if (owned_) {
        descriptor_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
        if (descriptor_ < 0) {
            throw std::system_error(errno, std::generic_category(), "cannot read '" + path + "'");
        }
    }
}

Input::~Input() {
    if (owned_) {
        ::close(descriptor_);
    }
}

Input::int_type Input::underflow() {
    while (!ended_ && gate_(!is_ready(0))) {
        const ssize_t count = ::read(descriptor_, buffer_.data(), buffer_.size());
        if (count > 0) {
            setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
            return traits_type::to_int_type(buffer_.front());
        }
        if (count == 0) {
            ended_ = true;
        } else if (errno == EAGAIN) {
            is_ready(for_ever);
        } else if (errno != EINTR) {
            throw std::ios_base::failure("read", std::error_code(errno, std::generic_category()));
        }
    }
    return traits_type::eof();
}

bool Input::is_ready(int milliseconds) const {
    pollfd wanted{descriptor_, POLLIN, 0};
    return ::poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace backtrack::cli::detail
