#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "model_data.hpp"

namespace backtrack::cp::detail {

/// Turns what a user wrote into primitives, with a hidden variable for each inner value. Throws std::invalid_argument.
class Flattener {
public:
    Flattener(ModelData& model, std::uint32_t group, Strength strength)
        : model_(model), group_(group), strength_(strength) {}

    /// If `condition` holds, `formula` must have the value `wanted`.
    void require(const Formula& formula, bool wanted = true, Condition condition = {});

    /// A new hidden variable that equals `expression`.
    std::int32_t variable_for(const Expression& expression);

private:
    /// Where an expression may be undefined without the whole model failing, this collects what makes it defined.
    /// Elsewhere it is null.
    using Guards = std::vector<Condition>*;

    struct Linear {
        std::vector<std::pair<std::int32_t, Value>> terms;  ///< variables with their coefficients
        Value constant = 0;
    };

    // Expressions, in flatten_expressions.cpp
    std::int32_t new_variable(Range bounds);
    Range bounds_of(Operand operand) const;
    Range bounds_of(const Linear& linear) const;
    Linear linear_of(const Expression& expression, Guards guards);
    Operand operand_of(const Linear& linear);
    std::vector<Operand> operands_of(const Expressions& expressions, Guards guards);
    Operand apply(const Formula& function, Guards guards, std::optional<Operand> result = {});
    void make_total(Operation operation, std::vector<Operand>& arguments, Guards guards);
    bool require_definition(const Expression& difference);
    void add_linear(Operation operation, const Linear& linear, Condition condition = {}, bool is_equivalent = false);

    // Constraints, in flatten_constraints.cpp
    Condition truth_of(const Formula& formula);
    Condition implying(const Formula& formula, bool wanted);
    Condition new_condition();
    Condition conjunction(const std::vector<Condition>& parts);
    Condition is_within(Operand operand, const Ranges& ranges);
    void require_one(const Formula& formula, bool wanted, Condition condition);
    void require_comparison(const Formula& formula, bool wanted, Condition condition);
    void add_comparison(const Formula& formula, Guards guards, Condition condition, bool is_equivalent);
    void require_global(const Formula& formula, bool wanted, Condition condition);
    void add_clause(const std::vector<Condition>& parts);
    void add_parity(const std::vector<Condition>& parts, bool is_odd);
    void add(Primitive primitive);
    SharedNumbers share_once(std::vector<Value> numbers);

    // In flatten_regular.cpp
    void add_regular(const std::vector<Operand>& word, const std::vector<Value>& automaton, Condition condition);

    // Globals that are written with simpler constraints, in flatten_decompositions.cpp
    static Expression expression_of(Operand operand);
    static Constraint constraint_of(Condition condition);
    bool may_equal(Operand operand, Value value) const;
    Condition equals(Operand operand, Value value);
    Constraint bin_packing_of(std::span<const Operand> operands, const std::vector<Value>& weights);
    Constraint value_precede_of(std::span<const Operand> array, const std::vector<Value>& values);
    std::optional<Ranges> few_values_of(std::span<const Operand> array) const;
    void add_nvalue(std::span<const Operand> array, Operand result);

    // Globals that must not hold, in flatten_negations.cpp
    class Violation;
    Constraint violation_of(const Formula& global, const std::vector<Operand>& operands);

    ModelData& model_;
    std::uint32_t group_;
    Strength strength_;
    std::map<std::pair<std::int32_t, Value>, Condition> equalities_;  ///< that `equals` has made, by variable and value
};

}  // namespace backtrack::cp::detail
