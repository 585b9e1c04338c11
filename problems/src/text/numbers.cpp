#include <charconv>

#include "reading.hpp"

namespace backtrack::text {
namespace {

bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

std::string_view without_sign(std::string_view field) {
    return field.starts_with('-') || field.starts_with('+') ? field.substr(1) : field;
}

/// Nothing unless all of `field` is a value that fits. The library's parser takes no plus sign.
template <class Number>
std::optional<Number> parse_all(std::string_view field) {
    field.remove_prefix(field.starts_with('+') && !field.starts_with("+-") ? 1 : 0);
    Number value = 0;
    const auto [stop, error] = std::from_chars(field.data(), field.data() + field.size(), value);
    return error == std::errc() && stop == field.data() + field.size() ? std::optional(value) : std::nullopt;
}

}  // namespace

bool is_integer(std::string_view field) { return !without_sign(field).empty() && all_digits(without_sign(field)); }

bool is_number(std::string_view field) {
    const auto exponent = field.find_first_of("eE");
    const auto mantissa = without_sign(field.substr(0, exponent));
    const auto point = mantissa.find_first_of(".,");
    const auto whole = mantissa.substr(0, point);
    const auto fraction = point == npos ? std::string_view() : mantissa.substr(point + 1);
    return whole.size() + fraction.size() > 0 && all_digits(whole) && all_digits(fraction) &&
           (exponent == npos || is_integer(field.substr(exponent + 1)));
}

std::optional<std::int64_t> parse_integer(std::string_view field) { return parse_all<std::int64_t>(field); }

std::optional<double> parse_real(std::string_view field) {
    return is_number(field) ? parse_all<double>(field) : std::nullopt;
}

std::optional<std::int64_t> parse_whole_number(std::string_view field) {
    const auto decimal = parse_decimal(field);
    return decimal && decimal->places == 0 ? std::optional(decimal->digits) : std::nullopt;
}

// The digits are shifted as text, since a double would round them.
std::optional<Decimal> parse_decimal(std::string_view field) {
    if (const auto integer = parse_integer(field)) {
        return Decimal{*integer, 0};
    }
    if (!is_number(field) || has(field, ',')) {
        return std::nullopt;
    }
    const auto mark = field.find_first_of("eE");
    std::string digits(field.substr(0, mark));
    if (!has_any(digits, "123456789")) {
        return Decimal{};
    }
    constexpr std::int64_t widest_shift = 100;
    const auto exponent = mark == npos ? 0 : parse_integer(field.substr(mark + 1));
    if (!exponent || *exponent < -widest_shift || *exponent > widest_shift) {
        return std::nullopt;
    }
    std::int64_t shift = *exponent;
    if (const auto point = digits.find('.'); point != npos) {
        digits.erase(point, 1);
        shift -= static_cast<std::int64_t>(digits.size() - point);
    }
    for (; shift < 0 && digits.ends_with('0'); ++shift) {
        digits.pop_back();
    }
    const auto value = parse_integer(digits.append(std::max<std::int64_t>(shift, 0), '0'));
    const bool fits = value && std::in_range<int>(-shift);
    return fits ? std::optional(Decimal{*value, std::max(static_cast<int>(-shift), 0)}) : std::nullopt;
}

std::int64_t require_integer(std::string_view field, std::int64_t least, std::int64_t most, std::string_view what,
                             std::size_t line) {
    const auto value = parse_integer(field);
    if (!value || *value < least || *value > most) {
        const auto wanted = is_integer(field) ? fmt::format("from {} to {}", least, most) : "an integer";
        refuse(line, "the {} must be {}, not {}", what, wanted, value ? std::to_string(*value) : excerpt(field));
    }
    return *value;
}

}  // namespace backtrack::text
