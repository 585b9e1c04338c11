#include "numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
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

}  // namespace

std::uint64_t parse_unsigned(std::string_view what, std::string_view text, std::uint64_t least,
                             std::uint64_t greatest) {
    return parse_integer(what, text, least, greatest);
}

int parse_int(std::string_view what, std::string_view text, int least, int greatest) {
    return parse_integer(what, text, least, greatest);
}

std::chrono::duration<double> parse_duration(std::string_view what, std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 6> units{
        {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
    double amount = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(last - text.size(), last, amount, std::chars_format::fixed);
    if (error == std::errc{} && std::isfinite(amount) && amount >= 0) {
        for (const auto& [unit, seconds] : units) {
            if (std::string_view(end, last) == unit) {
                return std::chrono::duration<double>(amount * seconds);
            }
        }
    }
    throw UsageError(fmt::format("{} must be a time such as 500ms, 90s, 15m, 2h or 1d, not '{}'", what, text));
}

}  // namespace backtrack::cli::detail
