#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/sudoku/bands.hpp"
#include "backtrack/problems/sudoku/puzzle_file.hpp"
#include "backtrack/problems/sudoku/strategies.hpp"
#include "support/catch.hpp"

namespace sudoku_test {

using namespace backtrack;
using namespace backtrack::sudoku;

namespace {

using Strings = std::vector<std::string>;

bool fits(const Puzzle& puzzle, int cell, int digit) {
    const int side = puzzle.side();
    const int corner =
        cell / side / puzzle.rows_of_box() * puzzle.rows_of_box() * side + cell % side / puzzle.box * puzzle.box;
    for (int step = 0; step < side; ++step) {
        for (const int other : {cell / side * side + step, step * side + cell % side,
                                corner + step / puzzle.box * side + step % puzzle.box}) {
            if (other != cell && puzzle.givens[other] == digit) {
                return false;
            }
        }
    }
    return true;
}

bool obeys_the_rules(const Puzzle& puzzle) {
    return std::ranges::all_of(std::views::iota(0, puzzle.cells()), [&](int cell) {
        return puzzle.givens[cell] == 0 || fits(puzzle, cell, puzzle.givens[cell]);
    });
}

void fill_in(Puzzle& puzzle, std::multiset<Digits>& found) {
    const auto empty = std::ranges::find(puzzle.givens, 0);
    if (empty == puzzle.givens.end()) {
        found.insert(puzzle.givens);
        return;
    }
    for (int digit = 1; digit <= puzzle.side(); ++digit) {
        if (fits(puzzle, static_cast<int>(empty - puzzle.givens.begin()), digit)) {
            *empty = static_cast<std::uint8_t>(digit);
            fill_in(puzzle, found);
            *empty = 0;
        }
    }
}

std::multiset<Digits> brute_force(Puzzle puzzle) {
    std::multiset<Digits> found;
    if (obeys_the_rules(puzzle)) {
        fill_in(puzzle, found);
    }
    return found;
}

template <class S>
std::multiset<Digits> solutions_of(const S& search) {
    std::multiset<Digits> found;
    search.for_each([&](const auto& solution) { found.insert(S::ProblemType::digits(solution.state)); });
    return found;
}

/// A full grid with its digits renamed at random, and all but `kept` percent of them rubbed out.
Puzzle random_puzzle(int box, unsigned kept, std::mt19937& random) {
    const int side = box * box;
    Digits names(side);
    std::iota(names.begin(), names.end(), 1);
    std::ranges::shuffle(names, random);
    Puzzle puzzle{box, {}};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            puzzle.givens.push_back(random() % 100 < kept ? names[(row % box * box + row / box + column) % side] : 0);
        }
    }
    return puzzle;
}

Puzzle puzzle_of(std::string_view cells) {
    Puzzle puzzle{cells.size() == 16 ? 2 : 3, {}};
    for (const char cell : cells) {
        puzzle.givens.push_back(static_cast<std::uint8_t>(cell == '.' ? 0 : cell - '0'));
    }
    return puzzle;
}

const std::string classic = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const std::string sparse = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const std::string hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Each puzzle on one line in its own symbols, and each fault as its message.
Strings read_all(const std::string& text) {
    std::istringstream input(text);
    PuzzleReader reader(input);
    for (Strings found;;) {
        try {
            std::optional<WrittenPuzzle> written = reader.next();
            if (!written) {
                return found;
            }
            validate(written->puzzle);
            written->notation.one_line = true;
            found.push_back(written->notation.write(written->puzzle.givens));
        } catch (const InputError& error) {
            found.emplace_back(error.what());
        }
    }
}

/// `form` with the next of `cells` for each @, and `blank` for those that are empty.
std::string lay_out(const std::string& form, const std::string& cells, const std::string& blank = ".") {
    std::string text;
    std::size_t next = 0;
    for (const char character : form) {
        const char shown = character == '@' ? cells.at(next++) : character;
        text += character == '@' && shown == '.' ? blank : std::string(1, shown);
    }
    return text;
}

std::string times(int count, const std::string& text) { return count == 0 ? "" : text + times(count - 1, text); }

std::string banded(const std::string& row, const std::string& divider) {
    return times(2, times(3, row) + divider) + times(3, row);
}

const std::string row = "@@@@@@@@@\n";
const std::string sheet_row = "@,@,@,@,@,@,@,@,@\n";
const std::string empty_row = ",,,,,,,,\n";

const Strings grid_forms{
    times(9, row),
    times(9, "@@@@@@@@@\r"),
    times(9, "@ @ @ @ @ @ @ @ @\r\n"),
    banded("@@@ @@@ @@@\n", "\n"),
    banded("@@@|@@@|@@@\n", "-----------\n"),
    "*-----------*\n" + banded("|@@@|@@@|@@@|\n", "|---+---+---|\n") + "*-----------*\n",
    "┌───────┬───────┬───────┐\n" + banded("│ @ @ @ │ @ @ @ │ @ @ @ │\n", "├───────┼───────┼───────┤\n"),
    times(9, sheet_row),
    times(9, "\"@\";\"@\";\"@\";\"@\";\"@\";\"@\";\"@\";\"@\";\"@\"\n"),
    times(9, "  [@, @, @, @, @, @, @, @, @],\n"),
    times(9, "@@@@@@@@@  # row 1\n"),
};

}  // namespace

TEST_CASE("every sudoku strategy finds what brute force does") {
    std::mt19937 random(7);
    std::set<std::size_t> counts;
    for (int round = 0; round < 48; ++round) {
        Puzzle puzzle = round % 3 == 0 ? random_puzzle(2, 25, random) : random_puzzle(3, 52, random);
        if (round % 2 == 0) {
            const int cell = static_cast<int>(random() % puzzle.cells());
            const auto digit = static_cast<std::uint8_t>(1 + random() % puzzle.side());
            puzzle.givens[cell] = round % 8 == 0 || fits(puzzle, cell, digit) ? digit : 0;
        }
        CAPTURE(Notation().write(puzzle.givens));
        const std::multiset<Digits> expected = brute_force(puzzle);
        counts.insert(std::min<std::size_t>(expected.size(), 2));
        CHECK(find_conflict(puzzle).has_value() != obeys_the_rules(puzzle));
        if (puzzle.box == 3) {
            CHECK(solutions_of(search(Bands(puzzle))) == expected);
        }
        for (const Method method : {Method::first_empty, Method::fewest_candidates, Method::deduction}) {
            const auto all = pruned(puzzle, method);
            CHECK(solutions_of(all.use_ordering("least-constraining")) == expected);
            CHECK(solutions_of(all.use_pruners({all.pruner_names()[round / 3 % 3]})) == expected);
        }
    }
    CHECK(counts.size() == 3);
}

TEST_CASE("the two deducing models agree on puzzles with many solutions") {
    for (const int cell : {0, 11}) {
        Puzzle puzzle = puzzle_of(hard);
        puzzle.givens[cell] = 0;
        CHECK(solutions_of(search(Bands(puzzle))) == solutions_of(pruned(puzzle, Method::deduction).use_pruners({})));
    }
}

TEST_CASE("each sudoku pruner cuts something, and deduction leaves them nothing") {
    const auto textbook = pruned(puzzle_of(classic), Method::first_empty);
    const auto nodes = [](const auto& search) { return search.for_each([](const auto&) {}).statistics().nodes; };
    for (const std::string& name : textbook.pruner_names()) {
        CHECK(nodes(textbook.use_pruners({name})) < nodes(textbook.use_pruners({})));
    }
    const Cells model(puzzle_of(hard), Method::deduction);
    const Grid grid = model.root().grid;
    for (int cell = 0; cell < grid.cells(); ++cell) {
        for (const int index : bit_indices(grid.is_empty(cell) ? grid.candidates(cell) : 0)) {
            CHECK_FALSE(spoils_naked_single(grid, {cell, index + 1}));
            CHECK_FALSE(spoils_hidden_single(grid, {cell, index + 1}));
            CHECK_FALSE(spoils_locked_candidate(grid, {cell, index + 1}));
        }
    }
}

TEST_CASE("bands and cells deduce the same digits") {
    std::mt19937 random(3);
    for (int round = 0; round < 100; ++round) {
        const Puzzle puzzle = random_puzzle(3, 34, random);
        CHECK(Bands::digits(Bands(puzzle).root()) == Cells::digits(Cells(puzzle, Method::deduction).root()));
    }
}

TEST_CASE("sudokus of every size are solved") {
    std::mt19937 random(11);
    for (int box = Puzzle::min_box; box <= Puzzle::max_box; ++box) {
        const Puzzle puzzle = random_puzzle(box, 58, random);
        const auto solution = pruned(puzzle, Method::deduction).first().value();
        REQUIRE(solution);
        const Digits digits = Cells::digits(solution->state);
        CHECK(obeys_the_rules({box, digits}));
        CHECK(std::ranges::equal(puzzle.givens, digits,
                                 [](int given, int digit) { return digit != 0 && (given == 0 || given == digit); }));
    }
    CHECK(solutions_of(pruned({2, Digits(16)}, Method::deduction)).size() == 288);
}

TEST_CASE("boxes may be oblong, either way up") {
    std::mt19937 random(2);
    for (const auto& [height, width] : {std::pair(2, 3), {3, 2}, {2, 4}, {3, 4}}) {
        const int side = height * width;
        Puzzle puzzle{width, Digits(std::size_t{1} * side * side), height};
        puzzle.givens = Cells::digits(pruned(puzzle, Method::deduction).first().value()->state);
        CHECK(obeys_the_rules(puzzle));
        std::ranges::replace_if(puzzle.givens, [&](int) { return random() % 100 < (side == 6 ? 65U : 45U); }, 0);
        for (const Method method : {Method::fewest_candidates, Method::deduction}) {
            CHECK(solutions_of(pruned(puzzle, method)) == brute_force(puzzle));
        }
        for (const Notation notation :
             {Notation{}, Notation{.one_line = false}, Notation{Notation::Script::numbers, false, false}}) {
            std::istringstream input("A title\n" + notation.write(puzzle.givens));
            CAPTURE(input.str());
            const Puzzle found =
                PuzzleReader(input, "", height > width ? std::optional(Box{height, width}) : std::nullopt)
                    .next()
                    .value()
                    .puzzle;
            CHECK((found.givens == puzzle.givens && found.box == width && found.box_height == height));
        }
    }
    for (const std::string& upright : {times(6, "1.|..|..\n"), times(2, times(3, "1.....\n") + "------\n")}) {
        std::istringstream input(upright);
        CHECK(PuzzleReader(input).next().value().puzzle.box_height == 3);
    }
}

TEST_CASE("a sudoku may have headings and labels") {
    for (const auto& [header, first, after] : std::vector<std::tuple<std::string, char, std::string>>{
             {",0,1,2,3,4,5,6,7,8\n", '0', "," + sheet_row},
             {"  1 2 3 4 5 6 7 8 9\n +---+\n", 'A', " | @ @ @ | @ @ @ | @ @ @ |\n"},
             {"  A B C D E F G H I\n", '1', " @@@@@@@@@\n"}}) {
        std::string form = header;
        for (int below = 0; below < 9; ++below) {
            form += static_cast<char>(first + below) + after;
        }
        CAPTURE(form);
        CHECK(read_all(lay_out(form, classic, "0") + "\n" + lay_out(form, sparse)) == Strings{classic, sparse});
    }
    CHECK(read_all("0,1,2,3,4,5,6,7,8\n" + lay_out(times(9, sheet_row), classic, "0")) == Strings{classic});
    CHECK(read_all(lay_out(times(9, " @ | @ | @ | @ | @ | @ | @ | @ | @\n---+---\n"), sparse, " ")) == Strings{sparse});
}

TEST_CASE("released sudoku strategies keep their trees") {
    const auto nodes = [](const auto& search) { return search.for_each([](const auto&) {}).statistics().nodes; };
    CHECK(nodes(search(Bands(puzzle_of(hard)))) == 123);
    CHECK(nodes(pruned(puzzle_of(hard), Method::deduction).use_pruners({})) == 123);
    CHECK(nodes(pruned(puzzle_of(sparse), Method::fewest_candidates)) == 31478);
    CHECK(nodes(pruned(puzzle_of(classic), Method::first_empty)) == 105);
}

TEST_CASE("a conflict is named, and an invalid puzzle refused") {
    const auto conflict = find_conflict(puzzle_of("1....1.........."));
    REQUIRE(conflict);
    CHECK((conflict->first == 0 && conflict->second == 5));
    CHECK_THROWS_AS(Bands({2, Digits(16)}), std::invalid_argument);
    CHECK_THROWS_AS(Bands({3, Digits(80)}), std::invalid_argument);
    CHECK_THROWS_AS(Cells({2, Digits(16, 5)}, Method::deduction), std::invalid_argument);
    CHECK_THROWS_AS(Cells({6, Digits(1296)}, Method::deduction), std::invalid_argument);
}

TEST_CASE("sudokus are read one a line, with any fields beside them") {
    const std::string cells = times(81, "@");
    const Strings forms{cells,
                        "  " + cells + " # rated 7.2",
                        cells + "#1",
                        cells + ":1:" + hard,
                        "17,\"" + cells + "\",easy",
                        "Puzzle 3: " + cells,
                        cells + ",4.3E+80",
                        times(9, "@@@@@@@@@ "),
                        times(3, times(27, "@") + "/"),
                        times(9, "@@@@@@@@@|") + "very hard",
                        times(80, "@,") + "@",
                        times(81, "@,") + "easy",
                        times(81, "@ ")};
    for (const std::string& form : forms) {
        for (const char* blank : {".", "0", "X", "x", "_"}) {
            CAPTURE(form, blank);
            CHECK(read_all("# 2 of 49151\nid,quiz\n" + lay_out(form, classic, blank) + "\r\n\n" +
                           lay_out(form, sparse, blank)) == Strings{classic, sparse});
        }
    }
    CHECK(read_all("49151\n" + classic + "\n2.\n" + sparse + "\n") == Strings{classic, sparse});
    CHECK(read_all("\xEF\xBB\xBF# nothing\n\n").empty());
}

TEST_CASE("sudokus are read as grids, whatever is between them") {
    for (const std::string& form : grid_forms) {
        for (const char* between :
             {"", "\n\n", "Grid 01\n", "# 123456789\n", "\n12\n", "2024-01-02\n9x9\n", "====\n"}) {
            CAPTURE(form, between);
            CHECK(read_all(between + lay_out(form, sparse, "0") + between + lay_out(form, classic)) ==
                  Strings{sparse, classic});
        }
    }
    CHECK(read_all(lay_out(times(9, row + "\n"), classic)) == Strings{classic});
    CHECK(read_all("[Puzzle]\n" + lay_out(times(9, row), classic) + "[State]\n" + lay_out(times(9, row), hard)) ==
          Strings{classic});
    CHECK(read_all(lay_out(times(9, "| @ | @ | @ | @ | @ | @ | @ | @ | @ |\n+---+\n"), sparse, " ")) ==
          Strings{sparse});
}

TEST_CASE("a sudoku's blanks may have any of the usual marks") {
    for (const char* blank : {"-", "-1", "?", "None", "b", "nan"}) {
        for (const std::string& form :
             {times(9, "@ @ @ @ @ @ @ @ @\n"), times(9, "@,@,@,@,@,@,@,@,@\n"),
              "[" + times(9, "[@, @, @, @, @, @, @, @, @],\n") + "]",
              times(3, "+–––––+\n" + times(3, "| @ @ @ | @ @ @ | @ @ @ |\n")), times(80, "@,") + "@\n"}) {
            CAPTURE(form, blank);
            CHECK(read_all("Today's puzzle:\n" + lay_out(form, sparse, blank) + "\n" + lay_out(form, classic, blank)) ==
                  Strings{sparse, classic});
        }
    }
    for (const char* blank : {"-", "?", "b"}) {
        CAPTURE(blank);
        CHECK(read_all(lay_out(times(81, "@"), sparse, blank)) == Strings{sparse});
        CHECK(read_all(lay_out(times(9, "@@@@@@@@@\n"), sparse, blank)) == Strings{sparse});
    }
    CHECK(read_all(lay_out(times(9, times(9, "@.000e+00 ") + "\n"), classic, "0")) == Strings{classic});
    CHECK(read_all(lay_out(times(9, "[" + times(9, "@. ") + "]\n"), classic, "0")) == Strings{classic});
}

TEST_CASE("a sudoku's rows may be strings in a list, or have few floats among empty cells") {
    CHECK(read_all(lay_out(times(9, "\"@,@,@,@,@,@,@,@,@\",\n"), sparse, "0")) == Strings{sparse});
    CHECK(read_all(lay_out(times(9, "|@;@;@;@;@;@;@;@;@|\n"), sparse, "0")) == Strings{sparse});
    CHECK(read_all(",2.,3.,4.\n,,1.,2.\n2.0,,,\n,1.,,3.\n") == Strings{".234..122....1.3"});
}

TEST_CASE("a sudoku's solution may stand before it") {
    CHECK(read_all("answer,quiz\n1234341221434321,1...3...2...4...\n") == Strings{"1...3...2...4..."});
}

TEST_CASE("a spreadsheet's empty cells are blanks") {
    const std::string first = lay_out(times(9, sheet_row), sparse, "");
    const std::string second = lay_out(times(9, sheet_row), classic, "");
    CHECK(read_all(first + second) == Strings{sparse, classic});
    CHECK(read_all("Puzzle,1,,,,,,,\nA,B,C,D,E,F,G,H,I\n" + empty_row + second + empty_row + first) ==
          Strings{classic, sparse});
    CHECK(read_all(second + times(20, empty_row)) == Strings{classic});
    CHECK(read_all(lay_out(times(9, sheet_row + "\n"), sparse, "")) == Strings{sparse});
    CHECK(read_all(times(9, empty_row)) == Strings{std::string(81, '.')});
    CHECK(read_all(lay_out(times(9, "@\t@\t@\t@\t@\t@\t@\t@\t@\n"), sparse, "")) == Strings{sparse});
    CHECK(read_all(lay_out(times(9, ",@,@,@,@,@,@,@,@,@,\n"), classic, "")) == Strings{classic});
    CHECK(read_all(lay_out(times(9, "@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0\n"), classic, "0")) == Strings{classic});

    CHECK(read_all(first + times(2, empty_row) + second) ==
          Strings{"line 1: cannot tell which of the empty rows belong to this grid; put a 0 in its corners", classic});
    CHECK(read_all(",,1,,\n,,,2,\n,3,,,\n,,,,\n") ==
          Strings{"line 1: cannot tell which of the empty columns belong to this grid; put a 0 in its corners"});
}

TEST_CASE("each notation reads back as it was written") {
    using Script = Notation::Script;
    std::mt19937 random(5);
    for (const int box : {4, 5}) {
        for (const Notation notation :
             {Notation{}, Notation{Script::characters, true}, Notation{Script::letters}, Notation{Script::numbers},
              Notation{Script::numbers, true}, Notation{Script::characters, false, false},
              Notation{Script::characters, true, false}, Notation{Script::letters, false, false},
              Notation{Script::numbers, false, false}}) {
            for (const unsigned kept : {40, 100}) {
                const Puzzle puzzle = random_puzzle(box, kept, random);
                std::string text = notation.write(puzzle.givens);
                std::ranges::replace(text, '.', notation.from_zero || box == 5 ? '.' : '0');
                CAPTURE(text);
                std::istringstream input("Sudoku number 1234\n" + text);
                const std::optional<WrittenPuzzle> written = PuzzleReader(input).next();
                REQUIRE(written);
                CHECK(written->puzzle.givens == puzzle.givens);
                CHECK(written->notation == notation);
                CHECK(written->line == 2);
            }
        }
    }
}

TEST_CASE("a line of 16 cells is a 4x4 puzzle or a row of a 16x16 one") {
    const std::string small = "1...2...3...4...";
    CHECK(read_all(times(20, small + "\n")) == Strings(20, small));
    CHECK(read_all("1.|..\n2.|..\n--+--\n3.|..\n4.|..\n" + small + ",1234341221434321\n") == Strings(2, small));
    CHECK(read_all(small + "\n" + times(15, "......A.........\n")) == Strings{small + times(15, "......A.........")});
    CHECK(read_all(times(16, std::string(16, '.') + "\n")).front().size() == 256);
    CHECK(read_all(times(16, small + " ")) == Strings{times(16, small)});
    CHECK(read_all(small + "\n1...2...3...4..,1234341221434321\n" + small) ==
          Strings{small, "line 2: 15 cells, but a 4x4 puzzle has 16", small});
}

TEST_CASE("a faulty sudoku gets its line, and shifts no other") {
    const auto fault_in = [](const std::string& line) {
        const Strings found = read_all(classic + "\n" + line + "\n" + line + "\n" + sparse);
        REQUIRE(found.size() == 4);
        CHECK((found.front() == classic && found.back() == sparse));
        return found[1];
    };
    CHECK(fault_in(hard.substr(1)) == "line 2: 80 cells, but a 9x9 puzzle has 81");
    CHECK(fault_in(hard + "1," + hard) == "line 2: 82 cells, but a 9x9 puzzle has 81");
    CHECK(fault_in(hard.substr(0, 24) + "," + hard) == "line 2: 24 cells are too few for a puzzle");
    CHECK(fault_in("O" + hard.substr(1)) == "line 2: 'O' is not a digit of this 9x9 puzzle, which has 1 to 9");
    CHECK(fault_in("é" + hard.substr(1)) == "line 2: 'é' is not a digit, nor a blank such as . or 0");
    CHECK(fault_in("8.00E+80," + hard).starts_with("line 2: a spreadsheet has rounded"));
    CHECK(read_all(classic + "\n" + std::string(1, '\0') + "\n" + sparse).size() == 2);

    for (const std::string& form : grid_forms) {
        for (std::size_t cell = form.find('@'); cell != std::string::npos; cell = form.find('@', cell + 29)) {
            const std::string faulty = form.find(sheet_row) == 0 || form.starts_with('"')
                                           ? std::string(form).replace(cell, 1, "$")
                                           : std::string(form).erase(cell, 1);
            CAPTURE(faulty);
            const Strings found = read_all(lay_out(faulty, classic) + lay_out(form, sparse));
            REQUIRE(found.size() == 2);
            const auto line = 1 + std::count_if(form.begin(), form.begin() + static_cast<std::ptrdiff_t>(cell),
                                                [&](char end) { return end == form.back(); });
            CHECK(found[0].starts_with("line " + std::to_string(line) + ": "));
            CHECK(found[1] == sparse);
        }
    }
}

TEST_CASE("a grid with too few rows or too many takes none from the next") {
    const std::string ruler = "---+---\n";
    const std::vector<std::pair<std::string, int>> faults{{times(8, row), 8},
                                                          {times(10, row), 10},
                                                          {times(3, row) + ruler + times(3, row), 6},
                                                          {times(3, row) + ruler + banded(row, "").substr(20), 10}};
    for (const auto& [form, rows] : faults) {
        for (const char* between : {"\n", "Grid 02\n"}) {
            CAPTURE(form, between);
            CHECK(read_all(lay_out(form, classic + classic) + between + lay_out(banded(row, ruler), sparse)) ==
                  Strings{"line 1: the 9x9 grid that begins here has " + std::to_string(rows) + " rows", sparse});
        }
    }
}

TEST_CASE("the sudoku reader comes to the end of any text") {
    const Strings pieces{"\n",          "\n",
                         "\n",          ",,,",
                         "1234",        "...",
                         "ABC",         "-",
                         "|",           " ",
                         "\t",          "12",
                         "#",           "\"",
                         "é",           "\xE2\x94",
                         "[Puzzle]",    "E+",
                         empty_row,     empty_row,
                         "123456789\n", "................\n",
                         hard};
    std::mt19937 random(1);
    for (int round = 0; round < 1000; ++round) {
        std::string text;
        for (auto left = random() % 40; left != 0; --left) {
            text += times(random() % 8 == 0 ? 9 : 1, pieces[random() % pieces.size()]);
        }
        CHECK(std::ssize(read_all(text)) <= 1 + std::ranges::count(text, '\n'));
    }
}

}  // namespace sudoku_test
