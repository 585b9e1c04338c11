#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "expressions.hpp"

namespace backtrack::python {

/// A model's tree, with what its solutions need.
struct Tree {
    cp::Tree tree;
    std::shared_ptr<const std::vector<cp::IntVar>> variables;  ///< all that the user made, by rising index
    bool calls_python;
};

/// What a Python propagator or brancher is given. It is empty except while that runs.
struct DomainsView {
    const cp::Domains* readable = nullptr;
    cp::Domains* writable = nullptr;
};

/// `function(view)`.
nb::object call_with_domains(nb::handle function, DomainsView view);

/// Throws unless this thread may call Python.
void require_interpreter();

void bind_expressions(nb::module_& module);
void bind_functions(nb::module_& module);
void bind_model(nb::module_& module);
void bind_model_search(nb::module_& module);

}  // namespace backtrack::python
