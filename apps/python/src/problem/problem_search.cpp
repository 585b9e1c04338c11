// The goals and the analyses of a Python problem.

#include <nanobind/stl/optional.h>

#include <algorithm>

#include "backtrack/decisions.hpp"
#include "driver.hpp"
#include "prepared_search.hpp"
#include "rules.hpp"

namespace backtrack::python {

namespace {

using analysis::Method;
using UserSolution = SolutionOf<AnyProblem>;

/// Makes the package's `Solution`.
struct ToSolution {
    nb::object type = nb::module_::import_("backtrack._outcome").attr("Solution");

    nb::object operator()(const UserSolution& solution) const {
        nb::list moves;
        for (const Move& move : solution.moves) {
            moves.append(move.object);
        }
        return call(type, moves, solution.state.object);
    }
};

template <class C>
nb::tuple optimum_of(const Outcome<Optimum<UserSolution, C>>& outcome) {
    const auto& [solution, cost, bound] = outcome.so_far();
    return outcome_of(nb::make_tuple(solution ? ToSolution{}(*solution) : nb::none(), cost, bound), outcome);
}

/// `C` is double, or else TupleCost.
template <Cost C>
struct UserCost {
    nb::handle function;
    std::size_t parts;

    C operator()(const State& state) const { return convert(call(function, state.object)); }

    C convert(nb::handle cost) const {
        const detail::CostValue value = cost_of(cost);
        if (value.size != parts) {
            throw_type_error("a cost is " + text_of(cost) + ", and parts is " + std::to_string(parts) +
                             "; for a tuple, give its length, as in minimize(cost, parts=2)");
        }
        return value.as<C>();
    }

    nb::object to_python(const std::optional<C>& cost) const {
        if constexpr (std::same_as<C, double>) {
            return nb::cast(cost);
        } else {
            return cost ? nb::make_tuple((*cost)[0], (*cost)[1], (*cost)[2], (*cost)[3]) : nb::object(nb::none());
        }
    }
};

Method method_of(nb::handle method) {
    const std::string name = text_of(nb::object(method.attr("name")));
    for (const Method each : {Method::depth_first, Method::discrepancies, Method::restarts, Method::a_star,
                              Method::beam, Method::breadth_first, Method::layers}) {
        if (to_string(each) == name) {
            return each;
        }
    }
    throw std::invalid_argument("unknown method '" + name + "'");
}

Restarts restarts_of(nb::handle method) {
    return {nb::cast<std::uint64_t>(method.attr("seed")), nb::cast<std::uint64_t>(method.attr("first_budget")),
            nb::cast<double>(method.attr("growth"))};
}

analysis::Captions<AnyProblem> captions_of(nb::handle captions) {
    const nb::object picture = captions.attr("picture");
    analysis::Captions<AnyProblem> made{
        [word = nb::object(captions.attr("move"))](const Move& move) { return text_of(call(word, move.object)); },
        [word = nb::object(captions.attr("node")), to_solution = ToSolution{}](const UserSolution& node) {
            return text_of(call(word, to_solution(node)));
        }};
    if (!picture.is_none()) {
        made.picture = [picture, to_solution = ToSolution{}](const UserSolution& node, const Move* tried) {
            const nb::object given = call(picture, to_solution(node), tried != nullptr ? tried->object : nb::none());
            analysis::Picture board{nb::cast<int>(given.attr("width"))};
            for (const nb::handle cell : nb::object(given.attr("cells"))) {
                board.cells.push_back(text_of(cell));
            }
            board.style = nb::cast<bool>(given.attr("checkered")) ? analysis::Picture::Style::checkered : board.style;
            board.tried = nb::cast<std::optional<int>>(given.attr("tried"));
            for (const nb::handle cell : nb::object(given.attr("conflicts"))) {
                board.conflicts.push_back(nb::cast<int>(cell));
            }
            return board;
        };
    }
    return made;
}

/// The type of a search tells the analyses what it has, and ours has everything. This corrects that.
cli::Task with_true_traits(cli::Task task, const Rules& rules, bool has_equality) {
    std::erase_if(task.methods, [&](Method method) {
        const bool is_frontier = method == Method::a_star || method == Method::beam || method == Method::breadth_first;
        const bool is_shortest = !task.takes_cost_limits;
        return !task.optimizes ? !rules.memo_key
                               : is_frontier && !(is_shortest ? rules.transposition_key : rules.bound);
    });
    task.runner = [=, inner = task.runner, methods = task.methods, &rules](const cli::Request& request) {
        cli::Runner runner = inner(request);
        runner.subject = [=, make = runner.subject, &rules] {
            analysis::Subject subject = make();
            analysis::detail::Erased& traits = analysis::detail::erased(subject);
            traits.in_place = rules.changes_its_state;
            traits.has_equality = has_equality;
            traits.has_generators = rules.form.is_valid();
            traits.methods = methods;
            return subject;
        };
        return runner;
    };
    return task;
}

UserSearch observed(const UserSearch& search, const nb::object& observer) {
    if (observer.is_none()) {
        return search;
    }
    return search.observe([observer](const EventOf<AnyProblem>& event) {
        call(observer, nb::make_tuple(static_cast<int>(event.kind), event.depth,
                                      event.move != nullptr ? event.move->object : nb::none(),
                                      event.state != nullptr ? State(*event.state).object : nb::none(),
                                      text_object(event.pruner)));
    });
}

class ProblemSearch final : public TypedSearch<UserSearch, ToSolution> {
public:
    explicit ProblemSearch(const nb::object& own_plan)
        : TypedSearch(
              own_plan, Call::Place::here,
              [&](const detail::Settings& own) { return observed(assemble(own_plan, own), own_plan.attr("observer")); },
              {}) {}

    nb::tuple count_by(nb::handle method) {
        const auto outcome = ask(true, [by_layers = method_of(method) == Method::layers](const UserSearch& own) {
            return by_layers ? own.count<BigCount>(ByLayers{}) : own.count<BigCount>(DepthFirst{});
        });
        return outcome_of(text_object(to_string(outcome.so_far())), outcome);
    }

    nb::tuple first_by_restarts(nb::handle method) {
        return found(ask(false, [&](const UserSearch& own) { return own.first_by_restarts(restarts_of(method)); }));
    }

    nb::tuple first_by_discrepancies() {
        return found(ask(false, [](const UserSearch& own) { return own.first_by_discrepancies(); }));
    }

    nb::tuple shortest(nb::handle method) {
        const analysis::Shortest question{method_of(method)};
        return optimum_of(ask(false, [&](const UserSearch& own) { return question.ask(own); }));
    }

    /// `question` is the package's `Minimizing` or `Maximizing`, whose bound is a rule already.
    nb::tuple optimize(nb::handle question, nb::handle better_than, nb::handle on_improvement, double gap) {
        return with_cost(question, [&]<class C>(const UserCost<C>& cost, bool maximizes) {
            OptimizeOptions<UserSolution, C> options{.gap = gap};
            if (!better_than.is_none()) {
                options.better_than = cost.convert(better_than);
            }
            if (!on_improvement.is_none()) {
                options.on_improvement = [&](const UserSolution& solution, const C& /*cost*/) {
                    python::call(on_improvement, to_python(UserSolution(solution)));
                };
            }
            const nb::object method = question.attr("method");
            const auto outcome = ask(false, [&](const UserSearch& own) {
                const auto by = [&](auto how) {
                    return maximizes ? own.maximize(cost, how, options) : own.minimize(cost, how, options);
                };
                switch (const Method chosen = method_of(method)) {
                    case Method::depth_first:
                        return by(DepthFirst{});
                    case Method::discrepancies:
                        return by(Discrepancies{});
                    case Method::restarts:
                        return by(restarts_of(method));
                    case Method::a_star:
                        return by(AStar{});
                    case Method::beam:
                        return by(Beam{nb::cast<std::uint64_t>(method.attr("first_width"))});
                    default:
                        analysis::detail::refuse_method(chosen);
                }
            });
            const auto& best = outcome.so_far();
            return outcome_of(
                nb::make_tuple(to_python(best.solution), cost.to_python(best.cost), cost.to_python(best.bound)),
                outcome);
        });
    }

    void analyze(nb::handle request, nb::handle question, nb::handle captions, bool has_equality) {
        const cli::Printer<AnyProblem> print{.text = [](const UserSolution& /*solution*/) { return ""; },
                                             .captions = captions_of(captions)};
        const std::string kind = text_of(nb::object(question.attr("kind")));
        const auto best_by = [&]<class C>(const UserCost<C>& cost, bool maximizes) {
            const Method method = method_of(nb::object(question.attr("method")));
            const Bound bound{&rules_of(search())};
            return maximizes ? cli::optimizing(search(), "cost", analysis::Maximizing{cost, bound, method}, print)
                             : cli::optimizing(search(), "cost", analysis::Minimizing{cost, bound, method}, print);
        };
        cli::Job job;
        (kind == "count" ? job.count : job.solve) = with_true_traits(
            kind == "count"   ? cli::counting(search(), print)
            : kind == "first" ? cli::solving(search(), print)
            : kind == "shortest"
                ? cli::optimizing(search(), "length",
                                  analysis::Shortest{method_of(nb::object(question.attr("method")))}, print)
                : with_cost(question, best_by),
            rules_of(search()), has_equality);
        python::analyze(*call(), request, [&] { return job; });
    }

private:
    template <class Use>
    std::invoke_result_t<Use, UserCost<double>, bool> with_cost(nb::handle question, const Use& use) const {
        const nb::object cost = question.attr("cost");
        const auto parts = nb::cast<std::size_t>(question.attr("parts"));
        const bool maximizes = text_of(nb::object(question.attr("kind"))) == "maximize";
        rules_of(search()).bounds_view->cost_parts = parts;
        return parts == 1 ? use(UserCost<double>{cost, parts}, maximizes)
                          : use(UserCost<TupleCost>{cost, parts}, maximizes);
    }
};

/// `decision(k)` gives a `ProblemSearch`.
nb::tuple by_decisions(std::int64_t best, std::int64_t worst, nb::handle decision, bool depth_limit_answers_no) {
    const auto whole = std::make_shared<Call>(Call::Place::here, Py_None);
    nb::object round;
    const auto rethrow_from_round = [&] {
        if (round) {
            nb::cast<ProblemSearch&>(round).call()->rethrow();
        }
    };
    const auto search_for = [&](std::int64_t limit) {
        rethrow_from_round();
        round = call(decision, nb::int_(limit));
        const UserSearch own = nb::cast<ProblemSearch&>(round).with_progress(false);
        return own.stop_when([=, stop = detail::Access::settings(own).stop] { return whole->is_stopped() || stop(); });
    };
    const auto outcome = whole->run([&] {
        return optimize_by_decisions(best, worst, search_for,
                                     depth_limit_answers_no ? DepthLimit::answers_no : DepthLimit::leaves_open);
    });
    rethrow_from_round();
    return optimum_of(outcome);
}

}  // namespace

void bind_problem_search(nb::module_& module) {
    nb::class_<BoundsView> bounds(module, "Bounds",
                                  "The two questions that a pruner may ask about the search around it.");
    for (const char* const use : {"__eq__", "__ne__", "__hash__", "__bool__"}) {
        bounds.def(use, [](const BoundsView& /*self*/, const nb::args& /*others*/) {
            throw_type_error(
                "a pruner's last parameter is the bounds, and is used here as a value. To be given the state and the "
                "move, use prune_move_if");
        });
    }
    bounds
        .def("can_improve", &BoundsView::can_improve, nb::arg("bound").none(),
             "Whether a solution that costs `bound` would be kept. It is true under a goal with no cost.")
        .def("can_finish_in", &BoundsView::can_finish_in, nb::arg("moves").none(),
             "Whether the depth limit allows so many more moves from the state that the pruner was given.");
    nb::class_<ProblemSearch, PreparedSearch>(module, "ProblemSearch")
        .def(nb::init<nb::object>())
        .def("count_by", &ProblemSearch::count_by)
        .def("first_by_restarts", &ProblemSearch::first_by_restarts)
        .def("first_by_discrepancies", &ProblemSearch::first_by_discrepancies)
        .def("shortest", &ProblemSearch::shortest)
        .def("optimize", &ProblemSearch::optimize, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg())
        .def("analyze", &ProblemSearch::analyze);
    module.def("optimize_by_decisions", by_decisions);
}

}  // namespace backtrack::python
