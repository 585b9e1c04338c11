#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/expression.hpp"

namespace backtrack::flatzinc {

/// A value, a variable or an annotation in FlatZinc. The members that ask for one kind throw std::invalid_argument for
/// any other. A Boolean is the number 0 or 1.
struct Term {
    enum class Kind {
        integer,
        boolean,
        variable,
        boolean_variable,
        set,
        array,
        annotation,
        real,
        string,
        float_variable
    };

    struct Parts {
        std::vector<Term> items{};        ///< of an array, the arguments of an annotation, or the ends of real numbers
        std::vector<cp::Range> ranges{};  ///< of a set
        std::string name{};               ///< of an annotation, or the text of a string or a real number
    };

    Kind kind = Kind::integer;
    cp::Value value = 0;  ///< of a constant, or the index of a variable
    std::shared_ptr<const Parts> parts{};

    bool is_variable() const { return kind == Kind::variable || kind == Kind::boolean_variable; }
    bool is_annotation(std::string_view name) const { return kind == Kind::annotation && parts->name == name; }

    cp::IntVar variable() const { return {static_cast<std::int32_t>(value)}; }
    cp::Value constant() const;
    cp::Expression number() const;
    cp::Constraint truth() const;
    const std::vector<cp::Range>& set() const;
    const std::vector<Term>& items() const;

    double real() const;

    std::vector<cp::Value> constants() const;
    cp::Expressions numbers() const;
    cp::Constraints truths() const;

    [[noreturn]] void refuse(const std::string& wanted) const;
};

inline Term compound(Term::Kind kind, Term::Parts parts) {
    return {kind, 0, std::make_shared<const Term::Parts>(std::move(parts))};
}

}  // namespace backtrack::flatzinc
