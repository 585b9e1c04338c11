#include "unbounded.hpp"

#include <algorithm>

#include "elimination.hpp"
#include "intervals.hpp"
#include "small_solutions.hpp"

namespace backtrack::cp::detail {
namespace {

using Variables = std::vector<std::int32_t>;

bool is_artificial(const Declaration& variable) { return variable.bounds == Declaration::Bounds::artificial; }

/// The variables with artificial bounds that are not proved to keep within them. `intervals` is narrowed on the way.
Variables escaping_variables(const ModelData& model, Intervals& intervals) {
    Variables escaping;
    for (std::int32_t variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (is_artificial(model.variables[variable])) {
            escaping.push_back(variable);
        }
    }
    const auto drop_confined = [&] {
        std::erase_if(escaping, [&](std::int32_t variable) {
            return intervals.has_failed() || is_searched(intervals[variable]);
        });
        return !escaping.empty();
    };
    intervals.propagate();
    if (drop_confined()) {
        intervals.add(eliminate_variables(intervals));
    }
    if (drop_confined()) {
        for (const std::int32_t variable : escaping) {
            intervals.rule_out(variable, {searched_limit + 1, infinity}, {-infinity, searched_limit});
            intervals.rule_out(variable, {-infinity, -searched_limit - 1}, {-searched_limit, infinity});
        }
        drop_confined();
    }
    return escaping;
}

}  // namespace

std::optional<std::int32_t> variable_that_hides_solutions(const ModelData& model) {
    if (std::ranges::none_of(model.variables, is_artificial)) {
        return std::nullopt;
    }
    Intervals intervals(model);
    const Variables escaping = escaping_variables(model, intervals);
    if (escaping.empty()) {
        return std::nullopt;
    }
    for (std::int32_t variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (!model.variables[variable].is_hidden && !is_searched(intervals[variable])) {
            return is_artificial(model.variables[variable]) ? variable : escaping.front();
        }
    }
    return has_small_solutions(model, intervals) ? std::nullopt : std::optional(escaping.front());
}

bool is_refuted_by_search(const ModelData& model, std::optional<Value> cost) {
    if (std::ranges::none_of(model.variables, is_artificial)) {
        return true;
    }
    Intervals intervals(model);
    if (cost) {
        const auto [objective, maximizes] = *model.objective;
        intervals.keep({objective}, maximizes ? Range{*cost + 1, infinity} : Range{-infinity, *cost - 1});
    }
    return escaping_variables(model, intervals).empty() || has_small_solutions(model, intervals);
}

}  // namespace backtrack::cp::detail
