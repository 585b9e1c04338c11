#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::FewestFirst;
using Tree = Search<FewestFirst>;

cli::Printer<FewestFirst> printer(const Tree& tree, const SharedPuzzle& given) {
    return queens_printer<FewestFirst>(
        given, [tree](const auto& node) { return tree.problem().columns(node.state); },
        [tree](FewestFirst::Move queen) { return to_string(tree.problem().square(queen)); });
}

/// Where solutions abound, restarts avoid the rare branch that has none. Elsewhere they would only repeat a proof.
cli::Task solving(const Tree& tree, const SharedPuzzle& begun, const cli::Printer<FewestFirst>& print) {
    return cli::task(
        tree, analysis::First{}, print, [=](const auto& ready, const cli::Request& request, const cli::Emit&) {
            const Restarts restarts{.seed = request.seed.value_or(0),
                                    .first_budget = 2 * static_cast<std::uint64_t>(begun->empty_rows()) + 100,
                                    .growth = 1.25};
            const bool once = request.ordering == "natural" || begun->room() < ample_room;
            return cli::answer(once ? ready.first() : ready.first_by_restarts(restarts), print, request.format);
        });
}

}  // namespace

cli::Job fewest_first_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    if (puzzle->empty_rows() > FewestFirst::max_empty_rows) {
        throw cli::Unsupported("it takes up to " + std::to_string(FewestFirst::max_empty_rows) + " empty rows");
    }
    const Tree tree = search(FewestFirst(puzzle, symmetries_of(instance, *puzzle)));
    const auto print = printer(tree, puzzle);
    return {solving(tree, puzzle, print), cli::counting(tree, print), cli::listing(tree, print)};
}

cli::Task finishing(const SharedPuzzle& begun, const SharedPuzzle& given) {
    const Tree tree = search(FewestFirst(begun));
    return solving(tree, begun, printer(tree, given));
}

cli::Task counting_fixed(const SharedPuzzle& puzzle, queens::Symmetry symmetry) {
    return cli::counting(search(FewestFirst::fixed_by(puzzle, symmetry)));
}

}  // namespace backtrack::app
