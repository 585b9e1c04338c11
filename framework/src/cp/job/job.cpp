#include "backtrack/cp/job.hpp"

#include <algorithm>

#include "cp/search/node.hpp"
#include "pruners.hpp"

namespace backtrack::cp {

using analysis::Subject;
using detail::Pruners;
using detail::TreeAccess;

namespace {

using backtrack::detail::Settings;

auto search_of(const Tree& tree, const Pruners& pruners) {
    const auto has_not_failed_unnamed = [](const State& state) {
        const detail::Node& node = TreeAccess::node(state);
        return !node.has_failed() || node.blamed_pruner() != detail::Attribution::no_pruner;
    };
    const auto cuts = [](std::size_t pruner, const State& state) { return TreeAccess::node(state).is_cut_by(pruner); };
    return search(tree)
        .where(has_not_failed_unnamed)
        .prune_state_if_any(pruners.names(), cuts)
        .use_pruners(pruners.group_names());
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
    cli::Task solving = cli::task(built, analysis::First{}, print,
                                  [=](const auto& ready, const cli::Request& request, const cli::Emit& /*emit*/) {
                                      const Solved solved =
                                          solve(ready, {.on_improvement = optimizes ? on_improvement : nullptr});
                                      cli::Answer answer = cli::answer(solved, "objective", print, request.format);
                                      if (!optimizes) {
                                          answer.score.reset();
                                      }
                                      return answer;
                                  });
    solving.takes_cost_limits = optimizes;
    solving.optimizes = optimizes;
    return {std::move(solving), cli::counting(built, print), cli::listing(built, print)};
}

}  // namespace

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
            const auto run = [=, &request](const cli::Emit& emit) {
                const Tree own = tree_for(request);
                TreeAccess::plan(own).branching->network(request.gives_up());
                cli::Answer answer = task_for(own).runner(request).run(emit);
                answer.left_out = answer.status == Status::truncated ? own.left_out() : "";
                return answer;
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
            return cli::Runner{run, subject};
        };
    }
    return made;
}

Subject subject(const Tree& tree) { return job(tree).count.runner({}).subject(); }

}  // namespace backtrack::cp
