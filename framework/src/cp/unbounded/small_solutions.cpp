#include "small_solutions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace backtrack::cp::detail {
namespace {

/// What is known of the rows of all those systems. Rows such as `x - y <= c` never make a determinant greater, and any
/// other multiplies it by at most the sum of its coefficients.
class Rows {
public:
    Rows(const Intervals& intervals, std::size_t unknowns) : intervals_(intervals), unknowns_(unknowns) {}

    /// False if it is not linear in the unknowns.
    bool add(const Primitive& primitive) {
        const std::span<const Operand> operands = primitive.operands;
        if (!has_unknown(operands)) {
            return true;
        }
        const Operation operation = primitive.operation;
        if (is_comparison(operation) && operation != Operation::member) {
            add_linear(primitive);
            return true;
        }
        double constant = 0;
        for (const Operand operand : operands) {
            constant += size_of(operand) + 1;
        }
        for (const Value number : primitive.numbers ? std::span(*primitive.numbers) : std::span<const Value>()) {
            add_constant(constant + static_cast<double>(magnitude(number)));
        }
        add_constant(constant);
        switch (operation) {
            case Operation::product:
                add_constant(constant * constant);
                norms_.push_back(1 + size_of(operands[0]) + size_of(operands[1]));
                return !has_unknown(operands.first(1)) || !has_unknown(operands.subspan(1, 1));
            case Operation::absolute:
                norms_.push_back(2);
                return true;
            case Operation::cumulative:
                return !has_unknown(operands.subspan(operands.size() / 3));
            case Operation::disjunctive:
            case Operation::no_overlap:
                return !has_unknown(operands.subspan(operands.size() / 2));
            case Operation::quotient:
            case Operation::remainder:
            case Operation::power:
            case Operation::predicate:
            case Operation::propagator:
                return false;
            default:
                return true;
        }
    }

    void add_constant(double size) { largest_constant_ = std::max(largest_constant_, size + 1); }

    /// How far from zero a solution may have to be.
    double reach() {
        std::ranges::sort(norms_, std::greater());
        double found = std::pow(static_cast<double>(unknowns_) + 1, 2) * largest_constant_;
        for (const double norm : std::span(norms_).first(std::min(norms_.size(), unknowns_))) {
            found *= norm;
        }
        return found;
    }

private:
    bool is_unknown(Operand operand) const {
        return !operand.is_constant() && !is_searched(intervals_[operand.variable]);
    }

    bool has_unknown(std::span<const Operand> operands) const {
        return std::ranges::any_of(operands, [this](Operand each) { return is_unknown(each); });
    }

    /// Of the part that is a constant once the other variables are fixed.
    double size_of(Operand operand) const {
        return static_cast<double>(is_unknown(operand) ? magnitude(operand.offset)
                                                       : farthest_from_zero(intervals_.of(operand)));
    }

    void add_linear(const Primitive& primitive) {
        const std::vector<Value>& numbers = *primitive.numbers;
        auto constant = static_cast<double>(magnitude(numbers.back()));
        std::vector<Value> coefficients;
        double norm = 0;
        for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
            const auto weight = static_cast<double>(magnitude(numbers[at]));
            constant += weight * size_of(primitive.operands[at]);
            if (is_unknown(primitive.operands[at])) {
                coefficients.push_back(numbers[at]);
                norm += weight;
            }
        }
        add_constant(constant);
        if (coefficients.size() > 2 || (coefficients.size() == 2 && coefficients[0] != -coefficients[1])) {
            norms_.push_back(norm);
        }
    }

    const Intervals& intervals_;
    std::size_t unknowns_;
    double largest_constant_ = 1;
    std::vector<double> norms_;
};

}  // namespace

bool has_small_solutions(const ModelData& model, const Intervals& intervals) {
    std::vector<Range> unknowns;
    for (std::int32_t variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (!is_searched(intervals[variable])) {
            unknowns.push_back(intervals[variable]);
        }
    }
    Rows rows(intervals, unknowns.size());
    // An end of an interval may be all that says what the objective must beat.
    for (const Range range : unknowns) {
        rows.add_constant(static_cast<double>(std::max<Value>({range.min, -range.max, 0})));
    }
    const auto is_linear = [&](const Primitive& primitive) { return rows.add(primitive); };
    return std::ranges::all_of(model.primitives, is_linear) && rows.reach() < static_cast<double>(searched_limit);
}

}  // namespace backtrack::cp::detail
