// Boards with given queens, blocked squares, a torus or symmetry, and their reader.

#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/queens/arrays.hpp"
#include "backtrack/problems/queens/board_file.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "backtrack/problems/queens/masked_bitboard.hpp"
#include "backtrack/problems/queens/scatter.hpp"
#include "support/catch.hpp"

namespace queens_puzzle_test {

using namespace backtrack;
using namespace backtrack::queens;

namespace {

using Columns = std::vector<int>;
using Rows = std::vector<std::string>;

bool is_safe(const Columns& columns, bool torus) {
    const int n = static_cast<int>(columns.size());
    const int modulus = torus ? n : 2 * n;
    std::vector<bool> taken(5 * columns.size());
    for (int row = 0; row < n; ++row) {
        const int column = columns[row];
        for (const int line : {column, n + (row + column) % modulus, 3 * n + (row - column + n) % modulus}) {
            if (column < 0 || taken[line]) {
                return false;
            }
            taken[line] = true;
        }
    }
    return true;
}

Rows drawn(const Puzzle& puzzle) {
    Rows rows(puzzle.size());
    for (int row = 0; row < puzzle.size(); ++row) {
        for (int column = 0; column < puzzle.size(); ++column) {
            rows[row] += puzzle.columns()[row] == column ? 'Q' : puzzle.is_blocked({row, column}) ? 'X' : '.';
        }
    }
    return rows;
}

std::vector<Columns> brute_force(const Rows& rows, bool torus) {
    std::vector<Columns> found;
    Columns columns(rows.size());
    std::iota(columns.begin(), columns.end(), 0);
    do {
        bool fits = true;
        for (std::size_t row = 0; fits && row < rows.size(); ++row) {
            const char square = rows[row][columns[row]];
            fits = square == 'Q' || (square == '.' && rows[row].find('Q') == std::string::npos);
        }
        if (fits && is_safe(columns, torus)) {
            found.push_back(columns);
        }
    } while (std::ranges::next_permutation(columns).found);
    return found;
}

/// The 8 images of a picture, by transposing it and turning it upside down in turn.
std::vector<Rows> images(Rows rows) {
    std::vector<Rows> all;
    for (int step = 0; step < 4; ++step) {
        const Rows before = all.emplace_back(rows);
        for (std::size_t square = 0; square < rows.size() * rows.size(); ++square) {
            rows[square / rows.size()][square % rows.size()] = before[square % rows.size()][square / rows.size()];
        }
        all.push_back(rows);
        std::ranges::reverse(rows);
    }
    return all;
}

Rows drawn(const Columns& columns) {
    Rows rows(columns.size(), std::string(columns.size(), '.'));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row][columns[row]] = 'Q';
    }
    return rows;
}

std::vector<Columns> first_of_each_class(const Rows& board, const std::vector<Columns>& solutions) {
    const std::vector<Rows> boards = images(board);
    std::set<Rows> seen;
    std::vector<Columns> firsts;
    for (const Columns& solution : solutions) {
        if (!seen.contains(drawn(solution))) {
            firsts.push_back(solution);
        }
        const std::vector<Rows> others = images(drawn(solution));
        for (std::size_t index = 0; index < boards.size(); ++index) {
            seen.insert(boards[index] == board ? others[index] : others[0]);
        }
    }
    return firsts;
}

/// Most have a symmetry, since each square is given or blocked with its images.
std::shared_ptr<const Puzzle> random_puzzle(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    const int n = seed < 8 ? static_cast<int>(seed / 2) : 4 + below(4);
    Puzzle puzzle(n, seed % 3 == 1 ? Surface::torus : Surface::flat);
    const Symmetry symmetry{below(2) == 0, below(2) == 0, below(2) == 0};
    for (int marks = n == 0 ? 0 : below(4); marks != 0; --marks) {
        const bool is_queen = below(3) == 0;
        Square square{below(n), below(n)};
        for (int turn = 0; turn < 4; ++turn, square = symmetry(square, n)) {
            if (is_queen && puzzle.is_open(square)) {
                puzzle.place(square);
            } else if (!is_queen && puzzle.columns()[square.row] != square.column) {
                puzzle.block(square);
            }
        }
    }
    return std::make_shared<const Puzzle>(puzzle);
}

template <AnySearch S>
std::vector<Columns> listing(const S& search) {
    std::vector<Columns> found;
    search.for_each([&](const auto& solution) {
        if constexpr (std::same_as<typename S::ProblemType, Arrays>) {
            found.push_back(solution.state.queens);
        } else {
            found.push_back(search.problem().columns(solution.state));
        }
    });
    return found;
}

std::vector<Columns> sorted(std::vector<Columns> solutions) {
    std::ranges::sort(solutions);
    return solutions;
}

/// Each board with `/` after its rows, or its fault.
Rows read(const std::string& text, Surface surface = Surface::flat) {
    std::istringstream input(text);
    BoardReader reader(input, surface);
    for (Rows results;;) {
        try {
            const std::optional<Puzzle> puzzle = reader.next();
            if (!puzzle) {
                return results;
            }
            results.emplace_back();
            for (const std::string& row : drawn(*puzzle)) {
                results.back() += row + "/";
            }
        } catch (const InputError& error) {
            results.emplace_back(error.what());
        }
    }
}

}  // namespace

TEST_CASE("every model completes a board as brute force does") {
    const auto puzzle = random_puzzle(GENERATE(range(0U, 150U)));
    const Rows board = drawn(*puzzle);
    CAPTURE(board, puzzle->is_torus());
    const std::vector<Columns> all = brute_force(board, puzzle->is_torus());
    const std::vector<Columns> firsts = first_of_each_class(board, all);
    for (const auto& [up_to, expected] : {std::pair(Symmetries(), all), std::pair(Symmetries(*puzzle), firsts)}) {
        CHECK(listing(masked_bitboard(*puzzle, up_to)) == expected);
        CHECK(masked_bitboard(*puzzle, up_to).count().value() == expected.size());
        CHECK(sorted(listing(search(FewestFirst(puzzle, up_to)))) == expected);
        CHECK(listing(arrays(puzzle, up_to)) == expected);
    }
    CHECK(sorted(listing(arrays(puzzle).use_pruners({"columns", "lookahead"}).use_ordering("middle-out"))) == all);

    for (const auto& [turn, index] : {std::pair(half_turn, 4), std::pair(quarter_turn, 2)}) {
        const bool symmetric = images(board)[index] == board;
        REQUIRE(has_symmetry(*puzzle, turn) == symmetric);
        std::vector<Columns> fixed = all;
        std::erase_if(fixed, [at = index](const Columns& each) { return images(drawn(each))[at] != drawn(each); });
        if (symmetric) {
            CHECK(sorted(listing(search(FewestFirst::fixed_by(puzzle, turn)))) == fixed);
        } else {
            CHECK_THROWS_AS(FewestFirst::fixed_by(puzzle, turn), std::invalid_argument);
        }
    }
}

TEST_CASE("lookahead saves nodes, and middle-out starts in the middle") {
    CHECK(arrays(8).use_pruners({"columns", "diagonals", "lookahead"}).count().statistics().nodes < 2057);
    CHECK(arrays(8).use_ordering("middle-out").first().value()->moves.front() == 3);
}

TEST_CASE("fewest-first branches on a column if that is the tightest line") {
    Puzzle puzzle(6);
    for (const int row : {0, 1, 3, 5}) {
        puzzle.block({row, 4});
    }
    const FewestFirst model(std::make_shared<const Puzzle>(puzzle));
    std::vector<Square> moves;
    model.for_each_move(model.root(), [&](FewestFirst::Move queen) { moves.push_back(model.square(queen)); });
    CHECK(moves == std::vector<Square>{{2, 4}, {4, 4}});
}

TEST_CASE("a scattered board keeps its given queens, can be finished, and is undone exactly") {
    Puzzle puzzle(2 * Scatter::band_rows + 500);
    puzzle.place({7, 7});
    const auto opening = search(Scatter(std::make_shared<const Puzzle>(puzzle), 100, 1));
    Scatter::State state = opening.first().value()->state;
    REQUIRE(state.board.empty_rows() == 100);

    const auto ending = search(FewestFirst(std::make_shared<const Puzzle>(state.board)));
    const Columns columns = ending.problem().columns(ending.first().value()->state);
    CHECK(is_safe(columns, false));
    CHECK(columns[7] == 7);

    for (const int band : {2, 1, 0}) {
        opening.problem().undo(state, band);
    }
    CHECK(state == opening.problem().root());
}

TEST_CASE("a torus is scattered in full, through a given queen") {
    const int n = GENERATE(1, 5, 35, 101);
    Puzzle puzzle(n, Surface::torus);
    puzzle.place({n / 2, n / 3});
    const auto found = search(Scatter(std::make_shared<const Puzzle>(puzzle), 100, 0)).first().value();
    CHECK(is_safe(found->state.board.columns(), true));
}

TEST_CASE("a puzzle refuses what would make it illegal, and stays as it was") {
    Puzzle puzzle(5, Surface::torus);
    puzzle.place({0, 1});
    puzzle.block({2, 2});
    const Puzzle before = puzzle;
    puzzle.place({0, 1});
    CHECK_THROWS_WITH(puzzle.place({0, 3}), containing("1,2 and 1,4 attack each other along a row"));
    CHECK_THROWS_WITH(puzzle.place({3, 1}), containing("along a column"));
    CHECK_THROWS_WITH(puzzle.place({2, 4}), containing("along a diagonal of the torus"));
    CHECK_THROWS_WITH(puzzle.place({2, 2}), containing("3,3 is blocked"));
    CHECK_THROWS_WITH(puzzle.place({5, 0}), containing("off the board"));
    CHECK_THROWS_WITH(puzzle.block({0, 1}), containing("has a queen"));
    CHECK(puzzle == before);
    CHECK_THROWS_AS(Puzzle(-1), std::invalid_argument);
    CHECK_THROWS_AS(Puzzle(2001).block({0, 0}), std::invalid_argument);
    CHECK_THROWS_AS(FewestFirst(std::make_shared<const Puzzle>(2001)), std::invalid_argument);
    CHECK_THROWS_AS(MaskedBitboard(Puzzle(33)), std::invalid_argument);
}

TEST_CASE("a board reads alike however it is typed") {
    const std::string text = GENERATE(
        as<std::string>{}, "...\nQ..\n..X", "\xef\xbb\xbf...\r\nq..\r\n..x\r\n\r\n",
        "# mine\n\n . . .\n Q . .\n . . X\n", "0 0 0\n1 0 0\n0 0 x\n", "...\n\nQ..\n\n..X\n",
        R"(["...", "Q..", "..X"])", "[\n '...',\n 'Q..',\n '..X',\n]\n", "[[0,0,0],[1,0,0],[0,0,\"X\"]]",
        "[\n[\n0,\n0,\n0\n],\n[\n1,\n0,\n0\n],\n[0,0,x]\n]", "Mine,,\n,,\n,,\nQ,,\n,,X\n",
        "  a b c\n3 . . .\n2 Q . .\n1 . . X\n", "3 ...\n2 Q..\n1 ..X\n  abc\n", ",0,1,2\n0,0,0,0\n1,1,0,0\n2,0,0,X\n",
        "0,1,2\n0,0,0\n1,0,0\n0,0,X\n", "  a b c\n3 . . . 3\n2 Q . . 2\n1 . . X 1\n  a b c\n",
        "   |   |\n---+---+---\n Q |   |\n---+---+---\n   |   | X\n",
        "|   | a | b | c |\n|---|---|---|---|\n| 1 |   |   |   |\n| 2 | Q |   |   |\n| 3 |   |   | X |\n",
        "\t\t\nQ\t\t\n\t\tX\n", ";;\n\".\";\".\";\".\"\nQ;.;.\n.;.;X\n", "|_|_|_|\n|♛|_|_|\n|_|_|X|\n",
        "```\n…\nQ..\n..X\n```", "My board:\n. . .\nQ . .\n. . X\n", "0.0,0.0,0.0\n1.0,0.0,0.0\n0.0,0.0,X\n",
        "+---+\n|...|\n|Q..|\n|..X|\n+---+\n", "---\nQ--\n--X\n", "? ? ?\nQ ? ?\n? ? X\n",
        "-1 -1 -1\n1 -1 -1\n-1 -1 X\n", "bbb\nQbb\nbbX\n", "[['', '', ''],\n ['Q', '', ''],\n ['', '', 'X']]",
        "[\n[' ', ' ', ' '],\n['Q', ' ', ' '],\n[' ', ' ', 'X'],\n]\n", ",,\n---\nQ,,\n---\n,,X\n",
        "\",,\",\n\"Q,,\",\n\",,X\"\n", "[[None, None, None],\n['Q', None, None],\n[None, None, 'X']]");
    CAPTURE(text);
    CHECK(read(text) == Rows{".../Q../..X/"});
}

TEST_CASE("a table with no frame keeps its empty outer squares") {
    CHECK(read("   |   |\n   | Q |\n   |   |\n") == Rows{".../.Q./.../"});
    CHECK(read("   |   |   |\n   | Q |   |\n") == Rows{"../Q./"});
    CHECK(read("Mine,,\n,,\nQ,,\n,,\n,,\n") == Rows{"Q../.../.../"});
    CHECK(read(",\nQ,\n,\n,\n,Q\n") == Rows{"../Q./", "../.Q/"});
}

TEST_CASE("a board may be a line of columns") {
    const std::string text =
        GENERATE(as<std::string>{}, "2 4 1 3", "[1, 3, 0, 2]",
                 "{\"type\":\"solution\",\"solution\":[1,3,0,2]}\n{\"type\":\"summary\",\"count\":\"1\"}");
    CHECK(read(text) == Rows{".Q../...Q/Q.../..Q./"});
    CHECK(read("0 3 0\n[-1, 2, -1]\n[None, 2, None]\n- 3 -\n") == Rows(4, ".../..Q/.../"));
    for (const auto& [format, column] :
         {std::pair{BoardFormat::columns_from_0, "..Q."}, {BoardFormat::columns_from_1, ".Q.."}}) {
        std::istringstream input("2 . . .");
        CHECK(drawn(BoardReader(input, Surface::flat, format).next().value()).front() == column);
    }
    CHECK(read("[-1, 0, -1]") == Rows{".../Q../.../"});
    CHECK(read(". 3 .\n2,.") == Rows{".../..Q/.../", ".Q/../"});
}

TEST_CASE("a faulty board of queens gets its line, and the next is still read") {
    const auto [text, fault] = GENERATE(table<std::string, std::string>(
        {{",,\nQ,,\n,,X\n,,", "line 1: cannot tell which of the empty rows"},
         {"...\n..\n...", "line 2: this row has 2 squares, but others have 3"},
         {"....\n...\n...", "line 1: this row has 4 squares"},
         {"...\n...", "line 2: the board has 2 rows of 3 squares"},
         {"..\n..\n..\n..", "line 3: the board has 4 rows"},
         {"...\n.K.\n...", "line 2: 'K' is not a square"},
         {"Q..\n...\n..Q", "line 3: the queens at 1,1 and 3,3 attack each other along a diagonal"},
         {"1 3 0 2", "line 1: 0 may be the first column or an empty row; say --input-format"},
         {"[2,4,1,3]", "line 1: the column (unless --input-format is columns-from-1) must be from 0 to 3"},
         {std::string(2001, '.'), "line 1: a grid has at most 2000"}}));
    const Rows results = read(text + "\n\nQ\n");
    REQUIRE(results.size() == 2);
    CHECK_THAT(results[0], containing(fault));
    CHECK(results[1] == "Q/");
}

TEST_CASE("the reader knows a torus, and stops at what is not text") {
    CHECK_THAT(read("2 4 1 3", Surface::torus).at(0), containing("of the torus"));
    CHECK(read(std::string("..\n.\0.\n\nQ\n", 10)).size() == 1);
    CHECK(read("\n \n# nothing\n").empty());
}

}  // namespace queens_puzzle_test
