#pragma once

#include <poll.h>
#include <unistd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/stream_buffer.hpp>
#include <cerrno>
#include <functional>
#include <ios>
#include <system_error>

namespace backtrack::detail {

/// The bytes of an open file, which it does not own. A failed read throws std::ios_base::failure.
struct DescriptorSource : boost::iostreams::source {
    int descriptor;

    /// Asked before each read, and told whether the read would have to wait. False ends the input there.
    std::function<bool(bool would_wait)> gate{};

    bool has_ended = false;  ///< a terminal would wait for more after its Ctrl-D

    std::streamsize read(char* into, std::streamsize most) {
        while (!has_ended && (!gate || gate(!is_ready(0)))) {
            if (const ssize_t count = ::read(descriptor, into, static_cast<std::size_t>(most)); count >= 0) {
                has_ended = count == 0;
                return has_ended ? -1 : count;
            }
            if (errno == EAGAIN) {
                is_ready(-1);
            } else if (errno != EINTR) {
                throw std::ios_base::failure("read", std::error_code(errno, std::generic_category()));
            }
        }
        return -1;
    }

    bool is_ready(int milliseconds) const {
        pollfd wanted{descriptor, POLLIN, 0};
        return ::poll(&wanted, 1, milliseconds) > 0;
    }
};

using DescriptorBuffer = boost::iostreams::stream_buffer<DescriptorSource>;

}  // namespace backtrack::detail
