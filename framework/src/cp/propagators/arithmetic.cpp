// Products, quotients, remainders, powers and absolute values, on the bounds.

#include <algorithm>
#include <cmath>

#include "cp/model/functions.hpp"
#include "equality.hpp"
#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

Value farthest(const Domain& x) { return std::max(-x.min(), x.max()); }

/// `least <= |x| <= greatest`
bool keep_magnitudes(const Domain& x, Value least, Value greatest) {
    return x.keep({-greatest, greatest}) && x.remove(Range{1 - least, least - 1});
}

Range product_bounds(Range x, Range y) {
    const auto [least, greatest] =
        std::minmax({Wide{x.min} * y.min, Wide{x.min} * y.max, Wide{x.max} * y.min, Wide{x.max} * y.max});
    return {clamped(least), clamped(greatest)};
}

/// Narrows `x`, where `x * y == z`.
bool narrow_factor(const Domain& x, const Domain& y, const Domain& z) {
    if (y.min() > 0 && z.min() >= 0) {
        return x.keep({(z.min() + y.max() - 1) / y.max(), z.max() / y.min()});
    }
    if (z.contains(0) && y.contains(0)) {
        return true;
    }
    Range bounds{value_limit + 1, -value_limit - 1};
    for (const Value divisor : {y.min(), y.max(), Value{-1}, Value{1}}) {
        if (divisor != 0 && divisor >= y.min() && divisor <= y.max()) {
            for (const Value product : {z.min(), z.max()}) {
                bounds = {std::min(bounds.min, divide_up(product, divisor)),
                          std::max(bounds.max, divide_down(product, divisor))};
            }
        }
    }
    return x.keep(bounds) && (z.contains(0) || x.remove(0));
}

bool narrow_product(const Domain& x, const Domain& y, const Domain& z) {
    return z.keep(product_bounds(x.bounds(), y.bounds())) && narrow_factor(x, y, z) && narrow_factor(y, x, z);
}

bool narrow_quotient(const Domain& x, const Domain& y, const Domain& z) {
    if (!y.remove(0)) {
        return false;
    }
    const Range product = product_bounds(y.bounds(), z.bounds());
    const Value rest = farthest(y) - 1;
    if (!x.keep({product.min - (product.min <= 0 ? rest : 0), product.max + (product.max >= 0 ? rest : 0)})) {
        return false;
    }
    const Value nearest = std::max(z.min(), -z.max());
    return (nearest <= 0 || keep_magnitudes(y, 1, farthest(x) / nearest)) &&
           (x.min() < 0 || y.min() <= 0 || z.max() < 0 || y.set_min(x.min() / (z.max() + 1) + 1));
}

bool narrow_remainder(const Domain& x, const Domain& y, const Domain& z) {
    if (!keep_magnitudes(y, std::max({z.min(), -z.max(), Value{0}}) + 1, value_limit) ||
        (z.min() > 0 && !x.set_min(z.min())) || (z.max() < 0 && !x.set_max(z.max()))) {
        return false;
    }
    if (!y.is_fixed() || x.min() < 0 || z.min() < 0) {
        return true;
    }
    const Value divisor = magnitude(y.min());
    const Value first = x.min() % divisor;
    const Value last = x.max() % divisor;
    return x.keep({x.min() - first + (first > z.max() ? divisor + z.min() : std::max(first, z.min())),
                   x.max() - last + (last < z.min() ? z.max() - divisor : std::min(last, z.max()))});
}

/// Rounded down.
Value square_root(Value square) {
    auto root = static_cast<Value>(std::sqrt(static_cast<double>(square))) + 1;
    while (root * root > square) {
        --root;
    }
    return root;
}

bool narrow_power(const Domain& x, const Domain& y, const Domain& z) {
    const Value nearest = std::max({z.min(), -z.max(), Value{0}});
    if (y.min() > 0) {
        const auto root = [&](Value exponent, Value most) {
            if (exponent == 2 && most >= 0) {
                return std::min(farthest(x), square_root(most));
            }
            return last_within(farthest(x), [&](Value base) { return clamped_power(base, exponent) <= most; });
        };
        if (!keep_magnitudes(x, root(y.max(), nearest - 1) + 1, root(y.min(), farthest(z)))) {
            return false;
        }
    }
    return std::max(x.min(), -x.max()) < 2 || y.set_max(highest(static_cast<Word>(farthest(z)) | 1));
}

/// Shows that `result` is outside the bounds that `operation` has on those of `arguments`.
bool explain_by_bounds(Past& past, Operation operation, std::initializer_list<View> arguments, View result) {
    std::array<Range, 2> ranges{};
    std::ranges::transform(arguments, ranges.begin(), [&](View each) { return past.bounds(each); });
    const Range possible = function_bounds(operation, std::span(ranges).first(arguments.size()));
    const bool is_above = past.min(result) > possible.max;
    if (possible.min > possible.max || (!is_above && past.max(result) >= possible.min)) {
        return false;
    }
    is_above ? past.cite_min(result, possible.max + 1) : past.cite_max(result, possible.min - 1);
    const bool is_rising = operation == Operation::product &&
                           std::ranges::all_of(arguments, [&](View each) { return past.root_bounds(each).min >= 0; });
    for (const View each : arguments) {
        !is_rising ? past.cite_bounds(each)
        : is_above ? past.cite_max(each, past.max(each))
                   : past.cite_min(each, past.min(each));
    }
    return true;
}

/// `z` is a function of `x` and `y`.
class BinaryFunction final : public Propagator {
public:
    BinaryFunction(Operation operation, const Views& views)
        : operation_(operation), x_(views[0]), y_(views[1]), z_(views[2]) {}

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const Domain y(store, y_);
        const Domain z(store, z_);
        if (x.is_fixed() && y.is_fixed()) {
            const std::optional<Value> value = evaluate(operation_, x.min(), y.min());
            return entailed_if(value && z.fix(*value));
        }
        if (operation_ == Operation::product) {
            return partial_if(narrow_product(x, y, z));
        }
        if (!z.keep(function_bounds(operation_, std::array{x.bounds(), y.bounds()}))) {
            return Result::failed;
        }
        if (operation_ == Operation::power) {
            return partial_if(narrow_power(x, y, z));
        }
        return partial_if(operation_ == Operation::quotient ? narrow_quotient(x, y, z) : narrow_remainder(x, y, z));
    }

    bool explain(Past& past) const override { return explain_by_bounds(past, operation_, {x_, y_}, z_); }

private:
    Operation operation_;
    View x_;
    View y_;
    View z_;
};

/// Bounds can creep towards each other for billions of steps, as those of `x * x - y * y == 77` and `x + y == 11` do,
/// where a few decisions would find a solution. So on very wide operands this runs only so often at one depth.
class WideFunction final : public Propagator {
public:
    WideFunction(Store& store, Operation operation, const Views& views)
        : function_(operation, views), x_(views[0].variable), y_(views[1].variable), depth_(store.add_cells(2)) {}

    /// It is worth its cells if an operand starts wider than this.
    static constexpr Value least_span = 1 << 16;

    Result run(Store& store) const override {
        const Word runs = store.cell(depth_) == store.depth() ? store.cell(depth_ + 1) : 0;
        if (runs >= most_runs && std::max(store[x_].size(), store[y_].size()) > most_settled) {
            return Result::settled;
        }
        store.set_cell(depth_, store.depth());
        store.set_cell(depth_ + 1, runs + 1);
        return function_.run(store);
    }

    bool explain(Past& past) const override { return function_.explain(past); }

private:
    static constexpr std::uint64_t most_settled = 1024;  // values of each operand, with which it always runs
    static constexpr Word most_runs = 64;

    BinaryFunction function_;
    Index x_;
    Index y_;
    Index depth_;  ///< the cell with that of the last run; the next has how many there were at it
};

class Absolute final : public Propagator {
public:
    Absolute(View x, View result) : x_(x), result_(result) {}

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const Domain result(store, result_);
        if (x.min() >= 0 || x.max() <= 0) {
            return settled_if(x.min() >= 0 ? make_bounds_equal(x, result) : make_bounds_equal<true>(x, result));
        }
        return partial_if(result.keep({0, farthest(x)}) && x.keep({-result.max(), result.max()}) &&
                          (x.min() <= -result.min() || x.set_min(result.min())) &&
                          (x.max() >= result.min() || x.set_max(-result.min())));
    }

    bool explain(Past& past) const override {
        if (past.show_at_least({x_.variable, x_.offset - 1}, result_)) {
            return true;
        }
        if (const Value greatest = past.max(x_); -greatest > past.max(result_)) {
            const Value between = past.is_supposed(x_) ? greatest : -past.max(result_) - 1;
            past.cite_max(x_, between);
            past.cite_max(result_, -between - 1);
            return true;
        }
        const Value reach = std::max(-past.min(x_), past.max(x_));
        if (past.min(result_) <= reach) {
            return false;
        }
        const Value between = past.is_supposed(result_) ? past.min(result_) - 1 : reach;
        past.cite_min(result_, between + 1);
        past.cite_min(x_, -between);
        past.cite_max(x_, between);
        return true;
    }

private:
    View x_;
    View result_;
};

}  // namespace

void post_arithmetic(Builder& builder, Operation operation, Views views) {
    const auto is_open = [&](View view) { return !builder[view].is_fixed(); };
    const auto is_small = [&](View view) { return builder[view].is_small(); };
    if (operation == Operation::product && (!is_open(views[0]) || !is_open(views[1]))) {
        const std::size_t factor = is_open(views[0]) ? 1 : 0;
        LinearComparison equation{Operation::is_zero};
        equation.add(builder[views[factor]].min(), views[1 - factor]);
        equation.add(-1, views[2]);
        return post_linear(builder, std::move(equation));
    }
    const auto is_boolean = [&](View view) { return is_small(view) && builder[view].bounds() == Range{0, 1}; };
    if (views.size() == 3 && std::ranges::all_of(views, is_boolean) &&
        (operation == Operation::product || operation == Operation::minimum || operation == Operation::maximum)) {
        // The result has this value exactly if both operands do.
        const Value value = operation == Operation::maximum ? 0 : 1;
        const auto has_it = [&](View view) { return Literal{view.variable, bit(value - builder[view].base())}; };
        imply(builder, has_it(views[2]), has_it(views[0]));
        imply(builder, has_it(views[2]), has_it(views[1]));
        return post_clause(builder, {!has_it(views[0]), !has_it(views[1]), has_it(views[2])});
    }
    const bool is_extreme = operation == Operation::minimum || operation == Operation::maximum;
    const bool is_small_pair = std::ranges::count_if(views, is_open) <= 2 && std::ranges::all_of(views, is_small);
    const auto function = [&](std::span<const Value> values) {
        return evaluate(operation, values.front(), values.back());
    };
    if (views.size() <= 3 &&
        (builder.strength == Strength::domains ||
         (builder.strength != Strength::bounds && is_small_pair && !is_extreme)) &&
        post_as_table(builder, views, 1 << 16, function)) {
        return;
    }
    if (is_extreme) {
        post_extreme(builder, operation, std::move(views));
    } else if (operation == Operation::absolute) {
        builder.add(Absolute(views[0], views[1]), Cost::low, watching(views, Event::bounds));
    } else if (builder.tree_version > 1 &&
               std::max(builder[views[0]].span(), builder[views[1]].span()) > WideFunction::least_span) {
        builder.add(WideFunction(builder.store(), operation, views), Cost::low, watching(views, Event::bounds));
    } else {
        builder.add(BinaryFunction(operation, views), Cost::low, watching(views, Event::bounds));
    }
}

}  // namespace backtrack::cp::detail
