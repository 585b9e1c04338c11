// The goals and the analyses of a model.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "backtrack/cp/classes.hpp"
#include "backtrack/cp/job.hpp"
#include "driver.hpp"
#include "model.hpp"
#include "prepared_search.hpp"

namespace backtrack::python {

namespace {

/// A solution without the store that it was found in, which is many times its size.
struct Values {
    std::shared_ptr<const std::vector<cp::IntVar>> variables;
    std::vector<cp::Value> values;

    cp::Value of(cp::IntVar x) const {
        const auto place = std::ranges::lower_bound(*variables, x.index, {}, &cp::IntVar::index);
        if (place == variables->end() || place->index != x.index || place->model != x.model) {
            throw std::invalid_argument("the variable is of another model, or was made after the search began");
        }
        return values[place - variables->begin()];
    }

    std::vector<cp::Value> of_each(nb::handle array) const {
        std::vector<cp::Value> found;
        for (const cp::IntVar x : Arguments::variables(array)) {
            found.push_back(of(x));
        }
        return found;
    }
};

struct ToValues {
    std::shared_ptr<const std::vector<cp::IntVar>> variables;

    template <class Solution>
    Values operator()(const Solution& solution) const {
        Values made{variables, {}};
        made.values.reserve(variables->size());
        for (const cp::IntVar x : *variables) {
            made.values.push_back(solution.state[x]);
        }
        return made;
    }
};

using TreeSearch = decltype(detail::Access::adaptable(search(std::declval<cp::Tree>())));

const Tree& tree_in(nb::handle plan) { return nb::cast<const Tree&>(plan.attr("tree")); }

/// A lazy range runs on the calling thread, since it has no use for another.
Call::Place place_for(nb::handle plan, bool is_lazy) {
    return is_lazy || tree_in(plan).calls_python ? Call::Place::here : Call::Place::apart;
}

TreeSearch search_of(nb::handle plan, const detail::Settings& settings) {
    TreeSearch made = detail::Access::adaptable(search(tree_in(plan).tree));
    detail::Access::settings(made) = settings;
    return made;
}

class ModelSearch final : public TypedSearch<TreeSearch, ToValues> {
public:
    ModelSearch(const nb::object& own_plan, bool is_lazy)
        : TypedSearch(own_plan, place_for(own_plan, is_lazy),
                      [&](const detail::Settings& own) { return search_of(own_plan, own); },
                      {tree_in(own_plan).variables}) {}

    nb::tuple solve(std::optional<cp::Value> better_than, nb::handle on_improvement, double gap) {
        cp::SolveOptions options{.better_than = better_than, .gap = gap};
        if (!on_improvement.is_none()) {
            options.on_improvement = [on_improvement, own = call(), to_values = keep()](const cp::Solution& solution,
                                                                                        cp::Value cost) {
                own->send([=, values = to_values(solution)] {
                    python::call(on_improvement, nb::cast(values), nb::int_(cost));
                });
            };
        }
        const cp::Solved solved = ask(false, [options](const TreeSearch& own) { return cp::solve(own, options); });
        const auto& [solution, cost, bound] = solved.so_far();
        return outcome_of(nb::make_tuple(to_python(solution), cost, bound), solved);
    }

    nb::tuple explain() {
        const auto outcome = call()->run([own = search()] { return cp::explain(own); });
        return outcome_of(nb::cast(outcome.so_far()), outcome);
    }

    void analyze(nb::handle request) {
        python::analyze(*call(), request, [tree = search().problem()] { return cp::job(tree); });
    }
};

auto classes_of(nb::handle plan, const detail::Settings& settings) {
    const nb::object group = plan.attr("up_to");
    std::vector<cp::Variables> generators;
    for (const nb::handle generator : nb::object(group[1])) {
        generators.push_back(Arguments::variables(generator));
    }
    return cp::up_to(search_of(plan, settings), Arguments::variables(nb::object(group[0])), generators);
}

/// Of `cp::up_to`.
class ClassSearch final : public TypedSearch<decltype(classes_of({}, {})), ToValues> {
public:
    ClassSearch(const nb::object& own_plan, bool is_lazy)
        : TypedSearch(own_plan, place_for(own_plan, is_lazy),
                      [&](const detail::Settings& own) { return classes_of(own_plan, own); },
                      {tree_in(own_plan).variables}) {}
};

}  // namespace

void bind_model_search(nb::module_& module) {
    nb::class_<Values>(module, "Values")
        .def(
            "of", [](const Values& self, nb::handle x) { return self.of(Arguments::variable(x)); }, nb::arg().none())
        .def("of_each", &Values::of_each);
    nb::class_<ModelSearch, PreparedSearch>(module, "ModelSearch")
        .def(nb::init<nb::object, bool>())
        .def("solve", &ModelSearch::solve, nb::arg().none(), nb::arg().none(), nb::arg())
        .def("explain", &ModelSearch::explain)
        .def("analyze", &ModelSearch::analyze);
    nb::class_<ClassSearch, PreparedSearch>(module, "ClassSearch").def(nb::init<nb::object, bool>());
}

}  // namespace backtrack::python
