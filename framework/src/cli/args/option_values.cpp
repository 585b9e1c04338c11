#include "option_values.hpp"

#include <fmt/format.h>

#include <sstream>

#include "backtrack/cli/errors.hpp"
#include "names.hpp"
#include "numbers.hpp"

namespace backtrack::cli::detail {

constexpr int max_sizes = 1000;

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    std::istringstream items(std::string(text) + separator);
    for (std::string part; std::getline(items, part, separator);) {
        part.erase(0, part.find_first_not_of(' '));
        part.erase(part.find_last_not_of(' ') + 1);
        parts.push_back(part);
    }
    return parts;
}

std::vector<std::string> parse_pruners(const std::string& text) {
    return text == "none" ? std::vector<std::string>{} : split(text, ',');
}

analysis::Method parse_method(const std::string& name) {
    using enum analysis::Method;
    const std::vector methods{depth_first, discrepancies, restarts, a_star, beam, breadth_first, automatic, layers};
    return methods[choose_name("method", name, method_names(methods))];
}

RowChoice parse_row(const std::string& text, const Command& command) {
    std::vector<std::string> parts = split(text, ':');
    if (parts.size() > 4) {
        throw UsageError(fmt::format("--row must be STRATEGY[:PRUNERS[:ORDERING[:METHOD]]], not '{}'", text));
    }
    parts.resize(4);
    choose_name("strategy", parts[0], names_of(current_strategies(command)));
    return {parts[0], parts[1].empty() ? std::nullopt : std::optional(parse_pruners(parts[1])),
            parts[2].empty() ? std::nullopt : std::optional(parts[2]),
            parts[3].empty() ? std::nullopt : std::optional(parse_method(parts[3]))};
}

std::vector<std::string> parse_ranges(const std::string& option, const std::string& text, int least, int greatest) {
    std::vector<std::string> sizes;
    for (const std::string& part : split(text, ',')) {
        const std::size_t dots = part.find("..");
        const int first = parse_int("each of " + option, part.substr(0, dots), least, greatest);
        const int last = dots == std::string::npos
                             ? first
                             : parse_int("the end of " + option, part.substr(dots + 2), first, greatest);
        if (std::int64_t{last} - first + std::ssize(sizes) >= max_sizes) {
            throw UsageError(fmt::format("{} takes at most {} values", option, max_sizes));
        }
        for (int step = 0; step <= last - first; ++step) {
            sizes.push_back(std::to_string(first + step));
        }
    }
    return sizes;
}

Shard parse_shard(const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() != 2) {
        throw UsageError(fmt::format("--shard must be I/K, such as 0/16, not '{}'", text));
    }
    const std::uint64_t count = parse_unsigned("K of --shard I/K", parts[1], 1, Shard::max_count);
    return {static_cast<unsigned>(parse_unsigned("I of --shard I/K", parts[0], 0, count - 1)),
            static_cast<unsigned>(count)};
}

}  // namespace backtrack::cli::detail
