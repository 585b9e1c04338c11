#include <array>
#include <istream>

#include "decoder.hpp"

namespace backtrack::text {
namespace {

constexpr int control_z = 0x1A;
constexpr std::string_view byte_order_mark = "\uFEFF";

std::string with_plain_spaces(std::string text) {
    for (const std::string_view space : {"\u00A0", "\u2007", "\u202F"}) {
        replace_all(text, space, " ");
    }
    replace_all(text, byte_order_mark, "");
    replace_all(text, "\u200B", "");
    return text;
}

/// `bytes` with a space for each A0 that cannot end, begin or be a name. In the code pages of DOS it is a letter.
std::string with_sure_spaces(std::string bytes) {
    const auto is_foreign = [](char byte) { return !is_ascii(byte) && byte != '\xA0'; };
    const bool has_foreign = std::ranges::any_of(bytes, is_foreign);
    const auto in_word = [&](char byte) {
        return is_letter(byte) || (has_foreign && (is_digit(byte) || !is_ascii(byte)));
    };
    for (std::size_t index = 0; (index = bytes.find('\xA0', index)) != npos; ++index) {
        const char before = index > 0 ? bytes[index - 1] : ' ';
        const char after = bytes[index + 1];
        const bool between_words = (is_letter(before) || is_digit(before)) && (is_letter(after) || is_digit(after));
        const bool may_be_word = has_foreign && before == ' ' && (after == ' ' || after == '\0');
        bytes[index] = between_words || (!in_word(before) && !in_word(after) && !may_be_word) ? ' ' : bytes[index];
    }
    return bytes;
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

struct LineReader::Converters {
    Converter from_utf8{"UTF-8", "UTF-16LE"};  ///< as a check, since iconv's UTF-8 goes beyond Unicode
    Converter from_windows_1252{"WINDOWS-1252", "UTF-8"};
};

LineReader::LineReader(std::istream& input, std::size_t line_limit, std::string_view encoding)
    : source_(input.rdbuf()), line_limit_(line_limit) {
    if (input.fail()) {
        throw InputError("the input cannot be read");
    }
    if (!encoding.empty()) {
        decoder_ = std::make_shared<Decoder>(*source_, std::string(encoding));
        source_ = decoder_.get();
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

std::string_view LineReader::line_with_names() {
    guess_for_names_ = guess_for_names_ == Guess::none ? current_.guess : guess_for_names_;
    if (current_.guess != Guess::none && current_.guess != guess_for_names_) {
        fail("some lines are UTF-8 and some are not; save them all alike, or name their one encoding with --encoding");
    }
    return current_.guess == Guess::windows_1252 ? current_.names : current_.text;
}

void LineReader::fail(const std::string& cause) const { refuse(line_number_, "{}", cause); }

bool LineReader::read(Line& line) try {
    int byte = exhausted_ ? EOF : source_->sbumpc();
    if (byte >= 0xFE && line_being_read() == 1 && !decoder_ && source_->sgetc() == (byte ^ 1)) {  // a byte order mark
        decoder_ = std::make_shared<Decoder>(*source_, "UTF-16", std::string{static_cast<char>(byte)});
        source_ = decoder_.get();
        byte = source_->sbumpc();
    }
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
            refuse(line_being_read(), "a NUL byte: this is not text, or is UTF-16 with no byte order mark; {}",
                   name_the_encoding);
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
    line.guess = Guess::none;
    if (all_bits >= 0x80) {
        decode(line);
    }
    if (exhausted_ && line.text.empty()) {
        return false;
    }
    line.ended = !exhausted_;
    return true;
} catch (const Decoder::Fault& fault) {
    exhausted_ = true;
    refuse(line_being_read(), "{}", fault.what());
} catch (const std::ios_base::failure& failure) {
    refuse(0, "the input cannot be read: {}", failure.code().message());
}

void LineReader::decode(Line& line) {
    converters_ = converters_ ? converters_ : std::make_shared<Converters>();
    if (converters_->from_utf8(line.text)) {
        line.text = with_plain_spaces(std::move(line.text));
        line.guess = decoder_ || std::ranges::all_of(line.text, is_ascii) ? Guess::none : Guess::utf8;
        return;
    }
    if (decoder_) {
        refuse(line_being_read(), "the text is not Unicode; {}", name_the_encoding);
    }
    line.guess = Guess::windows_1252;
    line.names.clear();
    // Five bytes have no character. Each becomes the control code of its number, as on Windows.
    for (const char byte : with_sure_spaces(line.text.substr(line.text.starts_with(byte_order_mark) ? 3 : 0))) {
        line.names += is_ascii(byte) ? std::string{byte}
                                     : converters_->from_windows_1252({byte}).value_or(std::string{'\xC2', byte});
    }
    line.text = with_plain_spaces(line.names);
}

}  // namespace backtrack::text
