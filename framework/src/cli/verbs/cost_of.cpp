#include "cost_of.hpp"

namespace backtrack::cli::detail {

using backtrack::detail::CostValue;

namespace {

/// A number, or each number of a list.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the value
void add_parts(const Value& value, std::vector<long double>& parts) {
    std::visit(
        [&]<class T>(const T& data) {
            if constexpr (std::is_arithmetic_v<T>) {
                parts.push_back(static_cast<long double>(data));
            } else if constexpr (std::same_as<T, Value::List>) {
                for (const Value& each : data) {
                    add_parts(each, parts);
                }
            }
        },
        value.data());
}

}  // namespace

std::optional<CostValue> cost_of(const Value& value) {
    std::vector<long double> parts;
    add_parts(value, parts);
    return parts.empty() || parts.size() > backtrack::detail::most_cost_parts ? std::nullopt
                                                                              : std::optional(CostValue(parts));
}

}  // namespace backtrack::cli::detail
