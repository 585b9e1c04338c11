// The functions and the globals of cp, and the constraints that are written in Python.

#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "model.hpp"

namespace backtrack::python {

namespace {

cp::Array<cp::Values> rows_of(nb::handle rows) {
    cp::Array<cp::Values> made;
    for (const nb::handle row : rows) {
        made.push_back(Arguments::values(row));
    }
    return made;
}

cp::Automaton automaton_of(nb::handle automaton) {
    cp::Automaton made{Arguments::value(nb::object(automaton.attr("start")))};
    for (const cp::Values& row : rows_of(nb::object(automaton.attr("transitions")))) {
        if (row.size() != 3) {
            throw std::invalid_argument("a transition must be (from, symbol, to)");
        }
        made.transitions.push_back({row[0], row[1], row[2]});
    }
    const cp::Values accepting = Arguments::values(nb::object(automaton.attr("accepting")));
    made.accepting.assign(accepting.begin(), accepting.end());
    return made;
}

template <class T>
T converted(Arguments& given, nb::handle object) {
    if constexpr (std::same_as<T, cp::Expression>) {
        return given.expression(object);
    } else if constexpr (std::same_as<T, cp::Constraint>) {
        return given.constraint(object);
    } else if constexpr (std::same_as<T, cp::Expressions>) {
        return given.expressions(object);
    } else if constexpr (std::same_as<T, cp::Constraints>) {
        return given.constraints(object);
    } else if constexpr (std::same_as<T, cp::Value>) {
        return Arguments::value(object);
    } else if constexpr (std::same_as<T, cp::Values>) {
        return Arguments::values(object);
    } else if constexpr (std::same_as<T, std::vector<cp::Range>>) {
        return Arguments::ranges(object);
    } else if constexpr (std::same_as<T, cp::Automaton>) {
        return automaton_of(object);
    } else {
        return rows_of(object);
    }
}

/// Binds a function of cp, with each argument converted by the type of its parameter.
template <class Result, class... Parameters>
void bind(nb::module_& module, const char* name, Result (*function)(Parameters...)) {
    module.def(name, [function](const nb::args& objects) {
        if (objects.size() != sizeof...(Parameters)) {
            throw_type_error("the number of arguments is wrong");
        }
        Arguments given;
        return [&]<std::size_t... Index>(std::index_sequence<Index...> /*indices*/) {
            return given.result(function(converted<std::remove_cvref_t<Parameters>>(given, objects[Index])...));
        }(std::index_sequence_for<Parameters...>{});
    });
}

Constraint predicate(nb::handle array, const nb::object& holds) {
    Arguments given;
    given.lineage.calls_python = true;
    return given.result(cp::predicate(given.expressions(array), [holds](std::span<const cp::Value> values) {
        require_interpreter();
        nb::list list;
        for (const cp::Value value : values) {
            list.append(value);
        }
        return truth_of(call(holds, list), holds);
    }));
}

Constraint propagator(nb::handle variables, const nb::object& propagate) {
    const auto run = [propagate](cp::Domains& domains) {
        return truth_of(call_with_domains(propagate, {&domains, &domains}), propagate);
    };
    return {cp::propagator(Arguments::variables(variables), run), {1, true}};
}

const cp::Domains& readable(const DomainsView& view) {
    if (view.readable == nullptr) {
        throw std::logic_error("`domains` can be used only while the function that was given it runs");
    }
    return *view.readable;
}

cp::Domains& writable(const DomainsView& view) {
    if (readable(view); view.writable == nullptr) {
        throw std::logic_error("a brancher must not change the domains");
    }
    return *view.writable;
}

void bind_domains(nb::module_& module) {
    nb::class_<DomainsView> type(module, "Domains", "The values that each variable may still take at one node.");
    const auto of_variable = [&](const char* name, auto member, const char* help) {
        type.def(
            name,
            [=](const DomainsView& self, nb::handle x) { return (readable(self).*member)(Arguments::variable(x)); },
            nb::arg("x"), help);
    };
    const auto of_value = [&](const char* name, auto domains_in, auto member, const char* help) {
        const auto apply = [=](const DomainsView& self, nb::handle x, nb::handle value) {
            const cp::Value number = Arguments::value(value);
            return (domains_in(self).*member)(Arguments::variable(x), number);
        };
        type.def(name, apply, nb::arg("x"), nb::arg("value"), help);
    };
    of_variable("min", &cp::Domains::min, "The least value of `x`.");
    of_variable("max", &cp::Domains::max, "The greatest value of `x`.");
    of_variable("size", &cp::Domains::size, "How many values `x` has.");
    of_variable("is_fixed", &cp::Domains::is_fixed, "Whether `x` has one value.");
    of_variable("__getitem__", &cp::Domains::operator[], "The value of a fixed variable.");
    of_value("contains", readable, &cp::Domains::contains, "Whether `x` may take `value`.");
    of_value("next", readable, &cp::Domains::next, "The least value from `value` on, or else `value_limit + 1`.");
    of_value("set_min", writable, &cp::Domains::set_min, "Removes all below `value`. False if that would leave none.");
    of_value("set_max", writable, &cp::Domains::set_max, "Removes all above `value`. False if that would leave none.");
    of_value("fix", writable, &cp::Domains::fix, "Removes all but `value`. False if that would leave none.");
    of_value("remove", writable, &cp::Domains::remove, "Removes `value`. False if that would leave none.");
    type.def(
        "has_failed", [](const DomainsView& self) { return readable(self).has_failed(); },
        "Whether a change has returned False.");
}

}  // namespace

void require_interpreter() {
    if (PyGILState_Check() == 0) {
        throw std::logic_error("a model that calls Python has left the calling thread");
    }
}

nb::object call_with_domains(nb::handle function, DomainsView view) {
    require_interpreter();
    const nb::object object = nb::cast(view, nb::rv_policy::copy);
    const auto forget = [](DomainsView* own) { *own = {}; };
    const std::unique_ptr<DomainsView, decltype(forget)> lent(nb::cast<DomainsView*>(object), forget);
    return call(function, object);
}

void bind_functions(nb::module_& module) {
    bind(module, "sum", cp::sum);
    bind(module, "minimum", cp::minimum);
    bind(module, "maximum", cp::maximum);
    bind(module, "element", cp::element);
    bind(module, "count", cp::count);
    bind(module, "nvalue", cp::nvalue);
    bind(module, "member", cp::member);
    bind(module, "within", cp::within);
    bind(module, "all_of", cp::all_of);
    bind(module, "any_of", cp::any_of);
    bind(module, "odd_of", cp::odd_of);
    bind(module, "implies", cp::implies);
    bind(module, "iff", cp::iff);
    bind<cp::Constraint, cp::Expressions>(module, "all_different", cp::all_different);
    bind<cp::Constraint, cp::Expressions, const cp::Expressions&>(module, "all_different_with", cp::all_different);
    bind(module, "table", cp::table);
    bind(module, "regular", cp::regular);
    bind(module, "inverse", cp::inverse);
    bind(module, "circuit", cp::circuit);
    bind(module, "subcircuit", cp::subcircuit);
    bind(module, "bin_packing", cp::bin_packing);
    bind(module, "value_precede", cp::value_precede);
    bind(module, "global_cardinality", cp::global_cardinality);
    bind(module, "lex_less", cp::lex_less);
    bind(module, "lex_less_equal", cp::lex_less_equal);
    bind(module, "cumulative", cp::cumulative);
    bind(module, "disjunctive", cp::disjunctive);
    bind(module, "no_overlap", cp::no_overlap);
    module.def("predicate", predicate);
    module.def("propagator", propagator);
    bind_domains(module);
}

}  // namespace backtrack::python
