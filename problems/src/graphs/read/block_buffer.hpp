#pragma once

#include <istream>

#include "formats.hpp"

namespace backtrack::graphs::read {

/// Reads a stream in large blocks. That lets detection see the first bytes without seeking, and spares `std::cin` a
/// call into the C library for each byte.
class BlockBuffer : public std::streambuf {
public:
    /// Throws `InputError`, here or later, if `source` cannot be read.
    explicit BlockBuffer(std::istream& source) : source_(source.rdbuf()) {
        if (source.fail()) {
            throw InputError("the input cannot be read");
        }
    }

    /// The unread bytes of the current block: at first, the start of the input.
    std::string_view upcoming() {
        sgetc();
        return {gptr(), egptr()};
    }

private:
    int_type underflow() override try {
        // A terminal would wait for a second end of file if asked again.
        const auto count = exhausted_ ? 0 : source_->sgetn(block_.data(), std::ssize(block_));
        exhausted_ = count < std::ssize(block_);
        setg(block_.data(), block_.data(), block_.data() + count);
        return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_.front());
    } catch (const std::ios_base::failure& failure) {
        throw InputError("the input cannot be read: " + failure.code().message());
    }

    std::streambuf* source_;
    std::vector<char> block_ = std::vector<char>(std::size_t{1} << 16);
    bool exhausted_ = false;
};

}  // namespace backtrack::graphs::read
