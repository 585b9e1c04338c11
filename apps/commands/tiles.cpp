#include <algorithm>
#include <memory>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/tiles/board_file.hpp"
#include "backtrack/problems/tiles/growing_patterns.hpp"
#include "backtrack/problems/tiles/sliding.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "numbering.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using tiles::Board;
using tiles::Conflicts;
using tiles::Goal;
using tiles::PatternCache;
using tiles::PatternTables;

Goal goal_of(const cli::Instance& instance) {
    return instance.text("--goal") == "blank-first" ? Goal::blank_first : Goal::blank_last;
}

/// The blank's moves as U, L, R and D.
std::string directions(const Board& board, const std::vector<int>& moves) {
    std::string text;
    auto blank = std::ranges::find(board.tiles, 0) - board.tiles.begin();
    for (const int cell : moves) {
        text += cell == blank - 1 ? 'L' : cell == blank + 1 ? 'R' : cell < blank ? 'U' : 'D';
        blank = cell;
    }
    return text;
}

/// Korf's measure: every child, cut or not, and the root once.
std::uint64_t generated(const Statistics& statistics) {
    std::uint64_t total = statistics.nodes - std::min(statistics.nodes, statistics.rounds) + 1;
    for (const PrunerCuts& each : statistics.cuts) {
        total += each.cuts;
    }
    return total;
}

template <tiles::Grid G>
std::string draw(const Board& board, const G& grid) {
    std::string text;
    for (int cell = 0; cell < board.cells(); ++cell) {
        const std::string tile = grid.at(cell) == 0 ? "." : std::to_string(grid.at(cell));
        text.append(cell == 0 ? "" : cell % board.width == 0 ? "\n" : " ").append(2 - tile.size(), ' ').append(tile);
    }
    return text;
}

template <tiles::Grid G>
analysis::Picture tiles_picture(const Board& board, const G& grid, const int* tried) {
    analysis::Picture picture{.width = board.width,
                              .style = analysis::Picture::Style::tiles,
                              .tried = tried != nullptr ? std::optional(*tried) : std::nullopt};
    for (int cell = 0; cell < board.cells(); ++cell) {
        picture.cells.push_back(grid.at(cell) == 0 ? "" : std::to_string(grid.at(cell)));
    }
    return picture;
}

template <Problem P>
cli::Printer<P> slides_printer(const Board& board) {
    return {
        .json = [board](const auto& solution) { return tiles::slid_tiles(board, solution.moves); },
        .extra =
            [board](const auto& solution) { return cli::Fields{{"blank_moves", directions(board, solution.moves)}}; },
        .captions = {[width = board.width](int cell) {
                         return one_based(cell / width) + "," + one_based(cell % width);
                     },
                     [board](const auto& node) { return draw(board, node.state.grid); },
                     [board](const auto& node, const int* tried) {
                         return tiles_picture(board, node.state.grid, tried);
                     }}};
}

void add_generated(cli::Answer& answer) {
    answer.extra.emplace_back("generated", std::to_string(generated(answer.statistics)));
}

template <tiles::Grid G>
cli::Task shortest(const Board& board, Goal goal, Conflicts conflicts) {
    const auto search = tiles::sliding<G>(board, goal, conflicts);
    cli::Task task =
        cli::optimizing(conflicts == Conflicts::counted ? search : search.use_pruners({"manhattan"}), "length",
                        analysis::Shortest{}, slides_printer<tiles::Sliding<G>>(board), add_generated);
    if (conflicts == Conflicts::ignored) {
        std::erase(task.pruners, "linear-conflict");
    }
    return task;
}

cli::Task task_for(const cli::Instance& instance, Conflicts conflicts) {
    const auto& board = instance.data<Board>();
    return board.cells() <= tiles::SmallGrid::capacity
               ? shortest<tiles::SmallGrid>(board, goal_of(instance), conflicts)
               : shortest<tiles::LargeGrid>(board, goal_of(instance), conflicts);
}

/// For `Job::optimal`.
auto all_shortest(const cli::Instance& instance, Conflicts conflicts) {
    const auto& board = instance.data<Board>();
    const auto search = tiles::sliding<tiles::LargeGrid>(board, goal_of(instance), conflicts);
    const auto job_at =
        cli::optimal_solutions(conflicts == Conflicts::counted ? search : search.use_pruners({"manhattan"}),
                               analysis::Shortest{}, slides_printer<tiles::Sliding<tiles::LargeGrid>>(board));
    return [=](const std::vector<long double>& length) {
        cli::Job job = job_at(length);
        if (conflicts == Conflicts::ignored) {
            std::erase(job.count.pruners, "linear-conflict");
            std::erase(job.list.pruners, "linear-conflict");
        }
        return job;
    };
}

cli::Job manhattan_job(const cli::Instance& instance) {
    return {.solve = task_for(instance, Conflicts::ignored), .optimal = all_shortest(instance, Conflicts::ignored)};
}

cli::Job conflicts_job(const cli::Instance& instance) {
    return {.solve = cli::depending_on("linear-conflict", task_for(instance, Conflicts::counted),
                                       task_for(instance, Conflicts::ignored)),
            .optimal = all_shortest(instance, Conflicts::counted)};
}

cli::Job patterns_job(const cli::Instance& instance, const std::shared_ptr<PatternCache>& cache) {
    const auto& board = instance.data<Board>();
    if (board.cells() > PatternTables::max_cells) {
        throw cli::Unsupported("it is for boards of at most 16 cells");
    }
    const Goal goal = goal_of(instance);
    const auto print = slides_printer<tiles::Patterns>(board);
    const auto with_groups_of = [=](int size) {
        return cli::optimizing(tiles::patterns(board, cache->tables(board, goal, size)), "length", analysis::Shortest{},
                               print);
    };
    const auto run = [=](const cli::Request& request, const cli::Emit&) {
        const int largest = request.prunes("patterns") ? tiles::last_group_size(board) : tiles::first_group_size;
        const auto configure = [&](const auto& search) { return request.apply(search); };
        cli::Answer answer = cli::answer(tiles::shortest_by_patterns(board, goal, *cache, largest, configure), "length",
                                         print, request.format);
        add_generated(answer);
        return answer;
    };
    const auto subject = [=](const cli::Request& request) {
        return with_groups_of(tiles::last_group_size(board)).runner(request).subject();
    };
    const auto optimal = [=](const std::vector<long double>& length) {
        constexpr int longest_with_small_groups = 36;  // larger tables take longer to build than such a search
        const auto tables = cache->tables(
            board, goal,
            length.front() <= longest_with_small_groups ? tiles::first_group_size : tiles::last_group_size(board));
        return cli::optimal_solutions(tiles::patterns(board, tables), analysis::Shortest{}, print)(length);
    };
    return {.solve = cli::running(with_groups_of(tiles::first_group_size), run, subject), .optimal = optimal};
}

void read_boards(cli::Source& source) {
    const cli::Instance& parameters = source.parameters();
    const Goal goal = goal_of(parameters);
    tiles::BoardReader reader(source.stream(),
                              parameters.has("--width") ? std::optional(parameters.number("--width")) : std::nullopt,
                              encoding_of(source.parameters()));
    for (bool empty = true;; empty = false) {
        std::optional<Board> board;
        try {
            board = reader.next();
        } catch (const InputError& error) {
            source.reject(error);
            continue;
        }
        if (!board && empty) {
            throw InputError("there is no board in it");
        }
        const Goal other = goal == Goal::blank_last ? Goal::blank_first : Goal::blank_last;
        if (board && !is_solvable(*board, goal) && is_solvable(*board, other)) {
            source.note("line " + std::to_string(reader.line()) + ": this board is solvable only with --goal " +
                        (other == Goal::blank_first ? "blank-first" : "blank-last"));
        }
        if (!board || !source.add(*board)) {
            return;
        }
    }
}

}  // namespace

cli::Command tiles_command() {
    const auto patterns = [cache = std::make_shared<PatternCache>()](const cli::Instance& instance) {
        return patterns_job(instance, cache);
    };
    return {.name = "tiles",
            .summary = "the fewest slides that put a puzzle's tiles in order",
            .parameters = {cli::file("FILE", "boards as grids, or one a line; 0 is the blank"),
                           cli::choice("--goal", "where the blank ends", {"blank-last", "blank-first"}),
                           cli::number("--width", "of boards on one line that are not square", Board::min_side,
                                       Board::max_side),
                           encoding_option()},
            .strategies = {{"patterns", "for up to 16 cells: IDA* with additive pattern databases", patterns},
                           {"conflicts", "IDA* with Manhattan distance and linear conflicts", conflicts_job},
                           {"manhattan", "the textbook model: IDA* with Manhattan distance", manhattan_job}},
            .read = read_boards,
            .sample = Board(),
            .examples = {"solve tiles boards.txt --goal blank-first"},
            .migrate = migrations::migrate_text};
}

}  // namespace backtrack::app
