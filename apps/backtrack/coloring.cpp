#include <numeric>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/graphs/chromatic_number.hpp"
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
    return {{}, {{"solution", colors}, {"vertices", input.names(vertices)}}};
}

template <AnySearch S>
cli::PrinterFor<S> printer(const S& /*search*/, const NamedGraph& input) {
    const auto classes = [input](const auto& node) { return color_classes(input, node.state.colors); };
    return {.text = classes,
            .json = [](const auto& solution) { return solution.state.colors; },
            .extra =
                [input](const auto& solution) {
                    return cli::Fields{print(input, solution.state.colors, cli::Format::json).fields.back()};
                },
            .captions = {one_based, classes}};
}

template <class Model>
cli::Job with_colors(const NamedGraph& input, int colors, const Model& model) {
    const auto search = model(colors);
    const auto show = printer(search, input);
    return {cli::solving(search.representatives(), show), cli::counting_any_size(search, show),
            cli::listing(search, show)};
}

template <class Model>
cli::Job fewest_colors(const NamedGraph& input, const ColoringPlan& plan, const Model& model) {
    // Analyses look at one decision: the last if there is any, and otherwise the one that the greedy colouring answers.
    const int colors = std::max(plan.greedy_colors() - 1, static_cast<int>(plan.clique().size()));
    const auto last = model(colors).representatives();
    cli::Task solve = cli::solving(last, printer(last, input));
    solve.subject = [subject_for = solve.subject, colors](const cli::Request& request) {
        return analysis::with_caveat(subject_for(request),
                                     "this is one decision, with " + std::to_string(colors) +
                                         " colours, of those that the run may make; choose another with --colors");
    };
    const bool has_clique_bound = std::ranges::count(solve.pruners, "clique") != 0;
    solve.run = [=](const cli::Request& request, const cli::Emit&) {
        const int least = has_clique_bound && request.prunes("clique") ? static_cast<int>(plan.clique().size()) : 0;
        const auto outcome = graphs::chromatic_number(plan, least, [&](int k) { return request.apply(model(k)); });
        const auto& best = outcome.so_far();
        return cli::Answer{.status = outcome.status(),
                           .statistics = outcome.statistics(),
                           .solution = print(input, *best.solution, request.format),
                           .score = cli::Score{"colors", *best.cost, *best.bound}};
    };
    const cli::Task refuse{.refusal = "colourings without --colors"};
    return {solve, refuse, refuse};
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

}  // namespace

cli::Command coloring_command() {
    return reading_a_graph(
        {.name = "coloring",
         .summary = "the fewest colours for a graph, with no edge between two of a colour",
         .parameters = {cli::number("--colors", "solve, count or list with this many labelled colours", 0, 1'000'000)},
         .strategies = {{"dsatur", "the vertex with the fewest colours left goes next", dsatur_job},
                        {"sequential", "the textbook model: vertices in the file's order", sequential_job}},
         .examples = {"solve coloring graph.col --time-limit 90s"}});
}

}  // namespace backtrack::app
