#include "backtrack/cli/errors.hpp"
#include "backtrack/cp/globals.hpp"
#include "backtrack/cp/job.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

/// The columns that a row's queen may take.
std::vector<cp::Range> columns_for(const queens::Puzzle& puzzle, int row) {
    std::vector<cp::Range> columns;
    for (int column = 0; column < puzzle.size(); ++column) {
        if (puzzle.columns()[row] == column || puzzle.is_open({row, column})) {
            columns.push_back({column, column});
        }
    }
    return columns;
}

}  // namespace

cli::Job constraints_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, 1000);
    if (instance.has("--unique")) {
        throw cli::Unsupported("it takes no --unique");
    }
    const int n = puzzle->size();
    cp::Model model;
    std::vector<cp::IntVar> q;
    cp::Expressions rising;
    cp::Expressions falling;
    const auto wrapped = [&](const cp::Expression& line) { return puzzle->is_torus() ? line % n : line; };
    for (int row = 0; row < n; ++row) {
        q.push_back(model.integer("q[" + std::to_string(row) + "]", columns_for(*puzzle, row)));
        rising.push_back(wrapped(q.back() + row));
        falling.push_back(wrapped(q.back() + (n - 1 - row)));
    }
    model.post("columns", cp::all_different(q));
    model.post("rising", cp::all_different(rising));
    model.post("falling", cp::all_different(falling));
    const auto columns = [q](const cp::Solution& node) {
        const cp::Domains& domains = node.state.domains();
        std::vector<int> found;
        found.reserve(q.size());
        for (const cp::IntVar queen : q) {
            found.push_back(domains.is_fixed(queen) ? static_cast<int>(domains[queen]) : queens::Puzzle::none);
        }
        return found;
    };
    const auto square = [](const cp::Move& move) -> std::optional<queens::Square> {
        const bool places = move.kind == cp::Move::Kind::first && move.decision.relation == cp::Relation::equal;
        return places
                   ? std::optional(queens::Square{move.decision.variable.index, static_cast<int>(move.decision.value)})
                   : std::nullopt;
    };
    cli::Job job = cp::job(model.branch(q, cp::smallest_domain), queens_printer<cp::Tree>(puzzle, columns, {}, square));
    job.solve.last_resort = job.count.last_resort = job.list.last_resort = true;
    return job;
}

}  // namespace backtrack::app
