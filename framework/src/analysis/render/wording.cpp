#include "wording.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "common/control_characters.hpp"

namespace backtrack::analysis::detail {

namespace {

bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' '; }

/// Replaces each letter by `escape(letter)`, once the control characters other than white space have been escaped.
template <class Escape>
std::string escaped(std::string_view text, const Escape& escape) {
    std::string safe;
    for (const char letter : backtrack::detail::escape_controls(text, "\t\n\r")) {
        safe += escape(letter);
    }
    return safe;
}

std::string three_digits(double number) {
    return fmt::format("{:.{}f}", number, number < 9.995 ? 2 : number < 99.95 ? 1 : 0);
}

}  // namespace

std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string rounded(double number) {
    if (!std::isfinite(number)) {
        return ">1e308";
    }
    if (number < 999.5) {
        return fmt::format("{:.3g}", number);
    }
    const std::string scientific = fmt::format("{:.2e}", number);
    if (number < 1e6) {
        return grouped(static_cast<std::uint64_t>(std::stod(scientific)));
    }
    return fmt::format("{}e{}", scientific.substr(0, 4), std::stoi(scientific.substr(5)));
}

std::string duration(double seconds) {
    struct Unit {
        double below;
        double seconds;
        const char* name;
    };
    constexpr double year = 365.25 * 86400;
    for (const Unit& unit : std::array<Unit, 7>{{{1e-3, 1e-6, "us"},
                                                 {1, 1e-3, "ms"},
                                                 {120, 1, "s"},
                                                 {7200, 60, "min"},
                                                 {172800, 3600, "h"},
                                                 {2 * year, 86400, "days"},
                                                 {1000 * year, year, "years"}}}) {
        if (seconds < unit.below) {
            return three_digits(seconds / unit.seconds) + " " + unit.name;
        }
    }
    return rounded(seconds / year) + " years";
}

std::string cost_text(long double cost) {
    const bool whole = cost == std::floor(cost) && std::abs(cost) < 0x1p63L;
    return whole ? std::to_string(static_cast<std::int64_t>(cost)) : fmt::format("{}", static_cast<double>(cost));
}

std::string for_terminal(std::string_view text) {
    return escaped(text, [](char letter) { return is_control(letter) ? ' ' : letter; });
}

std::string for_html(std::string_view text) {
    return escaped(text, [](char letter) {
        const bool special = std::string_view("<>&\"'\n").find(letter) != std::string_view::npos;
        return special ? fmt::format("&#{};", static_cast<int>(letter))
                       : std::string(1, is_control(letter) ? ' ' : letter);
    });
}

std::string for_markdown(std::string_view text) {
    return escaped(for_terminal(text), [](char letter) {
        const bool special = std::string_view("\\`*_[]<>|#&~$!").find(letter) != std::string_view::npos;
        return special ? std::string{'\\', letter} : std::string(1, letter);
    });
}

std::string csv_field(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_negative_number =
        text.starts_with('-') && text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    const bool is_formula =
        first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
    std::string field =
        (is_formula && !is_negative_number ? "'" : "") + backtrack::detail::escape_controls(text, "\t\n\r");
    if (field.find_first_of(",;\"\r\n\t") == std::string::npos) {
        return field;
    }
    return '"' + escaped(field, [](char letter) { return std::string(letter == '"' ? 2 : 1, letter); }) + '"';
}

std::string dot_string(std::string_view text) {
    return '"' +
           escaped(text,
                   [](char letter) -> std::string {
                       if (letter == '"' || letter == '\\') {
                           return {'\\', letter};
                       }
                       return letter == '\n'  ? "\\n"
                              : letter == '&' ? "&amp;"
                                              : std::string(1, is_control(letter) ? ' ' : letter);
                   }) +
           '"';
}

void refuse_format(std::string_view what, std::string_view formats) {
    throw std::invalid_argument(fmt::format("{} is rendered as {}", what, formats));
}

}  // namespace backtrack::analysis::detail
