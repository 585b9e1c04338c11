#include "backtrack/cp/job.hpp"

#include <algorithm>
#include <array>

#include "cp/portfolio/portfolio.hpp"
#include "cp/relaxation/simplex.hpp"
#include "cp/search/node.hpp"
#include "pruners.hpp"

namespace backtrack::cp {

using analysis::Subject;
using detail::Pruners;
using detail::TreeAccess;

namespace {

using backtrack::detail::Settings;

/// A part of a portfolio, as a pruner of `solve`.
struct NamedPart {
    const char* name;
    bool Portfolio::* is_on;
    bool needs_free_search = true;
    bool needs_objective = false;
};

constexpr std::array<NamedPart, 9> parts{{{"nogoods", &Portfolio::nogoods, false},
                                          {"walk", &Portfolio::walk, false},
                                          {"activity", &Portfolio::activity},
                                          {"neighborhoods", &Portfolio::neighborhoods, true, true},
                                          {"bound-probing", &Portfolio::bound_probing, true, true},
                                          {"relaxation", &Portfolio::relaxation},
                                          {"cores", &Portfolio::cores, true, true},
                                          {"presolve", &Portfolio::presolve},
                                          {"local-search", &Portfolio::local_search}}};

/// Those that `solve` has on this tree.
std::vector<std::string> part_names(const Tree& tree) {
    const detail::Plan& plan = TreeAccess::plan(tree);
    const bool is_free = plan.recipe().is_free || plan.recipe().phases.empty();
    const bool has_objective = plan.model().objective.has_value();
    std::vector<std::string> names;
    for (const auto& [name, is_on, needs_free_search, needs_objective] : parts) {
        const bool applies = is_on == &Portfolio::relaxation
                                 ? detail::has_simplex && (is_free || has_objective)
                                 : (is_free || !needs_free_search) && (has_objective || !needs_objective);
        if (applies && plan.portfolio->nogoods && (*plan.portfolio).*is_on &&
            !plan.model().groups_by_name.contains(name)) {
            names.emplace_back(name);
        }
    }
    return names;
}

/// `more` are further pruners, which cut nothing in the tree.
auto search_of(const Tree& tree, const Pruners& pruners, const std::vector<std::string>& more = {}) {
    const auto has_not_failed_unnamed = [](const State& state) {
        const detail::Node& node = TreeAccess::node(state);
        return !node.has_failed() || node.blamed_pruner() != detail::Attribution::no_pruner;
    };
    const auto cuts = [](std::size_t pruner, const State& state) { return TreeAccess::node(state).is_cut_by(pruner); };
    const auto with_more = [&](std::vector<std::string> names) {
        names.insert(names.end(), more.begin(), more.end());
        return names;
    };
    return search(tree)
        .where(has_not_failed_unnamed)
        .prune_state_if_any(with_more(pruners.names()), cuts)
        .use_pruners(with_more(pruners.group_names()));
}

void add_default_captions(const Tree& tree, analysis::Captions<Tree>& captions) {
    if (!captions.move) {
        captions.move = [tree](const Move& move) { return tree.describe(move); };
    }
    if (!captions.node) {
        captions.node = [tree](const Solution& node) { return tree.describe(node.state); };
    }
}

/// A subject whose tree follows the pruners that an analysis switches on. `make` gives the subject of one tree.
Subject following_pruners(const std::shared_ptr<const Pruners>& pruners, const Tree& tree,
                          const std::function<Subject(const Tree&)>& make) {
    using analysis::detail::erased;
    Subject outer = make(tree);
    std::vector<std::size_t> rules;
    for (const std::string& name : pruners->names()) {
        const auto& labels = erased(outer).labels;
        rules.push_back(std::ranges::find(labels, name, &backtrack::detail::Label::name) - labels.begin());
    }
    struct Made {
        std::mutex mutex;
        std::map<std::vector<bool>, Subject> subjects;  // navigators refer to them
    };
    const auto choose = [=, made = std::make_shared<Made>()](const Settings& settings,
                                                             bool is_for_check) -> const Subject& {
        std::vector<bool> key;
        key.reserve(rules.size() + 1);
        for (const std::size_t rule : rules) {
            key.push_back(settings.is_on(rule));
        }
        key.push_back(is_for_check);
        const std::scoped_lock lock(made->mutex);
        if (!made->subjects.contains(key)) {
            made->subjects.emplace(key,
                                   make(pruners->tree([&](std::size_t at) -> bool { return key[at]; }, is_for_check)));
        }
        return made->subjects.at(key);
    };
    return analysis::detail::chosen_by_settings(std::move(outer), choose);
}

/// The verbs for one choice of pruners.
cli::Job job_of(const Tree& tree, const Pruners& pruners, const cli::Printer<Tree>& print,
                const std::function<void(const Solution&, Value)>& on_improvement) {
    const auto built = search_of(tree, pruners);
    const bool optimizes = TreeAccess::plan(tree).model().objective.has_value();
    const auto run = [=](const auto& ready, const cli::Request& request, const cli::Emit& /*emit*/) {
        Portfolio portfolio = *TreeAccess::plan(tree).portfolio;
        for (const NamedPart& part : parts) {
            portfolio.*part.is_on = portfolio.*part.is_on && request.prunes(part.name);
        }
        const Tree chosen = tree.with(std::move(portfolio));
        const Settings& settings = backtrack::detail::Access::settings(ready);
        const SolveOptions options{.on_improvement = optimizes ? on_improvement : nullptr};
        const bool learns = detail::can_learn(chosen, settings);
        if (!learns) {
            TreeAccess::plan(tree).branching->network(request.gives_up());
        }
        const Solved solved =
            learns ? detail::solve_by_learning(chosen, settings, options) : solve(request.apply(built), options);
        cli::Answer answer = cli::answer(solved, "objective", print, request.format);
        if (!optimizes) {
            answer.score.reset();
        }
        return answer;
    };
    cli::Task solving = cli::task(search_of(tree, pruners, part_names(tree)), analysis::First{}, print, run);
    solving.takes_cost_limits = optimizes;
    solving.optimizes = optimizes;
    return {std::move(solving), cli::counting(built, print), cli::listing(built, print)};
}

/// The tree of the same model, whose objective is `value` and is no longer to be improved.
Tree with_objective_at(const Tree& tree, Value value) {
    detail::Recipe recipe = TreeAccess::plan(tree).recipe();
    detail::ModelData model = *recipe.model;
    detail::Declaration& objective = model.variables[model.objective->variable];
    objective.domain = {{value, value}};
    objective.bounds = detail::Declaration::Bounds::given;
    model.objective.reset();
    recipe.model = std::make_shared<const detail::ModelData>(std::move(model));
    return TreeAccess::make({std::make_shared<const detail::Branching>(std::move(recipe))});
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): the job of the optimal solutions has no objective
cli::Job job(const Tree& tree, cli::Printer<Tree> print,
             const std::function<void(const Solution&, Value)>& on_improvement) {
    const auto model = TreeAccess::plan(tree).recipe().model;
    add_default_captions(tree, print.captions);
    if (!print.text && !print.json) {
        print.text = [tree](const Solution& solution) { return tree.describe(solution.state); };
        print.json = [model](const Solution& solution) {
            cli::Value::List values;
            for (std::int32_t x = 0; x < std::ssize(model->variables); ++x) {
                if (!model->variables[x].is_hidden) {
                    values.emplace_back(cli::Value::List{model->variables[x].name, solution.state[{x}]});
                }
            }
            return cli::Value(std::move(values));
        };
    }
    const auto pruners = std::make_shared<const Pruners>(tree);
    const auto job_for = [=](const Tree& own) { return job_of(own, *pruners, print, on_improvement); };
    const auto tree_for = [pruners](const cli::Request& request) {
        return pruners->tree([&](std::size_t pruner) {
            return request.pruners ? request.prunes(pruners->names()[pruner]) : pruner < pruners->group_names().size();
        });
    };
    cli::Job made = job_for(tree);
    for (cli::Task cli::Job::* const verb : {&cli::Job::solve, &cli::Job::count, &cli::Job::list}) {
        const auto task_for = [=](const Tree& own) { return job_for(own).*verb; };
        const bool is_one_round = verb == &cli::Job::solve && model->objective;
        (made.*verb).runner = [=](const cli::Request& request) {
            const auto on_own_tree = [=, &request](const auto& work) {
                const Tree own = tree_for(request);
                if (verb != &cli::Job::solve) {
                    TreeAccess::plan(own).branching->network(request.gives_up());
                }
                cli::Answer answer = work(task_for(own).runner(request));
                answer.left_out = answer.status == Status::truncated ? own.left_out() : "";
                return answer;
            };
            const auto run = [=](const cli::Emit& emit) {
                return on_own_tree([&](const cli::Runner& runner) { return runner.run(emit); });
            };
            const auto sample = [=](std::size_t count, std::uint64_t seed, const cli::Emit& emit) {
                return on_own_tree([&](const cli::Runner& runner) { return runner.sample(count, seed, emit); });
            };
            const auto subject = [=, &request] {
                const Subject first = following_pruners(pruners, tree, [=, copy = request](const Tree& own) {
                    return task_for(own).runner(copy).subject();
                });
                return is_one_round ? with_caveat(first,
                                                  "this is the search for the first solution; each better one is "
                                                  "searched for under a bound")
                                    : first;
            };
            return cli::Runner{run, subject, sample};
        };
    }
    made.explain = explaining(tree, {});
    if (model->objective) {
        made.optimal = [=](const std::vector<long double>& cost) {
            return job(with_objective_at(tree, static_cast<Value>(cost.front())), print);
        };
    }
    return made;
}

cli::Task explaining(const Tree& tree, ExplainOptions options) {
    const auto runner = [tree, options = std::move(options)](const cli::Request& request) {
        const auto run = [=, &request](const cli::Emit& /*emit*/) {
            const auto ready = request.apply(search(tree));
            const auto found = detail::explain_tree(tree, backtrack::detail::Access::settings(ready), options, false);
            cli::Answer answer = cli::detail::answer_with(found.status(), found.statistics());
            answer.conflict = found.so_far();
            answer.left_out = "some variables have no bounds, and only values up to " + std::to_string(searched_limit) +
                              " in size were searched";
            return answer;
        };
        return cli::Runner{run, [tree] { return subject(tree); }};
    };
    return {.runner = runner, .orderings = {std::string(cli::random_order)}};
}

Subject subject(const Tree& tree) { return job(tree).count.runner({}).subject(); }

}  // namespace backtrack::cp
