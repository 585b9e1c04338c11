// backtrack._core. Nothing in it is public but the expressions of models: the package's Python files wrap the rest.

#include "driver.hpp"
#include "model/model.hpp"
#include "options.hpp"
#include "prepared_search.hpp"
#include "problem/problem.hpp"

NB_MODULE(_core, module) {  // NOLINT: the macro's own names and copies
    using namespace backtrack::python;
    // A model whose propagator refers to the model is a cycle that Python cannot see, and no fault at exit.
    nb::set_leak_warnings(false);
    module.def("stop_all", Call::stop_all);
    bind_options(module);
    bind_prepared_search(module);
    bind_driver(module);
    bind_problem_search(module);
    bind_expressions(module);
    bind_functions(module);
    bind_model(module);
    bind_model_search(module);
}
