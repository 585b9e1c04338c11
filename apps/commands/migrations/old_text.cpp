#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdint>
#include <optional>

#include "migrations.hpp"

namespace backtrack::app::migrations {

namespace {

/// Nothing if `bytes` are not valid.
std::optional<std::string> by_iconv(std::string bytes, const char* from, const char* to = "UTF-8") {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string text(4 * bytes.size() + 16, '\0');
    char* read = bytes.data();
    char* written = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &read, &left, &written, &room);
    iconv(converter, nullptr, nullptr, &written, &room);
    iconv_close(converter);
    return left == 0 ? std::optional(text.erase(text.size() - room)) : std::nullopt;
}

bool is_foreign(unsigned char byte) { return byte >= 0x80; }

/// Whether version 0.2.0 kept the A0 at `index` of `line` within a name.
bool is_letter_at(std::string_view line, std::size_t index) {
    const bool has_foreign = std::ranges::any_of(line, [](char byte) { return is_foreign(byte) && byte != '\xA0'; });
    const auto is_in_word = [&](unsigned char byte) {
        return std::isalpha(byte) != 0 || (has_foreign && (std::isdigit(byte) != 0 || is_foreign(byte)));
    };
    const unsigned char before = index > 0 ? line[index - 1] : ' ';
    const unsigned char after = index + 1 < line.size() ? line[index + 1] : ' ';
    return (std::isalnum(before) == 0 || std::isalnum(after) == 0) &&
           (is_in_word(before) || is_in_word(after) || (has_foreign && before == ' ' && after == ' '));
}

/// Each character is UTF-8 if it is valid as such, and otherwise Windows-1252.
void append_guessed(std::string& text, std::string_view line, ByteA0 reading) {
    for (std::size_t index = 0; index < line.size(); ++index) {
        const unsigned char byte = line[index];
        const std::string character(line.substr(index, std::max(std::countl_one(byte), 1)));
        if (!is_foreign(byte) || by_iconv(character, "UTF-8", "UTF-16LE")) {
            text += character;
            index += character.size() - 1;
        } else if (byte == 0xA0 && reading == ByteA0::letter_within_names && is_letter_at(line, index)) {
            text += "\u2005";  // a space at which no reader splits
        } else {
            text += by_iconv({line[index]}, "WINDOWS-1252").value_or(std::string{'\xC2', line[index]});
        }
    }
}

}  // namespace

void recode(cli::SavedSearch& search, ByteA0 reading) {
    std::string& input = search.input;
    if (const auto encoding = search.options.extract("--encoding")) {
        input = by_iconv(input, encoding.mapped().c_str()).value_or(input);
    } else if (input.starts_with("\xFF\xFE") || input.starts_with("\xFE\xFF")) {
        input = by_iconv(input, "UTF-16").value_or(input);
    } else if (!by_iconv(input, "UTF-8", "UTF-16LE")) {
        std::string text;
        for (std::size_t start = 0, end = 0; start < input.size(); start = end + 1) {
            end = std::min(input.find_first_of("\r\n", start), input.size());
            append_guessed(text, std::string_view(input).substr(start, end - start), reading);
            text += input.substr(end, 1);
        }
        input = std::move(text);
    }
    // Today a name with the replacement character is refused, so it gets its neighbour in Unicode.
    for (std::size_t at = 0; (at = input.find("\uFFFD", at)) != std::string::npos;) {
        input.replace(at, 3, "\uFFFC");
    }
}

void migrate_text(cli::SavedSearch& search) {
    if (is_old(search)) {
        recode(search, ByteA0::space);
    }
}

}  // namespace backtrack::app::migrations
