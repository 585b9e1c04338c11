#include <array>
#include <iterator>
#include <sstream>

#include "encoding.hpp"
#include "reading.hpp"

namespace backtrack::text {
namespace {

constexpr int control_z = 0x1A;

std::string with_plain_spaces(std::string text) {
    for (const std::string_view space : {"\u00A0", "\u2007", "\u202F"}) {
        replace_all(text, space, " ");
    }
    replace_all(text, "\uFEFF", "");
    replace_all(text, "\u200B", "");
    return text;
}

/// Adds a run of such bytes, up to a length of `limit`. Appending them one by one would take twice as long.
void take_printable_ascii(std::streambuf& source, std::string& bytes, std::size_t limit) {
    std::array<char, 128> run;
    std::size_t length = 0;
    const std::size_t most = std::min(run.size(), limit - bytes.size());
    for (int byte = source.sgetc(); length < most && byte >= ' ' && byte <= '~'; byte = source.snextc()) {
        run[length++] = static_cast<char>(byte);
    }
    bytes.append(run.data(), length);
}

}  // namespace

LineReader::LineReader(std::istream& input, std::size_t line_limit, std::string_view encoding)
    : source_(input.rdbuf()), line_limit_(line_limit), encoding_(encoding) {
    if (input.fail()) {
        throw InputError("the input cannot be read");
    }
    if (!encoding_.empty()) {
        to_utf8("", encoding_);  // refuses an unknown name before anything is read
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
    for (Line line; peeked_.size() <= ahead && read(line);) {
        peeked_.push_back(std::exchange(line, Line()));
    }
    return ahead < peeked_.size() ? std::optional<std::string_view>(peeked_[ahead].text) : std::nullopt;
}

void LineReader::fail(const std::string& cause) const { refuse(line_number_, "{}", cause); }

bool LineReader::read(Line& line) try {
    if (!std::exchange(has_begun_, true)) {
        convert_unless_utf8();
    }
    int byte = exhausted_ ? EOF : source_->sbumpc();
    // Looking for the LF of a CRLF any earlier would wait for input that a lone CR never brings.
    if (after_carriage_return_ && byte == '\n') {
        byte = source_->sbumpc();
    }
    if (exhausted_ = exhausted_ || byte == EOF; exhausted_) {
        return false;
    }
    int all_bits = 0;
    for (line.text.clear(); byte != '\n' && byte != '\r' && byte != control_z && byte != EOF;
         byte = source_->sbumpc()) {
        if (byte == 0) {
            refuse(line_being_read(),
                   "a NUL byte: this is not text, or is UTF-16 with no byte order mark; name the file's encoding with "
                   "--encoding");
        }
        if (line.text.size() == line_limit_) {
            refuse(line_being_read(), "the line is longer than the limit of {} bytes", line_limit_);
        }
        all_bits |= byte;
        line.text += static_cast<char>(byte);
        take_printable_ascii(*source_, line.text, line_limit_);
    }
    after_carriage_return_ = byte == '\r';
    exhausted_ = byte == EOF || byte == control_z;
    for (; exhausted_ && byte != EOF; byte = source_->sbumpc()) {
        if (byte != control_z && byte != '\r' && byte != '\n') {
            refuse(line_being_read(), "text follows a Ctrl-Z, which marks the end of a file; remove the Ctrl-Z");
        }
    }
    if (all_bits >= 0x80) {
        line.text = with_plain_spaces(to_utf8(line.text, "UTF-8"));
    }
    if (exhausted_ && line.text.empty()) {
        return false;
    }
    line.ended = !exhausted_;
    return true;
} catch (const std::ios_base::failure& failure) {
    refuse(0, "the input cannot be read: {}", failure.code().message());
}

void LineReader::convert_unless_utf8() {
    // UTF-8 never has the bytes FE and FF, with which the mark of UTF-16 begins.
    if (encoding_.empty() && source_->sgetc() < 0xFE) {
        return;
    }
    const std::string bytes(std::istreambuf_iterator<char>(source_), {});
    converted_ =
        std::make_shared<std::stringbuf>(to_utf8(bytes, encoding_.empty() ? marked_encoding(bytes) : encoding_));
    source_ = converted_.get();
}

}  // namespace backtrack::text
