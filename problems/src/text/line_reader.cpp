#include <backtrack/problems/text/line_reader.hpp>

#include <backtrack/input_error.hpp>

#include <istream>
#include <utility>

#include "unicode.hpp"

namespace backtrack::text {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();
constexpr int control_z = 0x1A;

bool is_high_surrogate(int unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool is_low_surrogate(int unit) { return unit >= 0xDC00 && unit < 0xE000; }

}  // namespace

LineReader::LineReader(std::istream& input, std::size_t line_limit) : source_(input.rdbuf()), line_limit_(line_limit) {
    if (input.fail()) {
        throw InputError("the input cannot be read");
    }
}

std::optional<std::string_view> LineReader::next() {
    if (!peeked_.empty()) {
        current_ = std::move(peeked_.front());
        peeked_.pop_front();
    } else if (!read(current_)) {
        return std::nullopt;
    }
    ++line_number_;
    return current_.text;
}

std::optional<std::string_view> LineReader::peek(std::size_t ahead) {
    while (peeked_.size() <= ahead) {
        Line line;
        if (!read(line)) {
            return std::nullopt;
        }
        peeked_.push_back(std::move(line));
    }
    return peeked_[ahead].text;
}

void LineReader::fail(const std::string& cause) const {
    throw line_number_ == 0 ? InputError(cause) : InputError(line_number_, cause);
}

void LineReader::fail_reading(const std::string& cause) const {
    throw InputError(line_number_ + peeked_.size() + 1, cause);
}

bool LineReader::read(Line& line) {
    try {
        return !exhausted_ && read_characters(line);
    } catch (const std::ios_base::failure& failure) {
        throw InputError("the input cannot be read: " + failure.code().message());
    }
}

bool LineReader::read_characters(Line& line) {
    int character = encoding_ == Encoding::unknown ? first_character() : next_character();
    // Looking for the LF of a CRLF any earlier would wait for input that a lone CR never brings.
    if (after_carriage_return_ && character == '\n') {
        character = next_character();
    }
    line.text.clear();
    bool ascii = true;
    for (; character != '\n' && character != '\r' && character != end_of_input; character = next_character()) {
        if (character == control_z) {
            expect_end_of_input();
            character = end_of_input;
            break;
        }
        if (character == 0) {
            fail_reading("a NUL byte: this is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
        }
        if (line.text.size() >= line_limit_) {
            fail_reading("the line is longer than the limit of " + std::to_string(line_limit_) + " bytes");
        }
        ascii = ascii && character < 0x80;
        if (encoding_ == Encoding::bytes) {
            line.text += static_cast<char>(character);
        } else {
            append_utf8(line.text, static_cast<char32_t>(character));
        }
    }
    if (!ascii) {
        line.text = plain_utf8(line.text);
    }
    after_carriage_return_ = character == '\r';
    exhausted_ = character == end_of_input;
    if (exhausted_ && line.text.empty()) {
        return false;
    }
    line.ended = !exhausted_;
    return true;
}

int LineReader::first_character() {
    const int first = source_->sbumpc();
    if ((first == 0xFF && source_->sgetc() == 0xFE) || (first == 0xFE && source_->sgetc() == 0xFF)) {
        source_->sbumpc();
        encoding_ = first == 0xFF ? Encoding::utf16_little_endian : Encoding::utf16_big_endian;
        return next_character();
    }
    encoding_ = Encoding::bytes;
    return first;
}

inline int LineReader::next_character() {
    if (encoding_ == Encoding::bytes) {
        return source_->sbumpc();
    }
    const int unit = next_utf16_unit();
    if (!is_high_surrogate(unit) && !is_low_surrogate(unit)) {
        return unit;
    }
    const int low = is_high_surrogate(unit) ? next_utf16_unit() : 0;
    if (!is_low_surrogate(low)) {
        fail_reading("the text is not valid UTF-16");
    }
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

int LineReader::next_utf16_unit() {
    const int first = source_->sbumpc();
    if (first == end_of_input) {
        return end_of_input;
    }
    const int second = source_->sbumpc();
    if (second == end_of_input) {
        fail_reading("the input ends in the middle of a UTF-16 character");
    }
    return encoding_ == Encoding::utf16_little_endian ? second << 8 | first : first << 8 | second;
}

void LineReader::expect_end_of_input() {
    for (int character = next_character(); character != end_of_input; character = next_character()) {
        if (character != control_z && character != '\r' && character != '\n') {
            fail_reading("text follows a Ctrl-Z, which marks the end of a file; remove the Ctrl-Z");
        }
    }
}

}  // namespace backtrack::text
