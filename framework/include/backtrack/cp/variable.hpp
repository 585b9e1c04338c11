#pragma once

#include <cstdint>

namespace backtrack::cp {

using Value = std::int64_t;

/// Every value, coefficient and constant of a model is from `-value_limit` to `value_limit`.
inline constexpr Value value_limit = 1'000'000'000'000'000'000;

/// Of a variable that has no bounds, the values that are searched are from `-searched_limit` to `searched_limit`.
inline constexpr Value searched_limit = value_limit / 2;

/// The values from `min` to `max`, both included.
struct Range {
    Value min;
    Value max;

    bool operator==(const Range&) const = default;
};

/// Names a variable of the model that made it, and of that model's copies.
struct IntVar {
    std::int32_t index = -1;
    std::uint32_t model = 0;  ///< not public; unless it is 0, other models refuse the variable
};

/// A variable that is 0 for false or 1 for true. It serves both as a number and as a constraint.
struct BoolVar : IntVar {};

}  // namespace backtrack::cp
