#pragma once

// The expressions of models as Python objects, and Python objects as the arguments of cp's functions.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "backtrack/cp/cp.hpp"
#include "interpreter.hpp"

namespace backtrack::python {

/// What is known of an expression beside its meaning.
struct Lineage {
    int depth = 0;              ///< of nesting; the library recurses over it
    bool calls_python = false;  ///< it holds a predicate or a propagator

    void include(const Lineage& part) {
        depth = std::max(depth, part.depth);
        calls_python = calls_python || part.calls_python;
    }

    /// That of a function of these parts. Throws if it is nested too deeply.
    Lineage nested() const;
};

/// A sum of terms. Python's `sum` adds one term at a time, so sums that begin alike share a list, and the longest of
/// them grows without a copy.
class Expression {
public:
    Expression(cp::Expression term, Lineage own_lineage);

    Expression plus(cp::Expression term, const Lineage& of_term) const;
    cp::Expression value() const;

    Lineage lineage;

private:
    std::shared_ptr<std::vector<cp::Expression>> terms_;
    std::size_t size_ = 1;
};

struct IntVar : Expression {
    IntVar(cp::IntVar own_variable, nb::object own_name)
        : Expression(own_variable, {}), variable(own_variable), name(std::move(own_name)) {}

    cp::IntVar variable;
    nb::object name;
};

struct BoolVar : IntVar {
    using IntVar::IntVar;
};

struct Constraint : Expression {
    enum class Chain { none, all_of, any_of };

    Constraint(cp::Constraint own_constraint, Lineage own_lineage, Chain own_chain = Chain::none)
        : Expression(own_constraint, own_lineage), constraint(std::move(own_constraint)), chain(own_chain) {}

    cp::Constraint constraint;
    Chain chain;  ///< a row of `&`, or of `|`, is flat however long it is
};

/// Converts the arguments of one function, and makes its result. An array is any iterable, and is flattened. Members
/// throw a TypeError for an object of the wrong kind.
class Arguments {
public:
    cp::Expression expression(nb::handle object);
    cp::Constraint constraint(nb::handle object);
    cp::Expressions expressions(nb::handle array);
    cp::Constraints constraints(nb::handle array);

    static cp::Value value(nb::handle object);
    static cp::IntVar variable(nb::handle object);
    static cp::Values values(nb::handle array);
    static cp::Variables variables(nb::handle array);

    /// Of pairs `(min, max)`.
    static std::vector<cp::Range> ranges(nb::handle pairs);

    Expression result(cp::Expression made) const { return {std::move(made), lineage.nested()}; }
    Constraint result(cp::Constraint made) const { return {std::move(made), lineage.nested()}; }

    Lineage lineage;
};

}  // namespace backtrack::python
