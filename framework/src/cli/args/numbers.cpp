#include "numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "backtrack/cli/errors.hpp"

namespace backtrack::cli::detail {

namespace {

template <class Integer>
Integer parse_integer(std::string_view what, std::string_view text, Integer least, Integer greatest) {
    Integer value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(last - text.size(), last, value);
    if (error != std::errc{} || end != last || value < least || value > greatest) {
        throw UsageError(fmt::format("{} must be a whole number from {} to {}, not '{}'", what, least, greatest, text));
    }
    return value;
}

/// A decimal number that is not negative, times the value of the unit that follows it.
std::optional<double> in_units(std::string_view text,
                               std::initializer_list<std::pair<std::string_view, double>> units) {
    double amount = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(last - text.size(), last, amount, std::chars_format::fixed);
    if (error == std::errc{} && std::isfinite(amount) && amount >= 0) {
        for (const auto& [unit, value] : units) {
            if (std::string_view(end, last) == unit) {
                return amount * value;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::uint64_t parse_unsigned(std::string_view what, std::string_view text, std::uint64_t least,
                             std::uint64_t greatest) {
    return parse_integer(what, text, least, greatest);
}

int parse_int(std::string_view what, std::string_view text, int least, int greatest) {
    return parse_integer(what, text, least, greatest);
}

std::uint64_t parse_bytes(std::string_view what, std::string_view text) {
    const std::optional<double> bytes =
        in_units(text, {{"", 1}, {"K", 0x1p10}, {"k", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}, {"T", 0x1p40}});
    if (!bytes || *bytes < 1 || *bytes >= 0x1p63) {
        throw UsageError(fmt::format("{} must be a size such as 64K, 500M or 2G, not '{}'", what, text));
    }
    return static_cast<std::uint64_t>(*bytes);
}

double parse_share(std::string_view what, std::string_view text) {
    const std::optional<double> share = in_units(text, {{"", 1}, {"%", 0.01}});
    if (!share || *share >= 1) {
        throw UsageError(fmt::format("{} must be from 0 to below 100%, such as 1% or 0.01, not '{}'", what, text));
    }
    return *share;
}

long double parse_cost(std::string_view what, std::string_view text) {
    const auto reads_as = [&](auto& number) {
        const char* const last = text.data() + text.size();
        const auto [end, error] = std::from_chars(last - text.size(), last, number);
        return error == std::errc{} && end == last;
    };
    if (std::int64_t whole = 0; reads_as(whole)) {
        return static_cast<long double>(whole);
    }
    if (double real = 0; reads_as(real) && std::isfinite(real)) {
        return real;
    }
    throw UsageError(fmt::format("{} must be a number, not '{}'", what, text));
}

std::chrono::duration<double> parse_duration(std::string_view what, std::string_view text) {
    if (const auto seconds = in_units(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}})) {
        return std::chrono::duration<double>(*seconds);
    }
    throw UsageError(fmt::format("{} must be a time such as 500ms, 90s, 15m, 2h or 1d, not '{}'", what, text));
}

}  // namespace backtrack::cli::detail
