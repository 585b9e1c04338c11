#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/exact_cover/classes.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/problems/exact_cover/sweep.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using exact_cover::Covering;
using exact_cover::Matrix;
using exact_cover::Storage;
using exact_cover::Sweep;
using SharedMatrix = std::shared_ptr<const Matrix>;

struct CoverProblem {
    SharedMatrix matrix;
    std::vector<exact_cover::ItemPermutation> generators{};
};

std::vector<int> in_file_order(std::vector<int> options) {
    std::ranges::sort(options);
    return options;
}

std::string line_of(const Matrix& matrix, int option) {
    return cli::printable(cli::to_text(matrix.words(option))) +
           (matrix.has_costs() ? " |" + std::to_string(matrix.cost(option)) : "");
}

/// For a problem whose moves are options.
template <class P>
cli::Printer<P> printer(const SharedMatrix& matrix) {
    const auto lines = [matrix](const SolutionOf<P>& solution) {
        std::string text;
        for (const int option : in_file_order(solution.moves)) {
            text.append(text.empty() ? "" : "\n").append(line_of(*matrix, option));
        }
        return text.empty() && matrix->has_multiplicities() ? "| no option" : text;
    };
    const auto words = [matrix](const SolutionOf<P>& solution) {
        cli::Value::List options;
        for (const int option : in_file_order(solution.moves)) {
            options.emplace_back(matrix->words(option));
        }
        return options;
    };
    return {.text = lines,
            .json = words,
            .extra = [](const auto& solution) { return cli::Fields{{"options", in_file_order(solution.moves)}}; },
            .captions = {[matrix](int option) { return line_of(*matrix, option); }, lines}};
}

/// With costs, `solve` looks for the cheapest cover.
cli::Job job_for(const cli::Instance& instance, Storage storage) {
    const auto& [matrix, generators] = instance.data<CoverProblem>();
    const Covering covering(matrix, storage);
    const auto print = printer<Covering>(matrix);
    if (!generators.empty()) {
        const auto classes = exact_cover::up_to(covering, generators);
        return {.solve = {.refusal = "with --symmetry, which is for count, list and sample"},
                .count = cli::counting(classes, print),
                .list = cli::listing(classes, print)};
    }
    const auto covers = search(covering);
    cli::Job job = cli::job(covers, print);
    if (matrix->has_costs()) {
        const auto cost = [](const Covering::State& state) { return Covering::cost(state); };
        const Covering* const model = &covers.problem();
        const auto excess = [=](const Covering::State&, int option) { return model->excess(option); };
        const auto too_dear = [=](const Covering::State& state, int option, const Bounds& bounds) {
            return !bounds.can_improve(model->cost_bound(state, option));
        };
        const auto bounded = covers.prune_move_if("bound", too_dear).order_by("cheapest", excess);
        job.solve = cli::optimizing(bounded, "cost", analysis::Minimizing{cost}, print);
        job.optimal = cli::optimal_solutions(bounded, analysis::Minimizing{cost}, print);
    }
    return job;
}

cli::Job bitsets_job(const cli::Instance& instance) {
    const Matrix& matrix = *instance.data<CoverProblem>().matrix;
    if (!fits_bitsets(matrix)) {
        throw cli::Unsupported("its table of items by options would be over 64 MiB");
    }
    cli::Job job = job_for(instance, Storage::bitsets);
    job.solve.last_resort = job.count.last_resort = job.list.last_resort = !suits_bitsets(matrix);
    return job;
}

cli::Job sparse_sets_job(const cli::Instance& instance) { return job_for(instance, Storage::sparse_sets); }

cli::Job sweep_job(const cli::Instance& instance) {
    const auto& [matrix, generators] = instance.data<CoverProblem>();
    if (matrix->has_multiplicities() || !generators.empty()) {
        throw cli::Unsupported("it takes no multiplicities and no --symmetry");
    }
    std::optional<Sweep> sweep = Sweep::of(*matrix);
    if (!sweep) {
        throw cli::Unsupported("it finds no order of the items with a boundary of at most " +
                               std::to_string(Sweep::width_limit) + " bits");
    }
    const bool suits = suits_sweep(*sweep, Covering(matrix));
    cli::Job job;
    job.count = cli::counting(search(std::move(*sweep)).memoize("subproblems", Sweep::key), printer<Sweep>(matrix));
    job.count.last_resort = !suits;
    job.count.relies_on = "subproblems";
    return job;
}

InputFormats<exact_cover::MatrixFormat> matrix_formats() {
    using enum exact_cover::MatrixFormat;
    return {{{"auto", automatic}, {"dlx", dlx}, {"matrix", bits}}};
}

void read_problem(cli::Source& source) {
    exact_cover::MatrixFile file = exact_cover::read_matrix(source.stream(), matrix_formats().of(source.parameters()),
                                                            encoding_of(source.parameters()));
    for (const std::string& note : file.notes) {
        source.note(note);
    }
    CoverProblem problem{std::make_shared<const Matrix>(std::move(file.matrix))};
    try {
        for (const std::string& cycles : source.parameters().texts("--symmetry")) {
            problem.generators.push_back(exact_cover::read_cycles(*problem.matrix, cycles));
        }
        if (!problem.generators.empty()) {
            const exact_cover::Symmetries tested(*problem.matrix, problem.generators);
        }
    } catch (const std::invalid_argument& fault) {
        throw cli::UsageError(std::string("--symmetry: ") + fault.what());
    }
    source.add(std::move(problem));
}

/// For the help, which lists the pruner and the ordering that costs bring.
CoverProblem sample_with_cost() {
    Matrix matrix;
    matrix.add_primary("a");
    matrix.set_cost(matrix.add_option({"a"}), 1);
    return {std::make_shared<const Matrix>(std::move(matrix))};
}

}  // namespace

cli::Command exact_cover_command() {
    return {
        .name = "exact-cover",
        .summary = "sets of options that hold each item once, or as often as it asks",
        .parameters = {cli::file("FILE",
                                 "a line of items, then an option a line, as for Knuth's DLX; or rows of 0 and 1"),
                       cli::texts("--symmetry", "CYCLES",
                                  "one solution of each class under this permutation of items, such as 'a b c | d e'"),
                       matrix_formats().option(), encoding_option()},
        .strategies = {{"sweep", "counts in a fixed order of items, and remembers subproblems", sweep_job, true},
                       {"bitsets", "a bit for each item and option; for small or dense problems", bitsets_job},
                       {"sparse-sets", "a list of options for each item; for large, sparse ones", sparse_sets_job}},
        .read = read_problem,
        .sample = sample_with_cost(),
        .examples = {"count exact-cover pentominoes.dlx"},
        .migrate = migrations::migrate_exact_cover};
}

}  // namespace backtrack::app
