#pragma once

// Sets of values, as ranges that are sorted and neither empty, overlapping nor adjacent.

#include <algorithm>
#include <vector>

#include "backtrack/cp/variable.hpp"

namespace backtrack::cp::detail {

using Wide = __int128_t;
using Ranges = std::vector<Range>;

/// `value`, or the number just beyond `value_limit` on its side.
inline Value clamped(Wide value) {
    return static_cast<Value>(std::clamp<Wide>(value, -value_limit - 1, value_limit + 1));
}

template <class T>
T magnitude(T value) {
    return value < 0 ? -value : value;
}

template <class T>
T divide_down(T left, T right) {
    return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

template <class T>
T divide_up(T left, T right) {
    return -divide_down(-left, right);
}

inline Wide common_divisor(Wide left, Wide right) { return right == 0 ? left : common_divisor(right, left % right); }

/// `base` to the power `exponent`, clamped. A negative exponent gives `1 / power`, and needs a base other than 0.
Value clamped_power(Value base, Value exponent);

/// From any ranges. Values beyond `value_limit` are left out.
Ranges normalized(Ranges ranges);
Ranges ranges_of(const std::vector<Value>& values);
bool contains(const Ranges& ranges, Value value);
Ranges intersection(const Ranges& left, const Ranges& right);
Ranges complement(const Ranges& ranges);
Ranges shifted(Ranges ranges, Wide offset);

}  // namespace backtrack::cp::detail
