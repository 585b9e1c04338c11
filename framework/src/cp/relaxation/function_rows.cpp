#include "function_rows.hpp"

#include <algorithm>

#include "cp/model/functions.hpp"

namespace backtrack::cp::detail {

namespace {

constexpr std::uint64_t most_index_values = 2000;
constexpr std::uint64_t most_compared_entries = 32;  // of an array of variables, each of which takes two rows
constexpr std::uint64_t most_argument_values = 32;

bool is_arithmetic(Operation operation) { return operation <= Operation::absolute; }

/// The argument of an arithmetic function, if the other is fixed.
std::optional<View> only_open(const RowWriter& writer, const Views& views) {
    const View first = views.front();
    const View second = views[views.size() - 2];
    return views.size() == 2 || writer.is_fixed(second) ? std::optional(first)
           : writer.is_fixed(first)                     ? std::optional(second)
                                                        : std::nullopt;
}

void add_element(RowWriter& writer, std::span<const View> array, View index, View result) {
    if (!writer.is_encoded(index)) {
        return;
    }
    ColumnSum above_least = difference({}, writer.number(result));
    ColumnSum below_greatest = above_least;
    bool is_constant = true;
    for (const Value place : writer.values(index)) {
        if (place < 0 || place >= std::ssize(array)) {
            continue;
        }
        const View entry = array[place];
        const ColumnSum is_chosen = writer.has_value(index, place);
        above_least.add(is_chosen, writer.bounds(entry).min);
        below_greatest.add(is_chosen, writer.bounds(entry).max);
        is_constant = is_constant && writer.is_fixed(entry);
        if (!writer.is_fixed(entry) && writer.size(index) <= most_compared_entries) {
            writer.require_zero(difference(writer.number(entry), writer.number(result)), is_chosen);
        }
    }
    if (is_constant) {
        return writer.require_zero(std::move(above_least));
    }
    writer.require_not_positive(std::move(above_least));
    writer.require_not_positive(difference({}, below_greatest));
}

/// For a minimum, `sign` is -1.
void add_maximum(RowWriter& writer, std::span<const View> array, View result, Value sign) {
    const auto least = [&](View x) { return sign > 0 ? writer.bounds(x).min : -writer.bounds(x).max; };
    Value floor = -value_limit;
    std::ranges::for_each(array, [&](View x) { floor = std::max(floor, least(x)); });
    // The result is above the floor by no more than all of them together are above their own least values.
    ColumnSum excess = constant_sum(-floor).add(writer.number(result), sign);
    for (const View x : array) {
        writer.require_not_positive(ColumnSum().add(writer.number(x), sign).add(writer.number(result), -sign));
        excess.add(writer.number(x), -sign).constant += least(x);
    }
    writer.require_not_positive(std::move(excess));
}

/// That `sign * (x - a) * (y - b)` is at least 0, where `product` is `x * y` (McCormick, 1976).
void add_corner(RowWriter& writer, View x, View y, View product, Value a, Value b, Value sign) {
    ColumnSum sum = constant_sum(Wide{a} * b).add(writer.number(product));
    sum.add(writer.number(x), -b).add(writer.number(y), -a);
    writer.require_not_positive(ColumnSum().add(sum, -sign));
}

void add_product(RowWriter& writer, View x, View y, View result) {
    const Range a = writer.bounds(x);
    const Range b = writer.bounds(y);
    add_corner(writer, x, y, result, a.min, b.min, 1);
    add_corner(writer, x, y, result, a.max, b.max, 1);
    add_corner(writer, x, y, result, a.min, b.max, -1);
    add_corner(writer, x, y, result, a.max, b.min, -1);
}

/// No whole number is between two that are next to each other.
void add_square(RowWriter& writer, View x, View result) {
    constexpr Value most_tangents = 32;
    const Range range = writer.bounds(x);
    add_corner(writer, x, x, result, range.min, range.max, -1);
    for (Value at = range.min; at < range.max; at += 1 + (range.max - range.min) / most_tangents) {
        add_corner(writer, x, x, result, at, at + 1, 1);
    }
}

/// `open` is encoded, and is the only argument that is not fixed.
void add_by_values(RowWriter& writer, Operation operation, const Views& views, View open) {
    ColumnSum sum = difference({}, writer.number(views.back()));
    for (const Value value : writer.values(open)) {
        const auto argument = [&](View x) { return writer.is_fixed(x) ? writer.bounds(x).min : value; };
        sum.add(writer.has_value(open, value),
                evaluate(operation, argument(views.front()), argument(views[views.size() - 2])).value_or(0));
    }
    writer.require_zero(std::move(sum));
}

void add_arithmetic(RowWriter& writer, Operation operation, const Views& views) {
    const View x = views.front();
    const View result = views.back();
    const Range second = writer.bounds(views[1]);
    if (const std::optional<View> open = only_open(writer, views); open && writer.is_encoded(*open)) {
        add_by_values(writer, operation, views, *open);
    } else if (operation == Operation::product) {
        add_product(writer, x, views[1], result);
    } else if (operation == Operation::power && second == Range{2, 2}) {
        add_square(writer, x, result);
    } else if (operation == Operation::absolute) {
        writer.require_not_positive(difference(writer.number(x), writer.number(result)));
        writer.require_not_positive(difference({}, writer.number(x).add(writer.number(result))));
        writer.require_not_positive(difference(writer.number(result), writer.number(x))
                                        .add(constant_sum(2), std::min<Value>(writer.bounds(x).min, 0)));
    } else if (operation == Operation::quotient && second.min == second.max && second.min > 0 &&
               writer.bounds(x).min >= 0) {
        ColumnSum remainder = writer.number(x).add(writer.number(result), -second.min);
        writer.require_not_positive(difference({}, remainder));
        writer.require_not_positive(remainder.add(constant_sum(1 - second.min)));
    }
}

}  // namespace

void encode_for_function(RowWriter& writer, const Primitive& primitive, const Views& views) {
    const Operation operation = primitive.operation;
    if (operation == Operation::element) {
        writer.encode(std::span(views).last(2).first(1), most_index_values);
    } else if (operation == Operation::count) {
        writer.encode(std::span(views).first(views.size() - 1), most_argument_values * views.size());
    } else if (is_arithmetic(operation) && operation != Operation::product && operation != Operation::absolute) {
        if (const std::optional<View> open = only_open(writer, views)) {
            writer.encode({&*open, 1}, most_argument_values);
        }
    }
}

void add_function_rows(RowWriter& writer, const Primitive& primitive, const Views& views) {
    const Operation operation = primitive.operation;
    if (!is_function(operation)) {
        return;
    }
    const std::span<const View> arguments = std::span(views).first(views.size() - 1);
    if (is_arithmetic(operation)) {
        add_arithmetic(writer, operation, views);
    } else if (operation == Operation::element) {
        add_element(writer, arguments.first(arguments.size() - 1), arguments.back(), views.back());
    } else if (operation == Operation::count) {
        writer.require_count(arguments, primitive.numbers->front(), views.back());
    } else if (operation == Operation::maximum || operation == Operation::minimum) {
        add_maximum(writer, arguments, views.back(), operation == Operation::maximum ? 1 : -1);
    }
}

}  // namespace backtrack::cp::detail
