#pragma once

#include <optional>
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

    ModelData& model_;
    std::uint32_t group_;
    Strength strength_;
};

}  // namespace backtrack::cp::detail
