// Counting exact covers on one thread, beside hand-written dancing links that search the same tree. Then domino
// tilings, by the strategy that remembers subproblems, beside a hand-written count of the profiles of each row.
// Problems with multiplicities stand beside a hand-written Algorithm M.

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/problems/exact_cover/sweep.hpp"
#include "backtrack/search.hpp"
#include "dancing_links.hpp"
#include "harness.hpp"
#include "multiple_links.hpp"
#include "states_by_hand.hpp"

namespace backtrack::bench {

namespace {

Comparison compare_on(const exact_cover::Matrix& matrix, int repeats) {
    Danced danced;
    const auto by_hand = [&] {
        danced = dance(matrix);
        return danced.solutions;
    };
    const auto framework = [&] {
        const Outcome<Count> outcome = search(exact_cover::Covering(matrix)).count();
        if (outcome.statistics().nodes != danced.nodes) {
            throw std::runtime_error(
                fmt::format("the trees differ: {} and {} nodes", danced.nodes, outcome.statistics().nodes));
        }
        return static_cast<std::uint64_t>(outcome.value());
    };
    return compare(by_hand, framework, repeats);
}

/// The tilings of a square board. The cells are items in a random order, so that the sweep must find its own.
exact_cover::Matrix domino_matrix(int side) {
    std::vector<int> cells(std::size_t{1} * side * side);
    std::iota(cells.begin(), cells.end(), 0);
    std::ranges::shuffle(cells, std::mt19937(1));
    exact_cover::Matrix matrix;
    for (const int cell : cells) {
        matrix.add_primary(std::to_string(cell));
    }
    for (const int cell : cells) {
        if (cell % side + 1 < side) {
            matrix.add_option({std::to_string(cell), std::to_string(cell + 1)});
        }
        if (cell / side + 1 < side) {
            matrix.add_option({std::to_string(cell), std::to_string(cell + side)});
        }
    }
    return matrix;
}

void compare_on_dominoes(int repeats) {
    print_heading("Domino tilings as exact cover", "by hand", "backtrack");
    for (const int side : {12, 14, 16}) {
        const exact_cover::Matrix matrix = domino_matrix(side);
        const auto framework = [&] {
            const auto tilings = search(exact_cover::Sweep::of(matrix).value()).memoize(exact_cover::Sweep::key);
            return static_cast<std::uint64_t>(tilings.count().value() % UINT64_MAX);
        };
        print_row(fmt::format("{0} x {0}", side),
                  compare([&] { return hand_written::dominoes_by_transfer(side); }, framework, repeats));
    }
}

/// Boards with `each` queens in every row and column, and at most so many on a diagonal.
exact_cover::Matrix several_queens(int side, int each) {
    exact_cover::Matrix matrix;
    for (int line = 0; line < 2 * side - 1; ++line) {
        if (line < side) {
            matrix.add_primary(fmt::format("r{}", line), {each, each});
            matrix.add_primary(fmt::format("c{}", line), {each, each});
        }
        matrix.add_primary(fmt::format("a{}", line), {0, each});
        matrix.add_primary(fmt::format("b{}", line), {0, each});
    }
    for (int square = 0; square < side * side; ++square) {
        const int row = square / side;
        const int column = square % side;
        matrix.add_option({fmt::format("r{}", row), fmt::format("c{}", column), fmt::format("a{}", row + column),
                           fmt::format("b{}", row - column + side - 1)});
    }
    return matrix;
}

/// Packings of a square by `copies[k]` squares of side k + 1.
exact_cover::Matrix square_packing(int side, const std::vector<exact_cover::Multiplicity>& copies) {
    exact_cover::Matrix matrix;
    for (int cell = 0; cell < side * side; ++cell) {
        matrix.add_primary(std::to_string(cell));
    }
    for (int size = 1; size <= std::ssize(copies); ++size) {
        matrix.add_primary(fmt::format("size{}", size), copies[size - 1]);
        for (int corner = 0; corner < side * (side - size + 1); ++corner) {
            std::vector<std::string> words{fmt::format("size{}", size)};
            for (int cell = 0; cell < size * size && corner % side + size <= side; ++cell) {
                words.push_back(std::to_string(corner + cell / size * side + cell % size));
            }
            if (words.size() > 1) {
                matrix.add_option(words);
            }
        }
    }
    return matrix;
}

/// Random options of five items, each of which is wanted two or three times.
exact_cover::Matrix random_multiple_cover(int items, int options) {
    exact_cover::Matrix matrix;
    std::vector<std::string> names;
    for (int item = 0; item < items; ++item) {
        matrix.add_primary(names.emplace_back(std::to_string(item)), {2, item % 4 == 0 ? 3 : 2});
    }
    std::mt19937 random(1);
    while (matrix.option_count() < options) {
        std::ranges::shuffle(names, random);
        matrix.add_option(std::span(names).first(5));
    }
    return matrix;
}

void compare_with_algorithm_m(const std::string& name, const exact_cover::Matrix& matrix, int repeats) {
    const auto framework = [&] {
        return static_cast<std::uint64_t>(search(exact_cover::Covering(matrix)).count().value());
    };
    print_row(name, compare([&] { return count_by_algorithm_m(matrix); }, framework, repeats));
}

}  // namespace

void exact_covers(const Options& options) {
    compare_on_dominoes(options.repeats);
    print_heading("Exact cover with multiplicities", "by hand", "backtrack");
    compare_with_algorithm_m("two queens a line, 8 x 8", several_queens(8, 2), options.repeats);
    compare_with_algorithm_m("squares in 13 x 13", square_packing(13, {{0, 5}, {2, 6}, {2, 4}, {1, 3}, {1, 3}}),
                             options.repeats);
    compare_with_algorithm_m("random, 36 items", random_multiple_cover(36, 120), options.repeats);
    std::vector<std::filesystem::path> files(options.files.begin(), options.files.end());
    std::erase_if(files, [](const std::filesystem::path& file) { return file.extension() != ".dlx"; });
    if (files.empty()) {
        fmt::print("\nExact cover of files: skipped; it needs --files NAME.dlx...\n");
        return;
    }
    print_heading("Exact cover", "by hand", "backtrack");
    for (const std::filesystem::path& file : files) {
        std::ifstream input(file, std::ios::binary);
        const exact_cover::Matrix matrix = exact_cover::read_matrix(input).matrix;
        if (matrix.has_multiplicities()) {
            compare_with_algorithm_m(file.filename().string(), matrix, options.repeats);
        } else {
            print_row(file.filename().string(), compare_on(matrix, options.repeats));
        }
    }
}

}  // namespace backtrack::bench
