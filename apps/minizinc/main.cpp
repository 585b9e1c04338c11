// fzn-backtrack: the command `solve flatzinc` with the flags and the output that MiniZinc's handbook asks of a solver.

#include <csignal>
#include <filesystem>
#include <iostream>

#include "models/flatzinc.hpp"
#include "options.hpp"
#include "report.hpp"

namespace backtrack::minizinc {

namespace {

constexpr int exit_error = 2;
constexpr int exit_broken_pipe = 128 + SIGPIPE;

/// Whether a model has an objective is known only once it is read, so `solve` stands for a listing too.
cli::Job job_for(const Options& options, Report& report, const flatzinc::FlatModel& flat, const cp::Tree& tree,
                 const cli::Printer<cp::Tree>& print) {
    const cli::Job job = cp::job(tree, print);
    if (!flat.objective) {
        report.expect(options.all_solutions ? Report::Shown::all_solutions : Report::Shown::one_solution);
        return {.solve = options.all_solutions ? job.list : job.solve};
    }
    if (!options.all_solutions && !options.intermediate_solutions) {
        report.expect(Report::Shown::best_solution);
        return {.solve = job.solve};
    }
    report.expect(Report::Shown::improvements);
    return {.solve = cli::running(job.solve, [=, &report](const cli::Request& request, const cli::Emit& emit) {
                const auto show = [&](const cp::Solution& solution, cp::Value /*cost*/) {
                    report.count_improvement();
                    emit(print(solution, cli::Format::text));
                };
                return cp::job(tree, print, show).solve.runner(request).run(emit);
            })};
}

int solve(const Options& options) {
    Report report(options.statistics);
    const auto make_job = [&](const auto&... arguments) { return job_for(options, report, arguments...); };
    cli::FrontEnd front_end{Report::solution, [&](const cli::Answer& answer) { return report.summary(answer); }};
    if (!options.merge.empty()) {
        const std::filesystem::directory_iterator folder(options.merge);
        front_end.shards.assign(begin(folder), end(folder));
        if (front_end.shards.empty()) {
            throw std::invalid_argument("--merge: there are no shards in " + options.merge);
        }
    }
    const int status =
        cli::run_program(options.driver_arguments,
                         {"fzn-backtrack", BACKTRACK_VERSION, "", {app::flatzinc_command(make_job)}}, front_end);
    // To MiniZinc, any answer is a success, even a partial one.
    return status == exit_error || status == exit_broken_pipe ? exit_error : 0;
}

}  // namespace

}  // namespace backtrack::minizinc

int main(int argc, char** argv) try {
    const std::optional<backtrack::minizinc::Options> options = backtrack::minizinc::parse_options(argc, argv);
    return options ? backtrack::minizinc::solve(*options) : std::cout.flush() ? 0 : backtrack::minizinc::exit_error;
} catch (const std::exception& error) {
    std::cerr << "fzn-backtrack: " << backtrack::cli::printable(error.what()) << '\n';
    return backtrack::minizinc::exit_error;
}
