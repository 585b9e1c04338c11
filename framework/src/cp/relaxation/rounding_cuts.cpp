#include "rounding_cuts.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack::cp::detail {

namespace {

/// How far a column, or the left side of a row, is from the nearer of its bounds.
struct Distance {
    Wide coefficient;
    Value span;    ///< the most that it can be
    double value;  ///< at the point to be cut off
    std::uint32_t source;
    bool is_of_row;
    bool is_from_top;
};

/// That the distances, times their coefficients, add up to at most `limit`.
struct Inequality {
    std::vector<Distance> distances;
    Wide limit = 0;

    void add(Wide coefficient, Range bounds, double value, std::uint32_t source, bool is_of_row) {
        const double below = value - static_cast<double>(bounds.min);
        const double above = static_cast<double>(bounds.max) - value;
        const bool is_from_top = above < below;
        limit -= coefficient * (is_from_top ? bounds.max : bounds.min);
        if (coefficient != 0 && bounds.min != bounds.max) {
            distances.push_back({is_from_top ? -coefficient : coefficient, bounds.max - bounds.min,
                                 std::max(std::min(below, above), 0.0), source, is_of_row, is_from_top});
        }
    }
};

Inequality in_distances(const LinearProgram& program, const RowSum& sum, const std::vector<double>& values) {
    Inequality made;
    for (const ColumnIndex column : sum.columns()) {
        made.add(sum.coefficient(column), program.columns[column].bounds, values[column], column, false);
    }
    for (const auto [row, factor] : sum.rows()) {
        double value = 0;
        for (const auto [column, coefficient] : program.rows[row].terms) {
            value += static_cast<double>(coefficient) * values[column];
        }
        made.add(-factor, program.rows[row].bounds, value, row, true);
    }
    return made;
}

/// The rounding of an inequality by one divisor, in steps of which a whole one has `steps`.
class Rounding {
public:
    /// A coefficient just below a multiple of `divisor` would lose a step, so it is raised at the limit's expense.
    Rounding(const Inequality& inequality, Wide divisor)
        : divisor_(divisor), noise_(divisor / (noise_ratio * (std::ssize(inequality.distances) + 1))) {
        Wide limit = inequality.limit;
        for (const Distance& each : inequality.distances) {
            limit += (raised(each) - each.coefficient) * each.span;
        }
        quotient_ = divide_down(limit, divisor);
        remainder_ = limit - quotient_ * divisor;
        steps_ = std::min(divisor - remainder_, most_steps);
    }

    Wide limit() const { return quotient_ * steps_; }

    Wide coefficient(const Distance& each) const {
        const Wide own = raised(each);
        const Wide quotient = divide_down(own, divisor_);
        const Wide beyond = own - quotient * divisor_ - remainder_;
        return quotient * steps_ + (beyond > 0 ? beyond * steps_ / (divisor_ - remainder_) : 0);
    }

private:
    static constexpr Wide most_steps = 840;
    static constexpr Wide noise_ratio = 1000;

    Wide raised(const Distance& each) const {
        const Wide above = divide_up(each.coefficient, divisor_) * divisor_;
        return above - each.coefficient <= noise_ / each.span ? above : each.coefficient;
    }

    Wide divisor_;
    Wide noise_;
    Wide quotient_ = 0;
    Wide remainder_ = 0;
    Wide steps_ = 1;
};

/// How far the point is on the wrong side of the rounded inequality.
double depth_of(const Inequality& inequality, const Rounding& rounding) {
    constexpr double largest_coefficient = 1e9;
    auto excess = -static_cast<double>(rounding.limit());
    double squares = 1e-9;
    for (const Distance& each : inequality.distances) {
        const auto coefficient = static_cast<double>(rounding.coefficient(each));
        if (std::abs(coefficient) > largest_coefficient) {
            return 0;
        }
        excess += coefficient * each.value;
        squares += coefficient * coefficient;
    }
    return excess / std::sqrt(squares);
}

ColumnSum in_columns(const LinearProgram& program, const Inequality& inequality, const Rounding& rounding) {
    ColumnSum excess{{}, -rounding.limit()};
    for (const Distance& each : inequality.distances) {
        const Wide factor = each.is_from_top ? -rounding.coefficient(each) : rounding.coefficient(each);
        const Range bounds = each.is_of_row ? program.rows[each.source].bounds : program.columns[each.source].bounds;
        excess.constant -= factor * (each.is_from_top ? bounds.max : bounds.min);
        if (factor != 0 && each.is_of_row) {
            for (const auto [column, coefficient] : program.rows[each.source].terms) {
                excess.terms.push_back({column, factor * coefficient});
            }
        } else if (factor != 0) {
            excess.terms.push_back({each.source, factor});
        }
    }
    return excess;
}

}  // namespace

std::optional<Row> rounding_cut(const LinearProgram& program, const RowSum& sum, const std::vector<double>& values,
                                std::uint64_t& ticks) {
    constexpr std::size_t most_divisors = 6;
    constexpr double least_distance = 1e-3;
    constexpr double largest_ratio = 1e7;  // of a coefficient to the divisor
    constexpr std::uint64_t ticks_of_rounding = 10;
    const Inequality inequality = in_distances(program, sum, values);
    Wide greatest = 0;
    std::vector<Wide> divisors;
    for (const Distance& each : inequality.distances) {
        greatest = std::max(greatest, magnitude(each.coefficient));
        if (each.value > least_distance) {
            divisors.push_back(magnitude(each.coefficient));
        }
    }
    std::ranges::sort(divisors, std::greater());
    divisors.erase(std::ranges::unique(divisors).begin(), divisors.end());
    std::optional<Rounding> best;
    double best_depth = 0;
    for (const Wide divisor : std::span(divisors).first(std::min(divisors.size(), most_divisors))) {
        if (static_cast<double>(greatest) < largest_ratio * static_cast<double>(divisor)) {
            const Rounding rounding(inequality, divisor);
            if (const double depth = depth_of(inequality, rounding); depth > best_depth) {
                best_depth = depth;
                best = rounding;
            }
            ticks += ticks_of_rounding * inequality.distances.size();
        }
    }
    if (!best) {
        return std::nullopt;
    }
    ColumnSum excess = in_columns(program, inequality, *best);
    ticks += 4 * excess.terms.size();
    return program.row_for(std::move(excess), false);
}

}  // namespace backtrack::cp::detail
