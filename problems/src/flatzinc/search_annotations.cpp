#include "search_annotations.hpp"

#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace backtrack::flatzinc {

namespace {

using PassOver = std::function<void(const std::string&)>;

/// The first of `choices` stands in for an unknown name.
template <class Choice>
Choice choice_named(const Term& term, std::initializer_list<std::pair<std::string_view, Choice>> choices,
                    const PassOver& pass_over) {
    if (term.kind != Term::Kind::annotation) {
        term.refuse("the name of a choice");
    }
    for (const auto& [name, choice] : choices) {
        if (term.is_annotation(name)) {
            return choice;
        }
    }
    pass_over(term.parts->name);
    return choices.begin()->second;
}

/// The variables of an array, each with its place. Constants are left out.
void for_each_variable(const Term& array, const auto& visit) {
    for (std::size_t at = 0; at < array.items().size(); ++at) {
        const Term& item = array.items()[at];
        item.is_variable() ? visit(item.variable(), at) : static_cast<void>(item.constant());
    }
}

cp::Phase phase_of(const std::vector<Term>& arguments, const PassOver& pass_over) {
    if (arguments.size() != 3 && arguments.size() != 4) {
        throw std::invalid_argument("a search annotation takes 3 or 4 arguments");
    }
    cp::Variables variables;
    for_each_variable(arguments[0], [&](cp::IntVar x, std::size_t /*at*/) { variables.push_back(x); });
    if (arguments.size() == 4) {
        choice_named<bool>(arguments[3], {{"complete", true}}, pass_over);
    }
    return {std::move(variables),
            choice_named<cp::VariableChoice>(arguments[1],
                                             {{"input_order", cp::in_order},
                                              {"first_fail", cp::smallest_domain},
                                              {"anti_first_fail", cp::largest_domain},
                                              {"smallest", cp::smallest_min},
                                              {"largest", cp::largest_max},
                                              {"occurrence", cp::most_constraints},
                                              {"most_constrained", cp::smallest_domain_then_most_constraints},
                                              {"max_regret", cp::largest_regret},
                                              {"dom_w_deg", cp::domain_over_weight}},
                                             pass_over),
            choice_named<cp::ValueChoice>(arguments[2],
                                          {{"indomain_min", cp::min_value},
                                           {"indomain", cp::min_value},
                                           {"indomain_max", cp::max_value},
                                           {"indomain_middle", cp::middle_value},
                                           {"indomain_median", cp::median_value},
                                           {"indomain_random", cp::random_value},
                                           {"indomain_split", cp::lower_half},
                                           {"indomain_reverse_split", cp::upper_half},
                                           {"indomain_split_random", cp::random_half},
                                           {"indomain_interval", cp::first_range},
                                           {"outdomain_min", cp::not_min_value},
                                           {"outdomain_max", cp::not_max_value},
                                           {"outdomain_median", cp::not_median_value},
                                           {"outdomain_random", cp::not_random_value}},
                                          pass_over)};
}

void add_hints(const Term& variables, const Term& values, cp::Model& model) {
    if (variables.items().size() != values.items().size()) {
        throw std::invalid_argument("a start needs a value for each variable");
    }
    for_each_variable(variables, [&](cp::IntVar x, std::size_t at) { model.hint(x, values.items()[at].constant()); });
}

std::optional<cp::RestartSchedule> restarts_of(const Term& annotation) {
    using Growth = cp::RestartSchedule::Kind;
    const std::vector<Term>& arguments = annotation.parts->items;
    for (const auto& [name, kind] : {std::pair{"restart_constant", Growth::constant},
                                     {"restart_linear", Growth::linear},
                                     {"restart_geometric", Growth::geometric},
                                     {"restart_luby", Growth::luby}}) {
        if (annotation.is_annotation(name) && arguments.size() == (kind == Growth::geometric ? 2U : 1U)) {
            const double base = kind == Growth::geometric ? arguments[0].real() : 1;
            if (arguments.back().constant() < 1 || base < 1) {
                throw std::invalid_argument(std::string(name) + " needs numbers that are at least 1");
            }
            return cp::RestartSchedule{kind, static_cast<std::uint64_t>(arguments.back().constant()), base};
        }
    }
    return std::nullopt;
}

void set_neighborhood(const std::vector<Term>& arguments, FlatModel& flat) {
    const cp::Value percent = arguments[1].constant();
    if (percent < 0 || percent > 100) {
        throw std::invalid_argument("relax_and_reconstruct needs a percentage from 0 to 100");
    }
    cp::Neighborhood& made =
        flat.portfolio.neighborhood.emplace(cp::Neighborhood{{}, static_cast<double>(percent) / 100});
    for_each_variable(arguments[0], [&](cp::IntVar x, std::size_t /*at*/) { made.variables.push_back(x); });
    if (arguments.size() == 3 && !arguments[2].items().empty()) {
        add_hints(arguments[0], arguments[2], flat.model);
    }
}

}  // namespace

void add_search(const Term& annotation, FlatModel& flat, const PassOver& pass_over) {
    if (annotation.kind != Term::Kind::annotation) {
        annotation.refuse("an annotation");
    }
    const std::vector<Term>& arguments = annotation.parts->items;
    if (annotation.is_annotation("int_search") || annotation.is_annotation("bool_search")) {
        flat.phases.push_back(phase_of(arguments, pass_over));
    } else if ((annotation.is_annotation("seq_search") || annotation.is_annotation("warm_start_array")) &&
               arguments.size() == 1) {
        for (const Term& each : arguments[0].items()) {
            add_search(each, flat, pass_over);
        }
    } else if (annotation.is_annotation("warm_start") && arguments.size() == 2) {
        add_hints(arguments[0], arguments[1], flat.model);
    } else if (annotation.is_annotation("relax_and_reconstruct") && (arguments.size() == 2 || arguments.size() == 3) &&
               !flat.portfolio.neighborhood) {
        set_neighborhood(arguments, flat);
    } else if (const auto restarts = flat.portfolio.restarts ? std::nullopt : restarts_of(annotation)) {
        flat.portfolio.restarts = restarts;
    } else if (!annotation.is_annotation("restart_none")) {
        pass_over(annotation.parts->name);
    }
}

}  // namespace backtrack::flatzinc
