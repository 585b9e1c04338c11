// The rows of sums, clauses and comparisons. Functions and globals have files of their own.

#include "linearize.hpp"

#include <algorithm>

#include "cp/compile/operands.hpp"
#include "function_rows.hpp"
#include "global_rows.hpp"

namespace backtrack::cp::detail {

namespace {

/// A variable with at most so many values is encoded as soon as one of them is asked about.
constexpr std::uint64_t few_values = 24;

/// A larger one is encoded if at least one in so many of its values is.
constexpr std::uint64_t values_for_each_question = 4;

class Linearizer {
public:
    Linearizer(const Network& network, const Store& root) : writer(root), network_(network), questions_(root.size()) {}

    /// The three passes over the primitives, in their order.
    void choose_encodings(const Primitive& primitive) {
        const Views views = views_of(network_.views, primitive);
        if (const std::optional<Question> asked = question_in(primitive, views)) {
            const bool is_about_values = primitive.operation != Operation::is_not_positive;
            questions_[asked->x.variable] += is_about_values ? 1 : 0;
            const std::uint64_t count = questions_[asked->x.variable];
            writer.encode({&asked->x, 1}, count == 0 ? 0 : std::max(few_values, values_for_each_question * count));
        } else if (primitive.operation == Operation::is_not_zero && is_difference(primitive)) {
            writer.encode(views, 2 * few_values);
        } else if (primitive.condition.is_always()) {
            encode_for_function(writer, primitive, views);
            encode_for_global(writer, primitive, views);
        }
    }

    /// A Boolean that says whether an encoded variable has one value needs no column of its own.
    void substitute(const Primitive& primitive) {
        if (!primitive.is_equivalent || primitive.condition.is_constant()) {
            return;
        }
        const View condition = network_.views[primitive.condition.variable];
        const std::optional<Question> asked = question_in(primitive, views_of(network_.views, primitive));
        if (asked && writer.is_encoded(asked->x) && writer.size(asked->x) > 2 && !writer.is_fixed(condition) &&
            condition.variable != objective.variable) {
            if (const ColumnSum truth = writer.is_within(asked->x, asked->ranges); truth.terms.size() == 1) {
                writer.substitute(condition, primitive.condition.value ? truth : negation(truth));
            }
        }
    }

    void add_rows(const Primitive& primitive) {
        const Views views = views_of(network_.views, primitive);
        const ColumnSum condition = truth_of(primitive.condition);
        if (is_comparison(primitive.operation)) {
            add_comparison(primitive, views, condition);
        } else if (primitive.operation == Operation::any_of) {
            ColumnSum lack = condition;
            for (std::size_t at = 0; at < views.size(); ++at) {
                lack.add(writer.has_value(views[at], (*primitive.numbers)[at]), -1);
            }
            writer.require_not_positive(std::move(lack));
        } else if (condition.terms.empty() && condition.constant == 1) {
            add_function_rows(writer, primitive, views);
            add_global_rows(writer, primitive, views);
        }
    }

    RowWriter writer;
    View objective;

private:
    /// Whether `x` is within `ranges`.
    struct Question {
        View x;
        Ranges ranges;
    };

    ColumnSum truth_of(Condition condition) {
        return condition.is_constant() ? constant_sum(condition.value ? 1 : 0)
                                       : writer.has_value(network_.views[condition.variable], condition.value ? 1 : 0);
    }

    /// Whether a linear comparison is of `x - y` and a constant.
    static bool is_difference(const Primitive& primitive) {
        const std::vector<Value>& numbers = *primitive.numbers;
        return primitive.operands.size() == 2 && magnitude(numbers[0]) == 1 && numbers[1] == -numbers[0];
    }

    /// If it is a comparison of one variable.
    static std::optional<Question> question_in(const Primitive& primitive, const Views& views) {
        if (!is_comparison(primitive.operation) || views.size() != 1) {
            return std::nullopt;
        }
        const std::vector<Value>& numbers = *primitive.numbers;
        if (primitive.operation == Operation::member) {
            return Question{views[0], ranges_from_ends(numbers)};
        }
        if (magnitude(numbers[0]) != 1) {
            return std::nullopt;
        }
        const Value value = -numbers[1] * numbers[0];
        const bool is_bound = primitive.operation == Operation::is_not_positive;
        const Ranges ranges = normalized(
            {{is_bound && numbers[0] > 0 ? -value_limit : value, is_bound && numbers[0] < 0 ? value_limit : value}});
        return Question{views[0], primitive.operation == Operation::is_not_zero ? complement(ranges) : ranges};
    }

    void require_within(View x, const Ranges& ranges, const ColumnSum& condition) {
        if (const Ranges inside = intersection(ranges, {writer.bounds(x)}); !inside.empty()) {
            writer.require_not_positive(writer.number(x).add(constant_sum(-inside.back().max)), condition);
            writer.require_not_positive(difference(constant_sum(inside.front().min), writer.number(x)), condition);
        }
    }

    void add_question(const Question& asked, const ColumnSum& condition, bool is_equivalent) {
        if (!writer.is_encoded(asked.x)) {
            require_within(asked.x, asked.ranges, condition);
            if (is_equivalent) {
                require_within(asked.x, complement(asked.ranges), negation(condition));
            }
        } else if (ColumnSum lack = difference(condition, writer.is_within(asked.x, asked.ranges)); is_equivalent) {
            writer.require_zero(std::move(lack));
        } else {
            writer.require_not_positive(std::move(lack));
        }
    }

    /// That `x` and `y` are equal if `equal` is 1, and differ if `different` is, value by value.
    void compare_values(View x, View y, const ColumnSum& equal, const ColumnSum& different) {
        for (const Value value : writer.values(x)) {
            const ColumnSum ours = writer.has_value(x, value);
            const ColumnSum theirs = writer.has_value(y, value);
            writer.require_not_positive(difference(ours, theirs), equal);
            writer.require_not_positive(difference(theirs, ours), equal);
            writer.require_not_positive(difference(ours, negation(theirs)), different);
        }
    }

    void add_comparison(const Primitive& primitive, const Views& views, const ColumnSum& holds) {
        if (const std::optional<Question> asked = question_in(primitive, views)) {
            return add_question(*asked, holds, primitive.is_equivalent);
        }
        const std::vector<Value>& numbers = *primitive.numbers;
        const ColumnSum fails = primitive.is_equivalent ? negation(holds) : constant_sum(0);
        const auto sum = [&] {
            ColumnSum total = constant_sum(numbers.back());
            for (std::size_t at = 0; at < views.size(); ++at) {
                total.add(writer.number(views[at]), numbers[at]);
            }
            return total;
        };
        if (primitive.operation == Operation::is_not_positive) {
            writer.require_not_positive(sum(), holds);
            return writer.require_not_positive(negation(sum()), fails);
        }
        const ColumnSum& zero = primitive.operation == Operation::is_zero ? holds : fails;
        const ColumnSum& not_zero = primitive.operation == Operation::is_zero ? fails : holds;
        const auto has_few = [&](View x) { return writer.is_encoded(x) && writer.size(x) <= few_values; };
        if (is_difference(primitive) && magnitude(numbers[2]) <= value_limit && std::ranges::all_of(views, has_few)) {
            compare_values({views[0].variable, views[0].offset + numbers[2] * numbers[0]}, views[1], zero, not_zero);
        } else if (!zero.terms.empty() || zero.constant != 0) {
            writer.require_zero(sum(), zero);
        }
    }

    const Network& network_;
    std::vector<std::uint32_t> questions_;  ///< by variable: how many comparisons are about its values
};

}  // namespace

LinearProgram linearize(const ModelData& model, const Strengths& strengths, const Network& network, const Store& root,
                        const GivesUp& gives_up) {
    constexpr std::size_t primitives_between_looks = 256;
    Linearizer linearizer(network, root);
    linearizer.objective = model.objective ? network.views[model.objective->variable] : View{};
    for (const auto pass : {&Linearizer::choose_encodings, &Linearizer::substitute, &Linearizer::add_rows}) {
        // From the last, which is where the objective is usually defined.
        for (std::size_t at = model.primitives.size(); at-- != 0 && !linearizer.writer.is_full();) {
            if (at % primitives_between_looks == primitives_between_looks - 1) {
                heed(gives_up);
            }
            if (strength_of(model.primitives[at], strengths) != Strength::check) {
                (linearizer.*pass)(model.primitives[at]);
            }
        }
    }
    return std::move(linearizer.writer).finish(linearizer.objective);
}

}  // namespace backtrack::cp::detail
