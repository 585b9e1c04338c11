#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/first_by_scatter.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::FewestFirst;
using Tree = Search<FewestFirst>;

cli::Printer<FewestFirst> printer(const Tree& tree, const SharedPuzzle& given) {
    return queens_printer<FewestFirst>(
        given, [tree](const auto& node) { return tree.problem().columns(node.state); },
        [tree](FewestFirst::Move queen) { return to_string(tree.problem().square(queen)); },
        [tree](FewestFirst::Move queen) { return tree.problem().square(queen); });
}

cli::Task solving(const Tree& tree, const SharedPuzzle& puzzle, const cli::Printer<FewestFirst>& print) {
    return cli::task(
        tree, analysis::First{}, print, [=](const auto& ready, const cli::Request& request, const cli::Emit&) {
            return cli::answer(
                request.ordering == "natural" ? ready.first() : first_by_room(ready, *puzzle, request.seed.value_or(0)),
                print, request.format);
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

cli::Task solving_fewest_first(const SharedPuzzle& puzzle) {
    const Tree tree = search(FewestFirst(puzzle));
    return solving(tree, puzzle, printer(tree, puzzle));
}

}  // namespace backtrack::app
