#include <chrono>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/sudoku/puzzle_file.hpp"
#include "backtrack/problems/sudoku/strategies.hpp"
#include "backtrack/problems/sudoku/vector_bands.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "numbering.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using sudoku::Cells;
using sudoku::Method;
using sudoku::Notation;
using sudoku::VectorBands;
using sudoku::WrittenPuzzle;

std::string name_of(int cell, int side) { return "r" + one_based(cell / side) + "c" + one_based(cell % side); }

/// `tried` is a cell and a digit.
analysis::Picture grid_picture(const WrittenPuzzle& written, const sudoku::Digits& digits,
                               std::optional<std::pair<int, int>> tried) {
    const sudoku::Puzzle& puzzle = written.puzzle;
    analysis::Picture picture{.width = puzzle.side(), .box_height = puzzle.rows_of_box(), .box_width = puzzle.box};
    for (const int digit : digits) {
        picture.cells.push_back(digit == 0 ? "" : written.notation.symbol(digit));
    }
    if (tried) {
        picture.tried = tried->first;
        picture.cells[tried->first] = written.notation.symbol(tried->second);
    }
    return picture;
}

/// Text keeps the puzzle's own layout.
template <class Model, class Caption>
cli::Printer<Model> printer(const WrittenPuzzle& written, Caption caption) {
    const Notation notation = written.notation;
    const auto picture = [&written](const SolutionOf<Model>& node, const MoveOf<Model>* move) {
        return grid_picture(
            written, Model::digits(node.state),
            move != nullptr ? std::optional<std::pair<int, int>>({move->cell, move->digit}) : std::nullopt);
    };
    const auto writer = [notation](bool one_line) {
        return [laid_out = Notation{notation.script, notation.from_zero, one_line}](const SolutionOf<Model>& node) {
            return laid_out.write(Model::digits(node.state));
        };
    };
    return {.text = writer(notation.one_line), .json = writer(true), .captions = {caption, writer(false), picture}};
}

using BandsSearch = Search<VectorBands>;

BandsSearch bands_search(const WrittenPuzzle& written) { return search(VectorBands(written.puzzle)); }

cli::Printer<VectorBands> bands_printer(const WrittenPuzzle& written) {
    return printer<VectorBands>(written, [](VectorBands::Move move) {
        return name_of(move.cell, 9) + (move.holds ? "=" : "!=") + std::to_string(move.digit);
    });
}

/// Deduction alone solves most puzzles, in less time than a search takes to start.
cli::Answer solve_by_bands(const WrittenPuzzle& written, const cli::Request& request) {
    const auto start = std::chrono::steady_clock::now();
    const VectorBands bands(written.puzzle);
    if (!bands.is_solution(bands.root()) || !request.may_skip_search()) {
        return cli::answer(request.apply(search(bands)).first(), bands_printer(written), request.format);
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    return {.statistics = {.nodes = 1, .cuts = {}, .nodes_per_depth = {}, .rounds = 1, .seconds = time.count()},
            .solution = bands_printer(written)({{}, bands.root()}, request.format)};
}

template <auto Make>
cli::Runner bands_runner(const WrittenPuzzle& written, const cli::Request& request) {
    return Make(bands_search(written), bands_printer(written)).runner(request);
}

cli::Runner solving_runner(const WrittenPuzzle& written, const cli::Request& request) {
    return {[&](const cli::Emit&) { return solve_by_bands(written, request); },
            [&] { return bands_runner<cli::solving<BandsSearch>>(written, request).subject(); }};
}

/// Most puzzles take less time to solve than `cli::job` takes to make its three tasks, so only a runner makes a search.
template <auto MakeRunner>
cli::Task bands_task(const WrittenPuzzle& written) {
    return {.runner = [&written](const cli::Request& request) { return MakeRunner(written, request); },
            .orderings = {"natural", std::string(cli::random_order)}};
}

cli::Job bands_job(const cli::Instance& instance) {
    const auto& written = instance.data<WrittenPuzzle>();
    if (written.puzzle.side() != 9) {
        throw cli::Unsupported("it is for 9x9 puzzles");
    }
    return {bands_task<solving_runner>(written), bands_task<bands_runner<cli::counting<BandsSearch>>>(written),
            bands_task<bands_runner<cli::listing<BandsSearch>>>(written)};
}

template <Method How>
cli::Job cells_job(const cli::Instance& instance) {
    const auto& written = instance.data<WrittenPuzzle>();
    const auto print =
        printer<Cells>(written, [side = written.puzzle.side(), notation = written.notation](Cells::Move move) {
            return name_of(move.cell, side) + "=" + notation.symbol(move.digit);
        });
    if constexpr (How == Method::deduction) {
        return cli::job(plain(written.puzzle, How), print);
    } else {
        return cli::job(pruned(written.puzzle, How), print);
    }
}

std::string describe(sudoku::Conflict conflict, const WrittenPuzzle& written) {
    const auto place = [side = written.puzzle.side()](int cell) {
        return "row " + one_based(cell / side) + ", column " + one_based(cell % side);
    };
    return "line " + std::to_string(written.line) + ": this puzzle has no solution, because " +
           written.notation.symbol(written.puzzle.givens[conflict.first]) + " is given at both " +
           place(conflict.first) + " and " + place(conflict.second);
}

std::optional<sudoku::Box> box_of(const cli::Instance& parameters) {
    if (!parameters.has("--box")) {
        return std::nullopt;
    }
    const std::string& shape = parameters.text("--box");
    const auto is_side = [](char digit) { return digit >= '2' && digit <= '5'; };
    if (shape.size() != 3 || shape[1] != 'x' || !is_side(shape[0]) || !is_side(shape[2])) {
        throw cli::UsageError("--box must be a height and a width from 2 to 5, as in 2x3");
    }
    return sudoku::Box{shape[0] - '0', shape[2] - '0'};
}

void read_puzzles(cli::Source& source) {
    sudoku::PuzzleReader reader(source.stream(), encoding_of(source.parameters()), box_of(source.parameters()));
    for (bool empty = true;; empty = false) {
        std::optional<WrittenPuzzle> written;
        try {
            written = reader.next();
        } catch (const InputError& error) {
            source.reject(error);
            continue;
        }
        if (!written && empty) {
            throw InputError("there is no puzzle in it");
        }
        if (const auto conflict = written ? find_conflict(written->puzzle) : std::nullopt) {
            source.note(describe(*conflict, *written));
        }
        if (!written || !source.add(std::move(*written))) {
            return;
        }
    }
}

}  // namespace

cli::Command sudoku_command() {
    return {
        .name = "sudoku",
        .summary = "fill a grid from 4x4 to 25x25",
        .parameters = {cli::file("FILE", "puzzles as grids, or one a line; a blank is . 0 X or _"),
                       cli::text("--box", "2x3", "the height and width of a box, if it is higher than wide"),
                       encoding_option()},
        .strategies = {{"bands", "for 9x9: singles and locked candidates on the whole grid at once", bands_job},
                       {"deduction", "singles and locked candidates after each guess", cells_job<Method::deduction>},
                       {"fewest-candidates", "a cell a move: the one with the fewest candidates",
                        cells_job<Method::fewest_candidates>},
                       {"first-empty", "the textbook model: a cell a move, in reading order",
                        cells_job<Method::first_empty>}},
        .read = read_puzzles,
        .sample = WrittenPuzzle(),
        .examples = {"solve sudoku puzzles.txt", "count sudoku puzzles.txt --max-solutions 2"},
        .migrate = migrations::migrate_text};
}

}  // namespace backtrack::app
