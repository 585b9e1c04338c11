#pragma once

#include <string>
#include <string_view>

namespace backtrack::detail {

/// UTF-8 text in which each character that a terminal might obey, except those in `kept`, is written as `\u001b` is.
/// Those are the C0 controls, DEL and the C1 controls. In a JSON string the escape means the same character.
inline std::string escape_controls(std::string_view text, std::string_view kept = {}) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string safe;
    safe.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_c1 = text[at] == '\xc2' && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
        at += is_c1 ? 1 : 0;
        const auto code = static_cast<unsigned char>(text[at]);
        if (is_c1 || ((code < ' ' || code == 0x7F) && kept.find(text[at]) == std::string_view::npos)) {
            safe += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
        } else {
            safe += text[at];
        }
    }
    return safe;
}

}  // namespace backtrack::detail
