#pragma once

// MiniZinc writes `0.5 * x <= y` with float variables, though integers decide them. Each such variable becomes an
// integer variable of the model, over a constant denominator. Any other float variable is refused.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backtrack/cp/model.hpp"
#include "fraction.hpp"

namespace backtrack::flatzinc {

/// A constraint as the file has it.
struct Statement {
    std::size_t line;
    std::string name;
    std::vector<Term> arguments;
    std::vector<Term> annotations{};
};

class Decimals {
public:
    /// What a float variable has become.
    struct Decided {
        cp::IntVar numerator;
        cp::Value denominator;
    };

    using Post = std::function<void(const Statement&, const cp::Constraint&)>;

    static bool takes(std::string_view constraint) { return constraint.find("float") != std::string_view::npos; }

    /// `is_introduced` if MiniZinc made it up, name and all.
    Term declare(std::string name, std::size_t line, bool is_introduced);

    /// Gives an introduced variable the name of an array or a variable of the model. Other terms are left alone.
    void rename(const Term& term, const std::string& name);

    /// Both only note it, since a variable may be used before the constraint that decides it.
    void add(Statement constraint) { statements_.push_back(std::move(constraint)); }
    void keep_within(const Term& term, const Term& range, std::size_t line);

    /// Adds the variables to `model`, and hands on each constraint that does more than decide one. Throws InputError.
    void finish(cp::Model& model, const Post& post);

    /// After `finish`, for a float variable or a constant.
    Decided variable_for(const Term& term, cp::Model& model) const;

private:
    struct Variable {
        std::string name;
        std::size_t line;
        bool is_introduced;
        std::optional<Decided> decided{};
    };

    struct Scaled {
        cp::Expression numerator;
        cp::Value denominator = 1;
    };

    /// The terms of a sum that is compared with 0.
    using Sum = std::vector<std::pair<Fraction, Term>>;

    static Sum sum_in(std::string_view name, std::span<const Term> arguments);
    static Scaled times(const Scaled& left, const Scaled& right);
    static cp::Value scale_alike(std::span<const Scaled> parts, cp::Expressions& numerators);

    bool is_open(const Term& term) const {
        return term.kind == Term::Kind::float_variable && !variables_[term.value].decided;
    }
    std::vector<cp::Value> open_variables_in(const Statement& statement) const;
    Scaled value_of(const Term& term) const;
    Scaled value_of(const Sum& sum) const;
    Scaled result_of(std::string_view function, std::span<const Term> arguments) const;
    cp::Constraint constraint_for(const Statement& statement) const;
    std::optional<Scaled> solve_for(cp::Value variable, const Statement& statement) const;
    void decide_variables(cp::Model& model);

    std::vector<Variable> variables_;
    std::vector<Statement> statements_;
};

}  // namespace backtrack::flatzinc
