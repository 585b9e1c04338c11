#pragma once

#include <iosfwd>
#include <streambuf>
#include <string_view>
#include <vector>

namespace backtrack::graphs::read {

/// Reads a stream in large blocks. That lets detection see the first bytes without seeking, and spares `std::cin` a
/// call into the C library for each byte.
class BlockBuffer : public std::streambuf {
public:
    /// Throws `InputError`, here or later, if `source` cannot be read.
    explicit BlockBuffer(std::istream& source);

    /// The unread bytes of the current block: at first, the start of the input.
    std::string_view upcoming();

private:
    int_type underflow() override;

    std::streambuf* source_;
    std::vector<char> block_;
    bool exhausted_ = false;
};

}  // namespace backtrack::graphs::read
