#include "block_buffer.hpp"

#include <backtrack/input_error.hpp>

#include <istream>

namespace backtrack::graphs::read {

BlockBuffer::BlockBuffer(std::istream& source) : source_(source.rdbuf()), block_(std::size_t{1} << 16) {
    if (source.fail()) {
        throw InputError("the input cannot be read");
    }
}

std::string_view BlockBuffer::upcoming() {
    sgetc();
    return {gptr(), egptr()};
}

BlockBuffer::int_type BlockBuffer::underflow() {
    // A terminal would wait for a second end of file if asked again.
    if (exhausted_) {
        return traits_type::eof();
    }
    try {
        const auto count = source_->sgetn(block_.data(), std::ssize(block_));
        exhausted_ = count < std::ssize(block_);
        setg(block_.data(), block_.data(), block_.data() + count);
        return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_.front());
    } catch (const std::ios_base::failure& failure) {
        throw InputError("the input cannot be read: " + failure.code().message());
    }
}

}  // namespace backtrack::graphs::read
