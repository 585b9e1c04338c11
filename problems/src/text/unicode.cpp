#include "unicode.hpp"

#include <array>
#include <cstddef>

namespace backtrack::text {
namespace {

struct Decoded {
    char32_t code_point;
    std::size_t length;
};

char32_t from_windows_1252(unsigned char byte) {
    // Only these 32 differ from Latin-1, whose bytes are their own code points.
    constexpr std::array<char32_t, 32> from_0x80 = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                    0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                                    0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                    0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

Decoded decode_first(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    const Decoded single{from_windows_1252(lead), 1};
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) {
        return single;
    }
    char32_t code_point = lead & (0x7FU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return single;
        }
        code_point = code_point << 6 | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code_point < 0x800) || (length == 4 && code_point < 0x10000);
    const bool surrogate = code_point >= 0xD800 && code_point < 0xE000;
    return overlong || surrogate || code_point > 0x10FFFF ? single : Decoded{code_point, length};
}

bool is_non_breaking_space(char32_t code_point) {
    return code_point == 0x00A0 || code_point == 0x2007 || code_point == 0x202F;
}

bool is_invisible(char32_t code_point) { return code_point == 0xFEFF || code_point == 0x200B; }

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    int continuations = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80U >> continuations | code_point >> (6 * continuations));
    while (continuations-- > 0) {
        text += static_cast<char>(0x80U | (code_point >> (6 * continuations) & 0x3FU));
    }
}

std::string plain_utf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const auto [code_point, length] = decode_first(bytes);
        bytes.remove_prefix(length);
        if (!is_invisible(code_point)) {
            append_utf8(text, is_non_breaking_space(code_point) ? U' ' : code_point);
        }
    }
    return text;
}

}  // namespace backtrack::text
