#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::text {

/// Reads lines of text, however they were saved, and gives them as valid UTF-8 without their line ends.
///
/// A line ends at LF, CRLF or a lone CR. The input is UTF-8, unless an encoding is named or it has the byte order mark
/// of UTF-16. Bytes that mean nothing in the encoding become U+FFFD, so that they do no harm in a comment. Non-breaking
/// spaces become spaces. Byte order marks, zero-width spaces and a trailing Ctrl-Z are dropped. A NUL, a line over the
/// limit and a failed read throw `InputError`.
///
/// The reader never seeks. Of UTF-8 it takes nothing beyond the line asked for, so it suits a pipe or a terminal; any
/// other encoding is read to the end at once.
class LineReader {
public:
    /// The longest line, in bytes, unless the constructor is given another limit.
    static constexpr std::size_t default_line_limit = std::size_t{64} << 20;

    /// Reads from the buffer of `input`, which must outlive the reader. Open files in binary mode. `encoding` is empty
    /// or a name that ICU knows; any other throws std::invalid_argument.
    explicit LineReader(std::istream& input, std::size_t line_limit = default_line_limit,
                        std::string_view encoding = {});

    /// The next line, or nothing at the end of the input. The view lasts until the next call of `next`.
    std::optional<std::string_view> next();

    /// The line that `next` will give after `ahead` others, if there is one. The view lasts until `next` is called.
    std::optional<std::string_view> peek(std::size_t ahead = 0);

    /// Replaces a line that `peek` has given.
    void rewrite(std::size_t ahead, std::string text) { peeked_.at(ahead).text = std::move(text); }

    /// The number, from 1, of the last line that `next` gave; 0 before the first.
    std::size_t line_number() const { return line_number_; }

    /// That line.
    std::string_view line() const { return current_.text; }

    /// Whether that line had a line end. Only the last line can lack one, which may mean that it was cut short.
    bool line_was_ended() const { return current_.ended; }

    /// Throws `InputError` for that line.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Line {
        std::string text;
        bool ended = true;
    };

    bool read(Line& line);
    void convert_unless_utf8();
    std::size_t line_being_read() const { return line_number_ + peeked_.size() + 1; }

    std::streambuf* source_;
    std::size_t line_limit_;
    std::string encoding_;
    std::shared_ptr<std::streambuf> converted_;  ///< is the source, if the input is not UTF-8
    bool has_begun_ = false;
    bool after_carriage_return_ = false;
    bool exhausted_ = false;
    std::size_t line_number_ = 0;
    Line current_;
    std::deque<Line> peeked_;
};

}  // namespace backtrack::text
