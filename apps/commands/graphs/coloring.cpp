#include <numeric>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/graphs/chromatic_number.hpp"
#include "backtrack/problems/graphs/coloring_by_blocks.hpp"
#include "backtrack/problems/graphs/coloring_sweep.hpp"
#include "backtrack/problems/graphs/structure.hpp"
#include "commands.hpp"
#include "graph_input.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

using graphs::ColoringPlan;

/// A line for each colour that is used, from 1.
std::string color_classes(const NamedGraph& input, const std::vector<int>& colors) {
    std::map<int, std::vector<int>> classes;
    for (int vertex = 0; vertex < input.graph().size(); ++vertex) {
        classes[colors[vertex]].push_back(vertex);
    }
    classes.erase(-1);
    std::string text;
    for (const auto& [color, vertices] : classes) {
        text += (text.empty() ? "" : "\n") + std::to_string(color + 1) + ": " + input.line(vertices);
    }
    return text;
}

cli::Printed print(const NamedGraph& input, const std::vector<int>& colors, cli::Format format) {
    if (format == cli::Format::text) {
        return {color_classes(input, colors), {}};
    }
    std::vector<int> vertices(colors.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    cli::Fields fields = input.labels(vertices);
    fields.insert(fields.begin(), {{"solution", colors}, {"vertices", input.names(vertices)}});
    return {{}, fields};
}

template <AnySearch S>
cli::PrinterFor<S> printer(const S& /*search*/, const NamedGraph& input) {
    const auto classes = [input](const auto& node) { return color_classes(input, node.state.colors); };
    return {.text = classes,
            .json = [](const auto& solution) { return solution.state.colors; },
            .extra =
                [input](const auto& solution) {
                    const cli::Fields fields = print(input, solution.state.colors, cli::Format::json).fields;
                    return cli::Fields(fields.begin() + 1, fields.end());
                },
            .captions = {one_based, classes}};
}

template <class Model>
cli::Job with_colors(const NamedGraph& input, int colors, const Model& model) {
    const auto search = model(colors);
    const auto show = printer(search, input);
    return {cli::solving(search.representatives(), show), cli::counting(search, show), cli::listing(search, show)};
}

/// Analyses look at one decision: the last if there is any, and otherwise the one that the greedy colouring answers.
int colors_to_analyze(const ColoringPlan& plan) {
    return std::max(plan.greedy_colors() - 1, static_cast<int>(plan.clique().size()));
}

std::string one_decision(int colors) {
    return "this is one decision, with " + std::to_string(colors) +
           " colours, of those that the run may make; choose another with --colors";
}

cli::Answer answer_for(const NamedGraph& input, const Outcome<Optimum<std::vector<int>, int>>& outcome,
                       cli::Format format) {
    const auto& best = outcome.so_far();
    return {.status = outcome.status(),
            .statistics = outcome.statistics(),
            .solution = print(input, *best.solution, format),
            .score = cli::Score{"colors", *best.cost, *best.bound}};
}

cli::Job only_solving(const cli::Task& solve) {
    const cli::Task refuse{.refusal = "colourings without --colors"};
    return {solve, refuse, refuse};
}

template <class Model>
cli::Job fewest_colors(const NamedGraph& input, const ColoringPlan& plan, const Model& model) {
    const int colors = colors_to_analyze(plan);
    const auto last = model(colors).representatives();
    const cli::Task decision = cli::solving(last, printer(last, input));
    const bool has_clique_bound = std::ranges::count(decision.pruners, "clique") != 0;
    return only_solving(cli::running(
        decision,
        [=](const cli::Request& request, const cli::Emit&) {
            const int least = has_clique_bound && request.prunes("clique") ? static_cast<int>(plan.clique().size()) : 0;
            const auto outcome = graphs::chromatic_number(plan, least, [&](int k) { return request.apply(model(k)); });
            return answer_for(input, outcome, request.format);
        },
        [=](const cli::Request& request) {
            return analysis::with_caveat(decision.runner(request).subject(), one_decision(colors));
        }));
}

template <class Model>
cli::Job job_for(const cli::Instance& instance, const ColoringPlan& plan, const Model& model) {
    const auto& input = instance.data<NamedGraph>();
    return instance.has("--colors") ? with_colors(input, instance.number("--colors"), model)
                                    : fewest_colors(input, plan, model);
}

cli::Job dsatur_job(const cli::Instance& instance) {
    const ColoringPlan plan(instance.data<NamedGraph>().graph());
    return job_for(instance, plan, [plan](int colors) { return graphs::dsatur(plan, colors); });
}

cli::Job sequential_job(const cli::Instance& instance) {
    const ColoringPlan plan(instance.data<NamedGraph>().graph());
    return job_for(instance, plan, [plan](int colors) { return graphs::sequential_coloring(plan.graph(), colors); });
}

/// The verbs on one tree of `WeightedColoring`, for the whole graph.
cli::Job whole_graph_job(const NamedGraph& input, int colors) {
    return with_colors(input, colors, [&](int k) { return graphs::weighted_coloring(input.graph(), k); });
}

graphs::ColoringOptions options_of(const cli::Request& request) {
    return {.seed = request.seed.value_or(0), .starts_from_clique = request.prunes("clique")};
}

auto configurer(const cli::Request& request) {
    return [&request](const auto& search) { return request.apply(search); };
}

/// One verb of the strategy `blocks`. The tree of the whole graph, which analyses look at, is made only when they ask
/// for it.
cli::Task blocks_task(cli::Task cli::Job::* verb, const NamedGraph& input, std::optional<int> colors, cli::Run run) {
    const auto subject_for = [=](const cli::Request& request) {
        const int k = colors ? *colors : colors_to_analyze(ColoringPlan(input.graph()));
        analysis::Subject subject = (whole_graph_job(input, k).*verb).runner(request).subject();
        if (verb == &cli::Job::list || (verb == &cli::Job::count && graphs::is_biconnected(input.graph()))) {
            return subject;
        }
        const std::string caveat = "this is one tree for the whole graph, where the run searches each block on its own";
        return analysis::with_caveat(std::move(subject), colors ? caveat : caveat + "; " + one_decision(k));
    };
    cli::Task task = cli::running(whole_graph_job(NamedGraph(), 0).*verb, std::move(run), subject_for);
    task.vet = [verb](const cli::Request& request) {
        if (request.depth_limit || request.is_shard) {
            throw cli::Unsupported("it runs several searches, so it has no use for --max-depth or --shard");
        }
        if (request.solution_limit && verb == &cli::Job::count) {
            throw cli::Unsupported("it multiplies counts, so it has no use for --max-solutions");
        }
    };
    return task;
}

cli::Answer list_by_blocks(const NamedGraph& input, int colors, const cli::Request& request, const cli::Emit& emit) {
    // The one tree of a listing may be slow to come to a first colouring, or to see that there is none.
    SharedBudget budget;
    const auto found =
        budget.spend(graphs::find_coloring(input.graph(), colors, options_of(request), configurer(request)));
    if (!found.so_far()) {
        return {found.status(), found.statistics()};
    }
    const auto search = graphs::weighted_coloring(input.graph(), colors, *found.so_far());
    const Outcome<Count> listed =
        budget.spend(cli::list(budget.limit(request.apply(search)), printer(search, input), request.format, emit));
    return cli::answer(budget.outcome(listed.so_far(), listed.status()));
}

cli::Job blocks_job(const cli::Instance& instance) {
    const auto& input = instance.data<NamedGraph>();
    if (!instance.has("--colors")) {
        return only_solving(
            blocks_task(&cli::Job::solve, input, std::nullopt, [input](const cli::Request& request, const cli::Emit&) {
                return answer_for(input, graphs::fewest_colors(input.graph(), options_of(request), configurer(request)),
                                  request.format);
            }));
    }
    const int colors = instance.number("--colors");
    const auto solve = [input, colors](const cli::Request& request, const cli::Emit&) {
        const auto found = graphs::find_coloring(input.graph(), colors, options_of(request), configurer(request));
        cli::Answer answer{found.status(), found.statistics()};
        if (found.so_far()) {
            answer.solution = print(input, *found.so_far(), request.format);
        }
        return answer;
    };
    const auto count = [input, colors](const cli::Request& request, const cli::Emit&) {
        return cli::answer(graphs::count_colorings(input.graph(), colors, options_of(request), configurer(request)));
    };
    const auto list = [input, colors](const cli::Request& request, const cli::Emit& emit) {
        return list_by_blocks(input, colors, request, emit);
    };
    cli::Job job{blocks_task(&cli::Job::solve, input, colors, solve),
                 blocks_task(&cli::Job::count, input, colors, count),
                 blocks_task(&cli::Job::list, input, colors, list)};
    // A state has a byte for each vertex and colour. DSATUR has none outside the K-core.
    constexpr std::int64_t most_bytes = 1 << 28;
    job.count.last_resort = job.list.last_resort = std::int64_t{colors} * input.graph().size() > most_bytes;
    return job;
}

cli::Job coloring_sweep_job(const cli::Instance& instance) {
    using graphs::ColoringSweep;
    const graphs::Graph& graph = instance.data<NamedGraph>().graph();
    if (!instance.has("--colors")) {
        return {.count = {.refusal = "colourings without --colors"}};
    }
    const int colors = instance.number("--colors");
    std::optional<ColoringSweep> sweep = ColoringSweep::of(graph, colors);
    if (!sweep) {
        throw cli::Unsupported("it takes at most " + std::to_string(ColoringSweep::most_vertices) +
                               " vertices, in an order with a border of at most " +
                               std::to_string(ColoringSweep::widest_border));
    }
    // With no colour to spare there may be few colourings, and a graph with a wide border may have small blocks.
    constexpr std::size_t narrow_border = 9;
    const bool suits = colors > ColoringPlan(graph).greedy_colors() &&
                       (sweep->width() <= narrow_border || graphs::is_biconnected(graph));
    cli::Job job{.count = cli::counting(graphs::coloring_sweep(*std::move(sweep)))};
    job.count.last_resort = !suits;
    job.count.relies_on = "memo";
    job.count.samples = false;  // its solutions do not say which colour a vertex has
    return job;
}

}  // namespace

cli::Command coloring_command() {
    return reading_a_graph(
        {.name = "coloring",
         .summary = "the fewest colours for a graph, with no edge between two of a colour",
         .parameters = {cli::number("--colors", "solve, count or list with this many labelled colours", 0, 1'000'000)},
         .strategies = {{"sweep", "counts in a fixed order of vertices, as quickly for any number of colours",
                         coloring_sweep_job, true},
                        {"blocks", "each block on its own, by local search and by weighted branching in turn",
                         blocks_job},
                        {"dsatur", "the vertex with the fewest colours left goes next", dsatur_job},
                        {"sequential", "the textbook model: vertices in the file's order", sequential_job}},
         .examples = {"solve coloring graph.col --time-limit 90s"}});
}

}  // namespace backtrack::app
