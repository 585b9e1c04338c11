#include "number_text.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace backtrack::detail {

namespace {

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

std::string cost_text(const CostValue& cost) {
    std::string text;
    for (std::size_t place = 0; place < cost.size; ++place) {
        const long double part = cost.parts.at(place);
        const bool whole = part == std::floor(part) && std::abs(part) < 0x1p63L;
        text += place == 0 ? "" : ",";
        text += whole ? std::to_string(static_cast<std::int64_t>(part)) : fmt::format("{}", static_cast<double>(part));
    }
    return text;
}

std::string round_text(const RoundAnswer& round) {
    return fmt::format("within {}? {}, after {}", round.limit,
                       !round.found   ? "unknown"
                       : *round.found ? "yes"
                                      : "no",
                       counted(round.nodes, "node"));
}

}  // namespace backtrack::detail
