#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::text {

/// Reads lines of text, however they were saved, and gives them as valid UTF-8 without their line ends.
///
/// A line ends at LF, CRLF or a lone CR. Unless an encoding is named, the input is UTF-16 if it has that byte order
/// mark, and otherwise a line is UTF-8 if it is valid as such, and else Windows-1252. Non-breaking spaces become
/// spaces. Byte order marks, zero-width spaces and a trailing Ctrl-Z are dropped. A NUL, bytes that are not of the
/// named encoding, a line over the limit and a failed read throw `InputError`.
///
/// The reader never seeks and takes nothing beyond the line asked for, so it suits a pipe or a terminal.
class LineReader {
public:
    /// The longest line, in bytes, unless the constructor is given another limit.
    static constexpr std::size_t default_line_limit = std::size_t{64} << 20;

    /// Reads from the buffer of `input`, which must outlive the reader. Open files in binary mode. `encoding` is empty
    /// or a name that iconv knows; any other throws std::invalid_argument.
    explicit LineReader(std::istream& input, std::size_t line_limit = default_line_limit,
                        std::string_view encoding = {});

    /// The next line, or nothing at the end of the input. The view lasts until the next call of `next`.
    std::optional<std::string_view> next();

    /// The line that `next` will give after `ahead` others, if there is one. The view lasts until `next` is called.
    std::optional<std::string_view> peek(std::size_t ahead = 0);

    /// The line that `next` gave, for a reader that must tell names apart. A non-breaking space is kept if the
    /// encoding is a guess and it may be a letter. Throws `InputError` if the guess differs among such lines.
    std::string_view line_with_names();

    /// Whether such a line was taken for Windows-1252.
    bool guessed_windows_1252() const { return guess_for_names_ == Guess::windows_1252; }

    /// The number, from 1, of the last line that `next` gave; 0 before the first.
    std::size_t line_number() const { return line_number_; }

    /// Whether that line had a line end. Only the last line can lack one, which may mean that it was cut short.
    bool line_was_ended() const { return current_.ended; }

    /// Throws `InputError` for that line.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Converters;
    enum class Guess { none, utf8, windows_1252 };

    struct Line {
        std::string text;
        std::string names;  ///< what `line_with_names` gives for Windows-1252
        Guess guess = Guess::none;
        bool ended = true;
    };

    bool read(Line& line);
    void decode(Line& line);
    std::size_t line_being_read() const { return line_number_ + peeked_.size() + 1; }

    std::streambuf* source_;
    std::size_t line_limit_;
    std::shared_ptr<std::streambuf> decoder_;  ///< is the source, if a name or a byte order mark gave the encoding
    std::shared_ptr<Converters> converters_;   ///< made at the first line that is not ASCII
    Guess guess_for_names_ = Guess::none;
    bool after_carriage_return_ = false;
    bool exhausted_ = false;
    std::size_t line_number_ = 0;
    Line current_;
    std::deque<Line> peeked_;
};

}  // namespace backtrack::text
