#include "formula.hpp"

#include <array>
#include <utility>

namespace backtrack::cp::detail {

std::string_view default_name(Operation operation) {
    constexpr std::array<std::string_view, 15> globals{
        "predicate",  "all_different",      "table",      "regular",     "inverse",
        "circuit",    "global_cardinality", "lex",        "cumulative",  "disjunctive",
        "no_overlap", "propagator",         "subcircuit", "bin_packing", "value_precede"};
    if (is_global(operation)) {
        return globals.at(static_cast<std::size_t>(operation) - static_cast<std::size_t>(Operation::predicate));
    }
    return is_comparison(operation) ? "comparison" : "logic";
}

SharedNumbers share(std::vector<Value> numbers) {
    return std::make_shared<const std::vector<Value>>(std::move(numbers));
}

Constraint make_constraint(Formula formula) { return Constraint(std::make_shared<const Formula>(std::move(formula))); }

SharedNumbers ends_of(const Ranges& ranges) {
    std::vector<Value> ends;
    for (const Range range : ranges) {
        ends.push_back(range.min);
        ends.push_back(range.max);
    }
    return share(std::move(ends));
}

Ranges ranges_from_ends(const std::vector<Value>& ends) {
    Ranges ranges;
    for (std::size_t at = 0; at < ends.size(); at += 2) {
        ranges.push_back({ends[at], ends[at + 1]});
    }
    return ranges;
}

}  // namespace backtrack::cp::detail
