#include <deque>
#include <map>
#include <numeric>
#include <random>
#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/tiles/board_file.hpp"
#include "backtrack/problems/tiles/sliding.hpp"
#include "support/catch.hpp"

namespace tiles_test {

using namespace backtrack;
using namespace backtrack::tiles;

namespace {

using Tiles = std::vector<int>;

Tiles in_order(int cells, Goal goal) {
    Tiles tiles(cells);
    std::iota(tiles.begin(), tiles.end(), 0);
    std::ranges::rotate(tiles, tiles.begin() + (goal == Goal::blank_last ? 1 : 0));
    return tiles;
}

/// `tiles` after `tile` has slid, if it is next to the blank.
std::optional<Tiles> slide(Tiles tiles, int width, int tile) {
    const auto from = std::ranges::find(tiles, tile) - tiles.begin();
    const auto to = std::ranges::find(tiles, 0) - tiles.begin();
    std::swap(tiles[from], tiles[to]);
    return std::abs(from / width - to / width) + std::abs(from % width - to % width) == 1 ? std::optional(tiles)
                                                                                          : std::nullopt;
}

/// The distance of every position within `depth` moves of the goal, by breadth-first search.
std::map<Tiles, unsigned> distances(int width, int height, Goal goal, unsigned depth) {
    std::map<Tiles, unsigned> found{{in_order(width * height, goal), 0}};
    for (std::deque<Tiles> queue{found.begin()->first}; !queue.empty() && found[queue.front()] < depth;
         queue.pop_front()) {
        for (int tile = 1; tile < width * height; ++tile) {
            const std::optional<Tiles> next = slide(queue.front(), width, tile);
            if (next && found.emplace(*next, found[queue.front()] + 1).second) {
                queue.push_back(*next);
            }
        }
    }
    return found;
}

template <Grid G>
void require_shortest(const Board& board, Goal goal, Conflicts conflicts, unsigned length) {
    const auto best = sliding<G>(board, goal, conflicts).shortest().value();
    REQUIRE(best.cost == length);
    Tiles tiles = board.tiles;
    for (const int tile : slid_tiles(board, best.solution->moves)) {
        tiles = slide(tiles, board.width, tile).value();
    }
    REQUIRE(tiles == in_order(board.cells(), goal));
}

/// Each board as "width: tiles", and each fault as its message.
std::vector<std::string> read(const std::string& text, std::optional<int> width = {}) {
    std::istringstream input(text);
    BoardReader reader(input, width);
    for (std::vector<std::string> results;;) {
        try {
            const std::optional<Board> board = reader.next();
            if (!board) {
                return results;
            }
            results.push_back(std::to_string(board->width) + ":");
            for (const int tile : board->tiles) {
                results.back() += " " + std::to_string(tile);
            }
        } catch (const InputError& error) {
            results.emplace_back(error.what());
        }
    }
}

}  // namespace

TEST_CASE("parity tells exactly the boards that can be solved") {
    const Goal goal = GENERATE(Goal::blank_last, Goal::blank_first);
    const auto [width, height] = GENERATE(table<int, int>({{2, 2}, {2, 3}, {3, 2}}));
    const auto reachable = distances(width, height, goal, 100);
    Tiles tiles = in_order(width * height, Goal::blank_first);
    do {
        REQUIRE(is_solvable({width, tiles}, goal) == reachable.contains(tiles));
    } while (std::ranges::next_permutation(tiles).found);
}

TEST_CASE("IDA* finds the distances of a breadth-first search") {
    const Goal goal = GENERATE(Goal::blank_last, Goal::blank_first);
    const auto [width, height, depth] =
        GENERATE(table<int, int, unsigned>({{2, 3, 30}, {4, 2, 14}, {3, 3, 12}, {4, 4, 8}, {8, 3, 6}}));
    std::mt19937 random(1);
    for (const auto& [tiles, length] : distances(width, height, goal, depth)) {
        if (random() % 12 != 0) {
            continue;
        }
        CAPTURE(tiles);
        require_shortest<LargeGrid>({width, tiles}, goal, Conflicts::counted, length);
        if (width * height <= SmallGrid::capacity) {
            require_shortest<SmallGrid>({width, tiles}, goal,
                                        random() % 2 == 0 ? Conflicts::counted : Conflicts::ignored, length);
        }
    }
}

TEST_CASE("an unsolvable board is answered at the root") {
    const auto outcome =
        sliding<SmallGrid>({4, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0}}, Goal::blank_last).shortest();
    CHECK_FALSE(outcome.value().solution);
    CHECK(outcome.statistics().nodes == 1);
    CHECK_THROWS_AS(sliding<SmallGrid>({2, {1, 1, 2, 0}}, Goal::blank_last), std::invalid_argument);
    CHECK_THROWS_AS(sliding<SmallGrid>({0, {}}, Goal::blank_last), std::invalid_argument);
}

TEST_CASE("a board reads alike however it is written") {
    const std::string text = GENERATE(
        "1 2 3\n4 0 5\n7 8 6\n", "1.\n1 2 3\n4 0 5\n7 8 6\n", "1E+00,2.00,3.0\n4,0.00E+00,5\n7,8,6\n",
        "\xEF\xBB\xBF"
        "1 2 3\r\n4 _ 5\r\n7 8 6",
        "1,2,3\n4,,5\n7,8,6\n", "1,2,3\n4,0,5\n,,\n7,8,6\n", "1 2 3\n\n4 0 5\n\n7 8 6\n",
        "1;2;3;\n4;0;5;\n7;8;6;\n;;;\n", "1\t2\t3\n4\t\t5\n7\t8\t6\n", "[[1, 2, 3],\n [4, 0, 5],\n [7, 8, 6]]\n",
        ",0,1,2\n0,1,2,3\n1,4,0,5\n2,7,8,6\n", "123405786\n", "123\n405\n786\n", "123 4b5 786\n",
        "1 2 3\n4 b 5\n7 8 6\n", "1 2 3\n4 -1 5\n7 8 6\n", "1 2 3\n4 ? 5\n7 8 6\n", "1.,2.,3.\n4.,,5.\n7.,8.,6.\n",
        "\"1,2,3\",\n\"4,0,5\",\n\"7,8,6\",\n", "[[1, 2, 3],\n [4, None, 5],\n [7, 8, 6]]\n",
        "[[1. 2. 3.]\n [4. 0. 5.]\n [7. 8. 6.]]\n", "Start:\n–––––\n1 2 3\n4 - 5\n7 8 6\n",
        "[1, 2, 3, 4, 0, 5, 7, 8, 6]", "3\n1 2 3\n4 . 5\n7 8 6\n", "3 3\n1 2 3\n4 9 5\n7 8 6\n",
        "Puzzle 1\n# 9 tiles\n1 2 3 # top\n4 x 5\n7 8 6\n\n", " 17   1 2 3 4 0 5 7 8 6\n",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 5 |\n+---+---+---+\n| 7 | 8 | 6 |\n");
    CAPTURE(text);
    CHECK(read(text) == std::vector<std::string>{"3: 1 2 3 4 0 5 7 8 6"});
}

TEST_CASE("a file may hold many boards, and other rectangles") {
    using Results = std::vector<std::string>;
    CHECK(read("1 2\n3 0\n\n1 2 3\n4 5 0\n1 2 3 4 5 6 7 8 0\n\n0 1 2 3\n") ==
          Results{"2: 1 2 3 0", "3: 1 2 3 4 5 0", "3: 1 2 3 4 5 6 7 8 0", "2: 0 1 2 3"});
    CHECK(read("1 2 3 4 5 0\n7 1 2 3 4 0 5\n", 3) == Results{"3: 1 2 3 4 5 0", "3: 1 2 3 4 0 5"});
}

TEST_CASE("no row of tiles is taken for a title or a board's number") {
    using Results = std::vector<std::string>;
    CHECK(read("|2.0|   |\n|1.0|3.0|\n") == Results{"2: 2 0 1 3"});
    CHECK(read("[[1. 2.]\n [3. 0.]]\n") == Results{"2: 1 2 3 0"});
    CHECK(read("[[1, 2, 3],\n [4, 5, ],\n [7, 8, 6]]\n") == Results{"3: 1 2 3 4 5 0 7 8 6"});
    for (const char* text : {"78.\n123\n456\n", " 78.\n 123\n 456\n", "|78.|\n+---+\n|123|\n+---+\n|456|\n",
                             "\"78.\",\n\"123\",\n\"456\"\n", "7.,8.,\n1.,2.,3.\n4.,5.,6.\n"}) {
        CAPTURE(text);
        CHECK(read(text) == Results{"3: 7 8 0 1 2 3 4 5 6"});
    }
}

TEST_CASE("a reader refuses a width that no board has") {
    CHECK_THROWS_AS(read("1 2 3 0\n", 0), std::invalid_argument);
}

TEST_CASE("rows with no end are one fault") {
    std::string text;
    for (int row = 0; row < 50; ++row) {
        text += "1 2\n";
    }
    REQUIRE(read(text).size() == 1);
    CHECK_THAT(read(text).front(), containing("line 1: 20 or more rows"));
}

TEST_CASE("a faulty board gets its line, and the next is still read") {
    const auto [text, message] = GENERATE(table<std::string, std::string>(
        {{"1 2 3\n4 2 5\n7 8 0\n", "line 2: the tile 2 is repeated"},
         {"1 2 3\n4 0\n7 8 6\n", "line 2: this row has 2 tiles, not 3"},
         {"1 2 3\n4 0 5\n7 8 99999999999\n", "line 3: the tile of a 3 by 3 board must be from 0 to 8"},
         {"1 2 3\n4 0 5\n7 8 b\n", "line 3"},
         {"1 2 3 4 5 6 7 8 9 10 11 0\n", "line 1: 12 tiles do not make a square"},
         {"1 2 3 4 5 6 7 8 9 0\n", "line 1: 10 tiles do not make a square"},
         {"4\n1 2 3\n4 0 5\n7 8 6\n", "line 1: this is neither a row"},
         {",2,3\n4,0,5\n7,8,6\n", "(line 1 was read as its size)"},
         {"1 2 3\n4 0 5\n7 8 6.5\n", "line 3"},
         {"1,2,3\n4,0,5\n#N/A,8,6\n", "not '#N/A'"},
         {"1 2 0\n", "line 1"}}));
    CAPTURE(text);
    const std::vector<std::string> results = read(text + "\n1 2\n3 0\n");
    REQUIRE(results.size() == 2);
    CHECK_THAT(results[0], containing(message));
    CHECK(results[1] == "2: 1 2 3 0");
}

}  // namespace tiles_test
