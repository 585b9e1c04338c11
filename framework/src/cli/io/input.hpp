#pragma once

#include <fcntl.h>

#include <functional>
#include <string>
#include <string_view>
#include <system_error>

#include "common/descriptor.hpp"
#include "common/descriptor_buffer.hpp"

namespace backtrack::cli::detail {

/// How many a reader is given at a time.
inline constexpr std::streamsize block_bytes = 1 << 16;

/// Input that is in memory. It ends early once `gate` is false.
struct HeldSource : boost::iostreams::source {
    std::string_view rest;
    std::function<bool()> gate;

    std::streamsize read(char* into, std::streamsize most) {
        const std::size_t count = gate() ? rest.copy(into, static_cast<std::size_t>(most)) : 0;
        rest.remove_prefix(count);
        return count != 0 ? static_cast<std::streamsize>(count) : -1;
    }
};

using HeldBuffer = boost::iostreams::stream_buffer<HeldSource>;

/// The bytes of a file or of standard input, for a reader that has things to do before it waits for more.
class Input {
public:
    using Gate = decltype(backtrack::detail::DescriptorSource::gate);

    /// A `path` of `-` is standard input. Throws std::system_error if the file cannot be opened.
    Input(const std::string& path, const Gate& gate) {
        if (path != "-") {
            file_ = {path, O_RDONLY};
        }
        if (path != "-" && !file_.is_open()) {
            throw std::system_error(errno, std::generic_category(), "cannot read '" + path + "'");
        }
        buffer_.open({{}, path != "-" ? file_.get() : STDIN_FILENO, gate}, block_bytes);
    }

    std::streambuf& bytes() { return buffer_; }

private:
    backtrack::detail::Descriptor file_;
    backtrack::detail::DescriptorBuffer buffer_;
};

}  // namespace backtrack::cli::detail
