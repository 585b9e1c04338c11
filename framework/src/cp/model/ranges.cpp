#include "ranges.hpp"

#include <utility>

namespace backtrack::cp::detail {

Value clamped_power(Value base, Value exponent) {
    const bool is_odd = exponent % 2 != 0;
    if (exponent == 0 || magnitude(base) == 1) {
        return is_odd ? base : 1;
    }
    if (exponent < 0 || base == 0) {
        return 0;
    }
    Value power = 1;
    for (; exponent > 0 && power <= value_limit; --exponent) {
        power = clamped(Wide{power} * magnitude(base));
    }
    return base < 0 && is_odd ? -power : power;
}

Ranges normalized(Ranges ranges) {
    if (!std::ranges::is_sorted(ranges, {}, &Range::min)) {
        std::ranges::sort(ranges, {}, &Range::min);
    }
    std::size_t kept = 0;
    for (const Range given : ranges) {
        const Range range{std::max(given.min, -value_limit), std::min(given.max, value_limit)};
        if (range.min > range.max) {
            continue;
        }
        if (kept != 0 && range.min <= ranges[kept - 1].max + 1) {
            ranges[kept - 1].max = std::max(ranges[kept - 1].max, range.max);
        } else {
            ranges[kept++] = range;
        }
    }
    ranges.resize(kept);
    return ranges;
}

Ranges ranges_of(const std::vector<Value>& values) {
    Ranges ranges;
    ranges.reserve(values.size());
    for (const Value value : values) {
        ranges.push_back({value, value});
    }
    return normalized(std::move(ranges));
}

bool contains(const Ranges& ranges, Value value) {
    const auto range = std::ranges::lower_bound(ranges, value, {}, &Range::max);
    return range != ranges.end() && range->min <= value;
}

Ranges intersection(const Ranges& left, const Ranges& right) {
    Ranges common;
    for (auto one = left.begin(), other = right.begin(); one != left.end() && other != right.end();) {
        if (const Range both{std::max(one->min, other->min), std::min(one->max, other->max)}; both.min <= both.max) {
            common.push_back(both);
        }
        ++(one->max < other->max ? one : other);
    }
    return common;
}

Ranges complement(const Ranges& ranges) {
    Ranges gaps;
    Value next = -value_limit;
    for (const Range range : ranges) {
        gaps.push_back({next, range.min - 1});
        next = range.max + 1;
    }
    gaps.push_back({next, value_limit});
    return normalized(std::move(gaps));
}

Ranges shifted(Ranges ranges, Wide offset) {
    for (Range& range : ranges) {
        range = {clamped(range.min + offset), clamped(range.max + offset)};
    }
    return normalized(std::move(ranges));
}

}  // namespace backtrack::cp::detail
