#include <charconv>
#include <memory>

#include "backtrack/cli/cli.hpp"
#include "backtrack/cp/globals.hpp"
#include "backtrack/cp/job.hpp"
#include "backtrack/problems/flatzinc/flatzinc_file.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "models/flatzinc.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

/// A pair of a name and a value for each output. An array is one flat list.
cli::Value named_outputs(const flatzinc::FlatModel& flat, const cp::State& solution) {
    cli::Value::List pairs;
    for (const flatzinc::Output& output : flat.outputs) {
        cli::Value::List values;
        for (const cp::Value value : solution.values(output.variables)) {
            if (!output.denominators.empty()) {
                values.emplace_back(flatzinc::as_float(value, output.denominators[values.size()]));
            } else {
                output.is_boolean ? values.emplace_back(value != 0) : values.emplace_back(value);
            }
        }
        cli::Value::List pair{output.name};
        output.index_sets.empty() ? pair.emplace_back(values[0]) : pair.emplace_back(values);
        pairs.emplace_back(pair);
    }
    return pairs;
}

std::uint64_t random_seed_of(const cli::Instance& instance) {
    const std::string text = instance.has("--random-seed") ? instance.text("--random-seed") : "0";
    std::uint64_t seed = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
        error != std::errc() || end != text.data() + text.size()) {
        throw cli::UsageError("--random-seed must be a whole number from 0 to 18446744073709551615");
    }
    return seed;
}

/// Of the strategies that are not superseded.
constexpr int tree_version = 2;

enum class Engine { learning, annotated_walk, free_walk };

cp::Tree tree_for(const cli::Instance& instance, Engine engine, int version) {
    flatzinc::FlatModel flat = *instance.data<ReadModel>().flat;
    flat.model.set_tree_version(version);
    const std::uint64_t seed = random_seed_of(instance);
    const bool is_free = engine == Engine::free_walk || instance.has("--free-search");
    if (is_free && engine == Engine::annotated_walk) {
        throw cli::Unsupported("it has no use for --free-search");
    }
    const cp::Tree tree = is_free ? flat.model.free_search(flat.phases, seed).with(flat.portfolio) : flat.tree(seed);
    return engine == Engine::learning ? tree : tree.with({.nogoods = false});
}

void refuse_walking(const cli::Request& request) {
    if (request.is_shared() || request.depth_limit) {
        throw cli::Unsupported("it takes no shards, ranks or --max-depth");
    }
}

/// The search knows an objective with decimals only as a whole number, which is that times `denominator`.
void show_decimal_objective(cli::Job& job, cp::Value denominator) {
    job.solve = cli::running(job.solve, [whole = job.solve, denominator](const cli::Request& request,
                                                                         const cli::Emit& emit) {
        cli::Answer answer = whole.runner(request).run(emit);
        for (cli::Value cli::Score::* const part : {&cli::Score::cost, &cli::Score::bound}) {
            if (const auto* value = answer.score ? std::get_if<cp::Value>(&((*answer.score).*part).data()) : nullptr) {
                (*answer.score).*part = flatzinc::as_float(*value, denominator);
            }
        }
        return answer;
    });
    job.solve.takes_cost_limits = false;
    job.optimal = {};
}

auto preparing(Engine engine, const FlatJobMaker& make_job, int version = tree_version) {
    return [=](const cli::Instance& instance) {
        const auto& flat = instance.data<ReadModel>().flat;
        const auto& format = instance.data<ReadModel>().format;
        cli::Printer<cp::Tree> print{
            .text = [flat](const cp::Solution& solution) { return flat->show(solution.state); },
            .json = [flat](const cp::Solution& solution) { return named_outputs(*flat, solution.state); }};
        if (format) {
            print.text = [flat, format](const cp::Solution& solution) { return format(flat->show(solution.state)); };
            print.extra = [text = print.text](const cp::Solution& solution) {
                return cli::Fields{{"output", text(solution)}};
            };
        }
        const cp::Tree tree = tree_for(instance, engine, version);
        cli::Job job = make_job(*flat, tree, print);
        if (flat->objective_denominator != 1) {
            show_decimal_objective(job, flat->objective_denominator);
        }
        job.explain = {};
        if (engine == Engine::learning) {
            job.explain = cp::explaining(tree, {[flat](std::size_t earlier) { return flat->origin_of(earlier); }});
            job.count = job.list = {};
            job.solve.vet = refuse_walking;
            job.solve.relies_on = "nogoods";
        }
        job.solve.last_resort = job.count.last_resort = job.list.last_resort = engine == Engine::free_walk;
        return job;
    };
}

/// For the help, which lists its pruners.
ReadModel sample_flat_model() {
    flatzinc::FlatModel flat;
    flat.model.post("NAME", cp::all_different(flat.model.integers("x", 3, 1, 3)));
    return {std::make_shared<const flatzinc::FlatModel>(std::move(flat))};
}

}  // namespace

ReadModel read_flat_model(std::istream& input, std::string_view encoding, cli::Source& source) {
    const bool is_by_kind = source.parameters().text("--pruners-by") == "kind";
    const auto flat = std::make_shared<flatzinc::FlatModel>(flatzinc::read_flatzinc(
        input, encoding, is_by_kind ? flatzinc::Grouping::by_kind : flatzinc::Grouping::by_name));
    flat->model.set_tree_version(tree_version);  // while that copies nothing
    for (const std::string& note : flat->notes) {
        source.note(note);
    }
    return {flat};
}

cli::Command flatzinc_command(const FlatJobMaker& make_job) {
    return {.name = "flatzinc",
            .summary = "a model of variables and constraints, as MiniZinc flattens it",
            .parameters = {cli::file("FILE", "FlatZinc; each NAME of a constraint in it is a pruner"),
                           cli::flag("--free-search",
                                     "the model's own search is only one of the ways, as under MiniZinc's -f"),
                           cli::text("--random-seed", "1", "for the model's own random choices, as MiniZinc's -r"),
                           cli::choice("--pruners-by",
                                       "constraints with the same name in the model are one pruner, or all of a kind",
                                       {"name", "kind"}),
                           encoding_option()},
            .strategies = {{"learning", "solves by learning from conflicts, beside other ways",
                            preparing(Engine::learning, make_job)},
                           {"free-walk", "walks, with restarts that find which variables fail most",
                            preparing(Engine::free_walk, make_job)},
                           {"annotated-walk", "walks the model's own search, or free search if it has none",
                            preparing(Engine::annotated_walk, make_job)},
                           {.name = "free",
                            .summary = "the first version of free-walk",
                            .prepare = preparing(Engine::free_walk, make_job, 1),
                            .is_superseded = true},
                           {.name = "annotated",
                            .summary = "the first version of annotated-walk",
                            .prepare = preparing(Engine::annotated_walk, make_job, 1),
                            .is_superseded = true}},
            .read =
                [](cli::Source& source) {
                    source.add(read_flat_model(source.stream(), encoding_of(source.parameters()), source));
                },
            .sample = sample_flat_model(),
            .examples = {"count flatzinc model.fzn"},
            .migrate = migrations::migrate_flatzinc};
}

cli::Command flatzinc_command() {
    return flatzinc_command([](const flatzinc::FlatModel&, const cp::Tree& tree, const cli::Printer<cp::Tree>& print) {
        return cp::job(tree, print);
    });
}

}  // namespace backtrack::app
