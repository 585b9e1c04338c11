#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/exact_cover/covering.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/problems/exact_cover/sweep.hpp"
#include "backtrack/search.hpp"
#include "support/catch.hpp"

namespace exact_cover_test {

using namespace backtrack;
using namespace backtrack::exact_cover;

namespace {

using Words = std::vector<std::string>;
using Covers = std::vector<std::vector<int>>;

std::string named(char letter, std::size_t number) { return letter + std::to_string(number); }

/// The rules, read from the words of each option and with no use of the model.
class Oracle {
public:
    explicit Oracle(const Matrix& matrix) : matrix_(matrix) { extend(0, {}); }

    std::set<std::vector<int>> covers;

private:
    /// `held` has the word by which the chosen options hold each item.
    void extend(int next, const std::map<std::string, std::string>& held) {
        const auto missing = [&](int item) { return matrix_.is_primary(item) && !held.contains(matrix_.name(item)); };
        if (std::ranges::none_of(std::views::iota(0, matrix_.item_count()), missing)) {
            covers.insert(chosen_);
        }
        for (int option = next; option < matrix_.option_count(); ++option) {
            auto more = held;
            bool fits = true;
            bool has_primary = false;
            for (const std::string& word : matrix_.words(option)) {
                const std::string item = word.substr(0, word.find(':'));
                const auto [place, fresh] = more.emplace(item, word);
                fits = fits && (fresh || (word != item && place->second == word));
                has_primary = has_primary || word.front() == 'p';
            }
            if (fits && has_primary) {
                chosen_.push_back(option);
                extend(option + 1, more);
                chosen_.pop_back();
            }
        }
    }

    const Matrix& matrix_;
    std::vector<int> chosen_;
};

/// Each option holds each item with a chance of one in `rarity`. Secondary items come among the primary ones.
Matrix random_matrix(std::uint32_t seed, std::size_t items, int options, unsigned rarity) {
    std::mt19937 random(seed);
    Matrix matrix;
    for (std::size_t item = 0; item < items; ++item) {
        random() % 3 != 0 ? matrix.add_primary(named('p', item)) : matrix.add_secondary(named('s', item));
    }
    while (matrix.option_count() < options) {
        Words words;
        for (int item = 0; item < matrix.item_count(); ++item) {
            if (random() % rarity == 0) {
                const std::array colors{"", ":red", ":red", ":blue"};
                words.push_back(matrix.name(item) + (matrix.is_primary(item) ? "" : colors[random() % 4]));
            }
        }
        if (!words.empty()) {
            matrix.add_option(words);
        }
    }
    return matrix;
}

Matrix queens(std::size_t size) {
    Matrix matrix;
    for (std::size_t line = 0; line < size; ++line) {
        matrix.add_primary(named('r', line));
        matrix.add_primary(named('c', line));
    }
    for (std::size_t line = 0; line < 2 * size - 1; ++line) {
        matrix.add_secondary(named('a', line));
        matrix.add_secondary(named('b', line));
    }
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            matrix.add_option(
                {named('r', row), named('c', column), named('a', row + column), named('b', size - 1 + row - column)});
        }
    }
    return matrix;
}

/// The tilings of a board. The cells, and so the options, come in an order that `seed` scrambles.
Matrix dominoes(std::size_t rows, std::size_t columns, std::uint32_t seed, const std::set<std::size_t>& holes = {}) {
    std::mt19937 random(seed);
    std::vector<std::size_t> cells(rows * columns);
    std::iota(cells.begin(), cells.end(), 0);
    for (std::size_t place = 1; place < cells.size(); ++place) {
        std::swap(cells[place], cells[random() % (place + 1)]);
    }
    std::erase_if(cells, [&](std::size_t cell) { return holes.contains(cell); });
    Matrix matrix;
    for (const std::size_t cell : cells) {
        matrix.add_primary(named('p', cell));
    }
    for (const std::size_t cell : cells) {
        if (cell % columns + 1 < columns && !holes.contains(cell + 1)) {
            matrix.add_option({named('p', cell), named('p', cell + 1)});
        }
        if (cell / columns + 1 < rows && !holes.contains(cell + columns)) {
            matrix.add_option({named('p', cell), named('p', cell + columns)});
        }
    }
    return matrix;
}

/// Each option holds only items that are near each other in a row of them, so a sweep uses each bit for many items.
Matrix banded_matrix(std::uint32_t seed, std::size_t length, unsigned colors) {
    std::mt19937 random(seed);
    Matrix matrix;
    for (std::size_t place = 0; place < length; ++place) {
        matrix.add_primary(named('p', place));
        matrix.add_secondary(named('s', place));
    }
    for (std::size_t option = 0; option < 3 * length; ++option) {
        const std::size_t first = option % length;
        Words words{named('p', first)};
        for (std::size_t place = first; place < std::min(first + 3, length); ++place) {
            if (place != first && random() % 5 == 0) {
                words.push_back(named('p', place));
            }
            if (random() % 4 == 0) {
                const std::size_t color = random() % (colors + 1);
                words.push_back(named('s', place) + (color == 0 ? "" : named(':', color)));
            }
        }
        matrix.add_option(words);
    }
    return matrix;
}

auto sweeping(const Matrix& matrix) { return search(Sweep::of(matrix).value()).memoize(Sweep::key); }

bool auto_takes_sweep(const Matrix& matrix) { return suits_sweep(Sweep::of(matrix).value(), Covering(matrix)); }

Covers listed(const Search<Covering>& covering) {
    Covers covers;
    covering.for_each([&](const auto& solution) { covers.push_back(solution.moves); });
    return covers;
}

/// The moves of the first nodes of the tree, in depth-first order.
void walk(const Covering& problem, Covering::State& state, Covers& nodes) {
    std::vector<int> moves;
    problem.for_each_move(state, [&](int option) { moves.push_back(option); });
    nodes.push_back(problem.is_solution(state) ? std::vector{-1} : moves);
    for (const int option : moves) {
        if (nodes.size() < 300) {
            problem.apply(state, option);
            walk(problem, state, nodes);
            problem.undo(state, option);
        }
    }
}

Covers tree_of(const Covering& problem, Covering::State& state) {
    Covers nodes;
    walk(problem, state, nodes);
    return nodes;
}

Covers tree_of(const Covering& problem) {
    Covering::State root = problem.root();
    return tree_of(problem, root);
}

MatrixFile read(const std::string& text) {
    std::istringstream input(text);
    return read_matrix(input);
}

}  // namespace

TEST_CASE("exact covers agree with brute force") {
    const Storage storage = GENERATE(Storage::bitsets, Storage::sparse_sets);
    std::size_t total = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        CAPTURE(storage, seed);
        const Matrix matrix = random_matrix(seed, 1 + seed % 8, static_cast<int>(seed % 17), 3);
        Covers covers = listed(search(Covering(matrix, storage)));
        std::ranges::for_each(covers, std::ranges::sort);
        std::ranges::sort(covers);
        const Oracle oracle(matrix);
        REQUIRE(covers == Covers(oracle.covers.begin(), oracle.covers.end()));
        total += covers.size();
    }
    CHECK(total > 200);
}

TEST_CASE("both storages give the same tree, also where bitsets are many words wide and are packed") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const Matrix matrix = random_matrix(seed, 30 + 8 * seed, 130 + 80 * static_cast<int>(seed), 8 + 2 * seed);
        const Covers nodes = tree_of(Covering(matrix, Storage::bitsets));
        CHECK(nodes.size() > 20);
        CHECK(nodes == tree_of(Covering(matrix, Storage::sparse_sets)));
    }
}

TEST_CASE("a node takes the first item with the fewest options, and tries them in order") {
    const Storage storage = GENERATE(Storage::bitsets, Storage::sparse_sets);
    const Covering problem(read("a b c\na\na c\nb\nc\na b\n").matrix, storage);
    CHECK(listed(search(problem)) == Covers{{2, 0, 3}, {2, 1}, {4, 3}});
}

TEST_CASE("queens as exact cover gives the known counts") {
    const Storage storage = GENERATE(Storage::bitsets, Storage::sparse_sets);
    const std::array<std::uint64_t, 9> known{1, 0, 0, 2, 10, 4, 40, 92, 352};
    for (std::size_t size = 1; size <= known.size(); ++size) {
        CHECK(search(Covering(queens(size), storage)).count().value() == known[size - 1]);
    }
    const auto nine = search(Covering(queens(9), storage));
    CHECK(listed(nine.threads(3)) == listed(nine));
}

TEST_CASE("a copy of a state is searched as the state is") {
    const Covering problem(queens(6), GENERATE(Storage::bitsets, Storage::sparse_sets));
    Covering::State state = problem.root();
    problem.apply(state, 1);
    Covering::State copy = state;
    Covering::State undone = state;
    problem.undo(undone, 1);
    CHECK(tree_of(problem, copy) == tree_of(problem, state));
    CHECK(tree_of(problem, undone) == tree_of(problem));
}

TEST_CASE("a large sparse matrix is searched on sparse sets, to any depth") {
    Matrix matrix;
    for (std::size_t item = 0; item < 24'000; ++item) {
        matrix.add_primary(named('p', item));
        matrix.add_option({named('p', item)});
    }
    CHECK_FALSE(fits_bitsets(matrix));
    CHECK_THROWS_AS(Covering(matrix, Storage::bitsets), std::invalid_argument);
    CHECK(search(Covering(matrix)).first().value()->moves.size() == 24'000);
    CHECK(suits_bitsets(queens(12)));
}

TEST_CASE("a deep search is left to sparse sets, though all its options share an item") {
    Matrix matrix;
    matrix.add_secondary("shared");
    for (std::size_t item = 0; item < 2000; ++item) {
        matrix.add_primary(named('p', item));
        matrix.add_option({named('p', item), "shared:red"});
    }
    CHECK(fits_bitsets(matrix));
    CHECK_FALSE(suits_bitsets(matrix));
}

TEST_CASE("with no primary item, the empty set is the one cover") {
    CHECK(listed(search(Covering(Matrix(), GENERATE(Storage::bitsets, Storage::sparse_sets)))) == Covers(1));
}

TEST_CASE("a sweep finds the covers that brute force does") {
    std::size_t total = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        const Matrix matrix = random_matrix(seed, 1 + seed % 8, static_cast<int>(seed % 17), 3);
        Covers covers;
        sweeping(matrix).for_each([&](const auto& solution) { covers.push_back(solution.moves); });
        std::ranges::for_each(covers, std::ranges::sort);
        std::ranges::sort(covers);
        const Oracle oracle(matrix);
        REQUIRE(covers == Covers(oracle.covers.begin(), oracle.covers.end()));
        REQUIRE(sweeping(matrix).count().value() == covers.size());
        total += covers.size();
    }
    CHECK(total > 200);
    CHECK(sweeping(Matrix()).count().value() == 1);
}

TEST_CASE("a sweep's count is the same with any table and on any threads") {
    std::uint64_t hits = 0;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        const Matrix matrix = seed % 3 == 0 ? random_matrix(seed, 16, 50, 6) : banded_matrix(seed, 10, seed % 5);
        const Count expected = search(Covering(matrix)).count().value();
        const auto sweep = sweeping(matrix);
        const Outcome<Count> outcome = sweep.count();
        REQUIRE(outcome.value() == expected);
        REQUIRE(static_cast<double>(outcome.statistics().table->entries) <= Sweep::of(matrix)->most_subproblems());
        REQUIRE(sweep.memory_limit(200).count().value() == expected);
        REQUIRE(sweep.threads(3).memory_limit(seed % 2 == 0 ? 1000 : 1 << 20).count().value() == expected);
        hits += outcome.statistics().table->hits;
    }
    CHECK(hits > 500);
}

TEST_CASE("a sweep tells each colour of an item from every other") {
    for (const std::size_t colors : {1, 2, 3, 4, 6, 7, 10, 11, 36}) {
        Matrix matrix = read("a b | x\na\nb\na x\nb x\n").matrix;
        for (std::size_t color = 0; color < colors; ++color) {
            matrix.add_option({"a", "x" + named(':', color)});
            matrix.add_option({"b", "x" + named(':', color)});
        }
        // Neither holds x, or one does in any way, or both do in one colour.
        CHECK(sweeping(matrix).count().value() == 1 + 2 * (colors + 1) + colors);
    }
}

TEST_CASE("a sweep uses every bit of the widest boundary, and refuses a wider one") {
    // Each of two primary items takes one of the secondary ones, and they must differ.
    const auto two_of = [](std::size_t size) {
        Matrix matrix = read("a b\n").matrix;
        for (std::size_t item = 0; item < size; ++item) {
            matrix.add_secondary(named('s', item));
            matrix.add_option({"a", named('s', item)});
            matrix.add_option({"b", named('s', item)});
        }
        return matrix;
    };
    Matrix widest = two_of(Sweep::width_limit);
    CHECK(sweeping(widest).count().value() == Sweep::width_limit * (Sweep::width_limit - 1));
    widest.add_option({"a", "s0", named('s', Sweep::width_limit - 1)});
    CHECK(sweeping(widest).count().value() == Sweep::width_limit * Sweep::width_limit - 2);
    CHECK_FALSE(Sweep::of(two_of(Sweep::width_limit + 1)));
}

TEST_CASE("a sweep finds a narrow order of scrambled items, and counts past 128 bits") {
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        CHECK(Sweep::of(dominoes(12, 12, seed))->most_subproblems() < 144 << 12);
    }
    CHECK(to_string(sweeping(dominoes(12, 12, 0)).count().value()) == "53060477521960000");

    // The tilings of a strip two cells high are the Fibonacci numbers.
    BigCount shorter = 1;
    BigCount tilings = 1;
    for (int length = 2; length <= 200; ++length) {
        shorter = std::exchange(tilings, tilings + shorter);
    }
    CHECK(tilings.saturated().overflowed());
    CHECK(sweeping(dominoes(2, 200, 0)).count<BigCount>().value() == tilings);
}

// Checkpoints rely on the order of the items, so these digests of it must never change.
TEST_CASE("a sweep's order of the items is as it was released") {
    const auto digest = [](const Matrix& matrix) {
        const Sweep sweep = Sweep::of(matrix).value();
        std::uint32_t hash = 0;
        for (Sweep::State state; !sweep.is_solution(state); ++state.step) {
            sweep.for_each_move(state, [&](int option) { hash = hash * 31 + option; });
        }
        return hash;
    };
    CHECK(digest(dominoes(9, 14, 1)) == 1516656576);
    CHECK(digest(dominoes(10, 10, 2, {0, 1, 10, 34, 35, 67, 98, 99})) == 11959675);
    CHECK(digest(queens(7)) == 133644140);
    std::uint32_t sum = 0;
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        sum += digest(random_matrix(seed, 40, 40, 14)) + digest(banded_matrix(seed, 20, 4));
    }
    CHECK(sum == 2833476701);
}

TEST_CASE("a sweep suits a large tree whose paths meet, whether or not it has solutions") {
    CHECK(auto_takes_sweep(dominoes(8, 8, 0)));
    CHECK(auto_takes_sweep(dominoes(10, 10, 0, {0, 99})));
    CHECK_FALSE(auto_takes_sweep(dominoes(4, 4, 0)));
    CHECK_FALSE(auto_takes_sweep(queens(11)));

    // These items are only ever held together, so the boundary has far fewer states than its width allows.
    Matrix wide = dominoes(8, 8, 0);
    Words together;
    for (std::size_t item = 0; item < 40; ++item) {
        together.push_back(named('s', item));
        wide.add_secondary(together.back());
    }
    together.emplace_back();
    for (std::size_t cell = 0; cell < 64; ++cell) {
        together.back() = named('p', cell);
        wide.add_option(together);
    }
    CHECK(Sweep::of(wide)->most_subproblems() > 1e12);
    CHECK(auto_takes_sweep(wide));
}

TEST_CASE("a refused option leaves the matrix as it was") {
    Matrix matrix;
    matrix.add_primary("a");
    matrix.add_secondary("x");
    CHECK_THROWS_WITH(matrix.add_option({"a", "x:red", "x:blue"}), containing("'x' is repeated"));
    CHECK_THROWS_WITH(matrix.add_option({}), containing("at least one item"));
    CHECK_THROWS_WITH(matrix.add_primary("two words"), containing("no blank"));
    CHECK(matrix.add_option({"x:blue", "a"}) == 0);
    CHECK(matrix.words(0) == Words{"x:blue", "a"});
    CHECK(matrix.entry_count() == 2);
    CHECK(matrix.item_count() == 2);
}

TEST_CASE("a DLX file has comments, secondary items and colours") {
    const MatrixFile file = read("\xEF\xBB\xBF| title\r\n\r\n p\tq |x y\r\n  | between\r\np x:| y:deep_red\r\nq x\r\n");
    CHECK(file.notes.empty());
    CHECK(file.matrix.is_primary(1));
    CHECK_FALSE(file.matrix.is_primary(2));
    REQUIRE(file.matrix.option_count() == 2);
    CHECK(file.matrix.words(0) == Words{"p", "x:|", "y:deep_red"});
}

TEST_CASE("a DLX file may have comments of other kinds, unless they name items") {
    CHECK(read("// a b\n# rota\na b\n// one\na\n% two\nb\n").matrix.option_count() == 2);
    CHECK(read("# a\n# a\na\n").matrix.words(0) == Words{"#", "a"});
}

TEST_CASE("bytes that are not UTF-8 are refused in a DLX name, and harmless in a comment") {
    CHECK(read("| caf\xE9\np q\nq p\n").matrix.words(0) == Words{"q", "p"});
    CHECK_THROWS_WITH(read("\xA0 \xA1\n\xA0\n\xA1\n"), containing("--encoding"));
    CHECK_THROWS_WITH(read("p q | x\np x:\xA1\xA0\nq x:\xA1\n"), containing("--encoding"));
    CHECK_THROWS_WITH(read("p q | x\np x:red\xA0\nq x:red\n"), containing("--encoding"));
}

TEST_CASE("an exact cover may be a matrix of 0s and 1s") {
    for (const char* text :
         {"1 0 1\n0 1 0\n", "101\n010\n", "Mine,,\n,,\n1,0,1,\n0,1,0,\n", "# mine\n1,0,1\n0,1,0\n", "1,,1\n,1,\n",
          "sep=;\nx;;x\n;x;\n", "ann,1,0,1\nbob,0,1,0\n", "[[1, 0, 1],\n [0, 1, 0]]\n", "1.0 0.0 1.0\n0.0 1.0 0.0\n"}) {
        CAPTURE(text);
        const Matrix matrix = read(text).matrix;
        REQUIRE(matrix.option_count() == 2);
        CHECK(matrix.words(0) == Words{"1", "3"});
        CHECK(matrix.words(1) == Words{"2"});
    }
    CHECK(read("a b c\n1 0 1\n0 1 0\n").matrix.words(0) == Words{"a", "c"});
    CHECK(read(",a,b,c\n0,1,0,1\n1,0,1,0\n").matrix.words(0) == Words{"a", "c"});
    CHECK(read("0 1\n1 0\n").matrix.words(0) == Words{"1", "0"});
    std::istringstream narrow("0 1\n1 0\n");
    CHECK(read_matrix(narrow, MatrixFormat::bits).matrix.words(0) == Words{"2"});
    CHECK_THROWS_WITH(read("#N/A,0,0,1\n0,1,0,0\n"),
                      containing("line 1: a cell of the matrix must be 0, 1 or empty, not '#N/A'"));
    CHECK_THROWS_WITH(read("a,b,c\n1,2,0\n1,0,1\n"),
                      containing("line 2: a cell of the matrix must be 0, 1 or empty, not '2'"));
    CHECK(read("Rota,,\n,,\na,b,c d\n1,,1\n,1,\n").matrix.words(0) == Words{"a", "c_d"});
    CHECK_THROWS_WITH(read("1 0 1\n0 1\n"), containing("line 2: a matrix must have rows of one length"));
}

TEST_CASE("a DLX file may have long lines and long names") {
    std::string line(5000, 'n');
    for (std::size_t item = 0; item < 5000; ++item) {
        line += " " + named('p', item);
    }
    CHECK(read(line + "\n" + line + "\n").matrix.entry_count() == 5001);
}

TEST_CASE("a fault in a DLX file gets its line and its cause") {
    const std::map<std::string, std::string> faults{{"| nothing\n", "no line of items"},
                                                    {"a b a\n", "line 1: the item 'a' is declared twice"},
                                                    {"a | b | c\n", "line 1: the line of items has a second '|'"},
                                                    {"a b\n|3 a\nb |1\n", "line 2: this may be a comment or an option"},

                                                    {"a b\na\n\nb c\n", "line 4: the item 'c' is unknown"},
                                                    {"a b\nb a b\n", "line 2: the item 'b' is repeated"},
                                                    {"a b\na:red\n", "line 2: the item 'a' is primary"},
                                                    {"a | x\na x:\n", "line 2: the item 'x' has no colour"},

                                                    {"a b\na | b\n", "a comment takes a line of its own"},
                                                    {"My title\na b\n", "line 1 was read as the items"}};
    for (const auto& [text, message] : faults) {
        CHECK_THROWS_AS(read(text), InputError);
        CHECK_THROWS_WITH(read(text), containing(message));
    }
}

TEST_CASE("what may be a mistake in a DLX file gets a note") {
    CHECK(read("a | x\nx\na\n").notes == Words{"line 2: an option with no primary item is in no solution"});
    CHECK_THAT(read("a b\na\n").notes.at(0), containing("'b' is in no option"));
    CHECK_THAT(read("a\na").notes.at(0), containing("line 2 has no line end"));
}

}  // namespace exact_cover_test
