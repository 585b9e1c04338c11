#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/question.hpp"
#include "backtrack/cli/errors.hpp"

namespace backtrack::cli::detail {

template <class Named>
std::vector<std::string> names_of(Named&& things) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(std::ranges::distance(things)));
    for (const auto& thing : things) {
        names.emplace_back(thing.name);
    }
    return names;
}

inline std::vector<std::string> method_names(const std::vector<analysis::Method>& methods) {
    std::vector<std::string> names;
    names.reserve(methods.size());
    for (const analysis::Method method : methods) {
        names.emplace_back(analysis::to_string(method));
    }
    return names;
}

inline bool contains(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

/// "a, b, c", or "none".
inline std::string list_of(const std::vector<std::string>& names) {
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

/// The place of `name` among `choices`. Throws a UsageError that lists them if it is not there.
inline std::size_t choose_name(std::string_view what, std::string_view name, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, name);
    if (found == choices.end()) {
        throw UsageError(fmt::format("unknown {} '{}'; choose from: {}", what, name, list_of(choices)));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace backtrack::cli::detail
