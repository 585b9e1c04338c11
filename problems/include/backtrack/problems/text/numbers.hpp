#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace backtrack::text {

/// Whether `field` is decimal digits, however many, after an optional sign.
bool is_integer(std::string_view field);

/// Whether `field` is an integer or a decimal fraction, with a point or a comma and an optional exponent.
bool is_number(std::string_view field);

/// The value of `field`, or nothing unless all of it is an integer that fits.
std::optional<std::int64_t> parse_integer(std::string_view field);

/// The same for a whole number that a spreadsheet may have written with a point or an exponent: "7.0" or "7E+00".
std::optional<std::int64_t> parse_whole_number(std::string_view field);

/// A number that is exactly `digits` / 10^`places`, with as few places as it can have.
struct Decimal {
    std::int64_t digits = 0;
    int places = 0;
};

/// The exact value of `field`, or nothing unless it is a number with no comma whose digits fit.
std::optional<Decimal> parse_decimal(std::string_view field);

/// The double nearest to `field`, or nothing unless it is a number with no comma that a double can hold.
std::optional<double> parse_real(std::string_view field);

/// The value of `field`, an integer from `least` to `most`. Otherwise throws `InputError` for `line`, calling the
/// field `what`: "line 3: the vertex must be from 1 to 5, not 9".
std::int64_t require_integer(std::string_view field, std::int64_t least, std::int64_t most, std::string_view what,
                             std::size_t line);

}  // namespace backtrack::text
