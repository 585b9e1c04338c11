#include "model.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

namespace backtrack::python {

namespace {

cp::Brancher brancher_of(const nb::object& function) {
    return [function](const cp::Domains& domains) -> std::optional<cp::Decision> {
        const nb::object decision = call_with_domains(function, {&domains});
        if (decision.is_none()) {
            return std::nullopt;
        }
        if (!nb::hasattr(decision, "relation")) {
            throw_type_error(name_of(function) + " must return a cp.Decision or None, not " + type_name_of(decision));
        }
        return cp::Decision{Arguments::variable(nb::object(decision.attr("variable"))),
                            nb::cast<cp::Relation>(decision.attr("relation")),
                            Arguments::value(nb::object(decision.attr("value")))};
    };
}

/// Converting an argument may run Python code, which may change this model, so each member converts first.
class Model {
public:
    Model() { model_.set_tree_version(2); }

    IntVar integer(const nb::str& name, nb::handle min, nb::handle max) {
        const cp::Range range{Arguments::value(min), Arguments::value(max)};
        return {model_.integer(text_of(name), range.min, range.max), name};
    }

    IntVar integer_within(const nb::str& name, nb::handle pairs) {
        const std::vector<cp::Range> ranges = Arguments::ranges(pairs);
        return {model_.integer(text_of(name), ranges), name};
    }

    IntVar unbounded_integer(const nb::str& name) { return {model_.integer(text_of(name)), name}; }
    BoolVar boolean(const nb::str& name) { return {model_.boolean(text_of(name)), name}; }
    IntVar define(const nb::str& name, nb::handle expression) {
        const cp::Expression value = given_.expression(expression);
        return {model_.define(text_of(name), value), name};
    }

    void rename(IntVar& variable, const nb::str& name) {
        model_.rename(variable.variable, text_of(name));
        variable.name = name;
    }

    void hide(nb::handle variables) { model_.hide(Arguments::variables(variables)); }
    void minimize(nb::handle objective) { model_.minimize(given_.expression(objective)); }
    void maximize(nb::handle objective) { model_.maximize(given_.expression(objective)); }
    void hint(nb::handle variables, nb::handle values) {
        model_.hint(Arguments::variables(variables), Arguments::values(values));
    }

    void post(const std::optional<std::string>& name, nb::handle constraint, cp::Strength strength) {
        const cp::Constraint made = given_.constraint(constraint);
        name ? model_.post(*name, made, strength) : model_.post(made, strength);
    }

    /// `phases` are the package's, and `variables` all that this model has made.
    Tree tree(nb::handle phases, std::uint64_t seed, bool is_free, const nb::tuple& variables) const {
        std::vector<cp::Phase> made;
        bool has_brancher = false;
        for (const nb::handle phase : phases) {
            if (const nb::object brancher = phase.attr("brancher"); !brancher.is_none()) {
                made.emplace_back(brancher_of(brancher));
                has_brancher = true;
            } else {
                made.emplace_back(Arguments::variables(nb::object(phase.attr("variables"))),
                                  nb::cast<cp::VariableChoice>(phase.attr("variable_choice")),
                                  nb::cast<cp::ValueChoice>(phase.attr("value_choice")));
            }
        }
        auto own = std::make_shared<std::vector<cp::IntVar>>(Arguments::variables(variables));
        std::ranges::sort(*own, {}, &cp::IntVar::index);  // `define` may give an older variable a name
        return {is_free ? model_.free_search(std::move(made), seed) : model_.branch(std::move(made), seed),
                std::move(own), has_brancher || given_.lineage.calls_python};
    }

private:
    cp::Model model_;
    Arguments given_;  ///< it notes whether any constraint calls Python
};

/// `portfolio` is the package's.
Tree with_portfolio(Tree tree, nb::handle portfolio) {
    const auto is_on = [&](const char* part) { return nb::cast<bool>(portfolio.attr(part)); };
    cp::Portfolio made{.nogoods = is_on("nogoods"),
                       .walk = is_on("walk"),
                       .relaxation = is_on("relaxation"),
                       .activity = is_on("activity"),
                       .neighborhoods = is_on("neighborhoods"),
                       .bound_probing = is_on("bound_probing"),
                       .cores = is_on("cores"),
                       .presolve = is_on("presolve"),
                       .local_search = is_on("local_search")};
    if (const nb::object restarts = portfolio.attr("restarts"); !restarts.is_none()) {
        made.restarts = {nb::cast<cp::RestartSchedule::Kind>(restarts.attr("kind")),
                         nb::cast<std::uint64_t>(restarts.attr("scale")), nb::cast<double>(restarts.attr("base"))};
    }
    if (const nb::object kept = portfolio.attr("neighborhood"); !kept.is_none()) {
        made.neighborhood = {Arguments::variables(nb::object(kept.attr("variables"))),
                             nb::cast<double>(kept.attr("kept_share"))};
    }
    tree.tree = tree.tree.with(std::move(made));
    return tree;
}

void bind_choices(nb::module_& module) {
    nb::enum_<cp::Strength>(module, "Strength", "How much a constraint propagates. It never changes the solutions.")
        .value("usual", cp::Strength::usual)
        .value("check", cp::Strength::check)
        .value("values", cp::Strength::values)
        .value("bounds", cp::Strength::bounds)
        .value("domains", cp::Strength::domains);
    nb::enum_<cp::Relation>(module, "Relation", "What a `Decision` says of its variable and its value.")
        .value("equal", cp::Relation::equal)
        .value("not_equal", cp::Relation::not_equal)
        .value("at_most", cp::Relation::at_most)
        .value("at_least", cp::Relation::at_least);
    nb::enum_<cp::RestartSchedule::Kind>(module, "RestartKind", "How the failures between restarts grow.")
        .value("constant", cp::RestartSchedule::Kind::constant)
        .value("linear", cp::RestartSchedule::Kind::linear)
        .value("geometric", cp::RestartSchedule::Kind::geometric)
        .value("luby", cp::RestartSchedule::Kind::luby);
    nb::enum_<cp::VariableChoice>(module, "VariableChoice", "Which open variable is taken next.")
        .value("in_order", cp::in_order)
        .value("smallest_domain", cp::smallest_domain)
        .value("largest_domain", cp::largest_domain)
        .value("smallest_min", cp::smallest_min)
        .value("largest_max", cp::largest_max)
        .value("most_constraints", cp::most_constraints)
        .value("smallest_domain_then_most_constraints", cp::smallest_domain_then_most_constraints)
        .value("largest_regret", cp::largest_regret)
        .value("domain_over_weight", cp::domain_over_weight);
    nb::enum_<cp::ValueChoice>(module, "ValueChoice", "What is tried first for that variable.")
        .value("automatic", cp::automatic)
        .value("min_value", cp::min_value)
        .value("max_value", cp::max_value)
        .value("middle_value", cp::middle_value)
        .value("median_value", cp::median_value)
        .value("random_value", cp::random_value)
        .value("lower_half", cp::lower_half)
        .value("upper_half", cp::upper_half)
        .value("random_half", cp::random_half)
        .value("first_range", cp::first_range)
        .value("not_min_value", cp::not_min_value)
        .value("not_max_value", cp::not_max_value)
        .value("not_median_value", cp::not_median_value)
        .value("not_random_value", cp::not_random_value);
}

}  // namespace

void bind_model(nb::module_& module) {
    bind_choices(module);
    nb::class_<Tree>(module, "Tree")
        .def_ro("calls_python", &Tree::calls_python)
        .def("with_portfolio", with_portfolio)
        .def("is_truncated", [](const Tree& self) { return self.tree.is_truncated(); })
        .def("left_out", [](const Tree& self) { return self.tree.left_out(); });
    const auto any = nb::arg().none();
    nb::class_<Model>(module, "Model")
        .def(nb::init<>())
        .def("integer", &Model::integer, nb::arg(), any, any)
        .def("integer_within", &Model::integer_within)
        .def("unbounded_integer", &Model::unbounded_integer)
        .def("boolean", &Model::boolean)
        .def("define", &Model::define, nb::arg(), any)
        .def("rename", &Model::rename)
        .def("hide", &Model::hide, any)
        .def("minimize", &Model::minimize, any)
        .def("maximize", &Model::maximize, any)
        .def("hint", &Model::hint, any, any)
        .def("post", &Model::post, any, any, nb::arg())
        .def("tree", &Model::tree);
    module.attr("value_limit") = cp::value_limit;
    module.attr("searched_limit") = cp::searched_limit;
}

}  // namespace backtrack::python
