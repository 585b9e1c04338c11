// Exact cover with multiplicities, costs and symmetries, against a test of every set of options.

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include "backtrack/bits.hpp"
#include "backtrack/problems/exact_cover/classes.hpp"
#include "backtrack/problems/exact_cover/matrix_file.hpp"
#include "backtrack/problems/exact_cover/sweep.hpp"
#include "support/catch.hpp"

namespace multiple_cover_test {

using namespace backtrack;
using namespace backtrack::exact_cover;

namespace {

using OptionSet = std::uint32_t;

OptionSet set_of(const std::vector<int>& options) {
    return std::accumulate(options.begin(), options.end(), 0U,
                           [](OptionSet set, int option) { return set | 1U << option; });
}

bool is_cover(const Matrix& matrix, OptionSet set) {
    std::vector<std::multiset<int>> colors(matrix.item_count());
    for (const int option : bit_indices(set)) {
        if (std::ranges::none_of(matrix.entries(option), [&](Entry entry) { return matrix.is_primary(entry.item); })) {
            return false;
        }
        for (const auto [item, color] : matrix.entries(option)) {
            colors[item].insert(color);
        }
    }
    return std::ranges::all_of(std::views::iota(0, matrix.item_count()), [&](int item) {
        const std::multiset<int>& held = colors[item];
        const bool has_one_color = !held.empty() && *held.begin() != Entry::no_color && *held.begin() == *held.rbegin();
        return has_one_color || (std::ssize(held) >= matrix.multiplicity(item).least &&
                                 std::ssize(held) <= matrix.multiplicity(item).most);
    });
}

std::multiset<OptionSet> brute_force(const Matrix& matrix) {
    std::multiset<OptionSet> covers;
    for (OptionSet set = 0; set < 1U << matrix.option_count(); ++set) {
        if (is_cover(matrix, set)) {
            covers.insert(set);
        }
    }
    return covers;
}

template <AnySearch S>
std::multiset<OptionSet> listed(const S& search) {
    std::multiset<OptionSet> covers;
    search.for_each([&](const auto& found) { covers.insert(set_of(found.moves)); });
    return covers;
}

Multiplicity random_multiplicity(std::mt19937& random) {
    const int least = static_cast<int>(random() % 3);
    return {least, std::max(least + static_cast<int>(random() % 3), 1)};
}

Matrix random_matrix(std::uint32_t seed, int items, int options, unsigned rarity) {
    std::mt19937 random(seed);
    Matrix matrix;
    for (int item = 0; item < items; ++item) {
        const std::string name = std::to_string(item);
        random() % 4 == 0 ? matrix.add_secondary(name)
                          : matrix.add_primary(name, seed % 4 == 0 ? Multiplicity() : random_multiplicity(random));
    }
    while (matrix.option_count() < options) {
        std::vector<std::string> words;
        for (int item = 0; item < items; ++item) {
            if (random() % rarity == 0) {
                words.push_back(matrix.name(item) +
                                (matrix.is_primary(item) ? "" : std::array{"", ":red", ":red", ":blue"}[random() % 4]));
            }
        }
        if (!words.empty()) {
            matrix.set_cost(matrix.add_option(words), static_cast<std::int64_t>(random() % 20));
        }
    }
    return matrix;
}

Matrix read(const std::string& text) {
    std::istringstream input(text);
    return read_matrix(input).matrix;
}

}  // namespace

TEST_CASE("covers with multiplicities are brute force's, and the bound on their cost holds") {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const Matrix matrix = random_matrix(seed, static_cast<int>(1 + seed % 5), static_cast<int>(seed % 9), 2);
        const std::multiset<OptionSet> covers = brute_force(matrix);
        for (const Storage storage : {Storage::bitsets, Storage::sparse_sets}) {
            const Covering covering(matrix, storage);
            auto all = search(covering).threads(1 + seed % 2);
            backtrack::detail::Access::settings(all).forced_slice = seed % 3;
            REQUIRE(listed(all) == covers);
            all.for_each([&](const auto& found) {
                Covering::State state = covering.root();
                std::int64_t cost = 0;
                for (const int option : found.moves) {
                    REQUIRE(covering.cost_bound(state, option) <= Covering::cost(found.state));
                    covering.apply(state, option);
                    cost += matrix.cost(option);
                }
                REQUIRE(Covering::cost(found.state) == cost);
            });
        }
        REQUIRE(Sweep::of(matrix).has_value() == !matrix.has_multiplicities());
    }
}

TEST_CASE("both storages search one tree with multiplicities, also where bitsets are packed") {
    for (std::uint32_t seed = 1; seed < 8; seed += 2) {
        const Matrix matrix = random_matrix(seed, 24, 400, 4);
        const auto opening = [&](Storage storage) {
            const Covering covering(matrix, storage);
            std::vector<int> seen;
            std::mt19937 random(seed);
            for (int descent = 0; descent < 100; ++descent) {
                Covering::State state = covering.root();
                for (std::size_t first = seen.size();; first = seen.size()) {
                    covering.for_each_move(state, [&](int option) { seen.push_back(option); });
                    if (seen.size() == first) {
                        break;
                    }
                    covering.apply(state, seen[first + random() % (seen.size() - first)]);
                }
            }
            return seen;
        };
        REQUIRE(opening(Storage::bitsets) == opening(Storage::sparse_sets));
    }
}

TEST_CASE("covers up to a group are one of each class") {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        // A ring of items round a hub, and options that each come in every rotation.
        std::mt19937 random(seed);
        const int ring = static_cast<int>(2 + seed % 3);
        Matrix matrix;
        const Multiplicity each = seed % 2 == 0 ? Multiplicity() : random_multiplicity(random);
        for (int item = 0; item < ring; ++item) {
            matrix.add_primary(std::to_string(item), each);
        }
        matrix.add_primary("hub", seed % 5 == 0 ? Multiplicity{0, 2} : Multiplicity());
        for (int shape = 0; shape < 9 / ring; ++shape) {
            const auto items = static_cast<std::uint32_t>(1 + random() % ((2U << ring) - 1));
            for (int turn = 0; turn < ring; ++turn) {
                std::vector<std::string> words;
                for (const int item : bit_indices(items)) {
                    words.push_back(matrix.name(item == ring ? ring : (item + turn) % ring));
                }
                matrix.add_option(words);
            }
        }
        const ItemPermutation rotation = read_cycles(matrix, std::string("0 1 2 3").substr(0, 2 * ring - 1) + "|hub");
        const Symmetries group(matrix, {rotation});
        const auto class_of = [&](OptionSet set) {
            std::vector<int> options;
            std::ranges::copy(bit_indices(set), std::back_inserter(options));
            for (int turn = 1; turn < ring; ++turn) {
                options = group.image(0, options);
                REQUIRE(is_cover(matrix, set_of(options)));
                set = std::min(set, set_of(options));
            }
            return set;
        };
        std::set<OptionSet> classes;
        std::ranges::transform(brute_force(matrix), std::inserter(classes, classes.end()), class_of);
        std::multiset<OptionSet> found;
        std::ranges::transform(listed(up_to(Covering(matrix), {rotation})), std::inserter(found, found.end()),
                               class_of);
        REQUIRE(std::ranges::equal(found, classes));
    }
}

TEST_CASE("a generator that is no symmetry of the matrix is refused with the cause") {
    const Matrix matrix = read("a b c 2|d | x\na x:red |1\nb x:red |1\nc x:blue |1\nd\n");
    const auto group = [&](std::string_view cycles) { return Symmetries(matrix, {read_cycles(matrix, cycles)}); };
    CHECK(group("a b").image(0, {0, 3}) == std::vector{1, 3});
    CHECK_THROWS_WITH(group("a c"), containing("turns the option 'c x:blue' into 'a x:blue', which is no option"));
    CHECK_THROWS_WITH(group("a d"), containing("not to be held equally often"));
    CHECK_THROWS_WITH(group("a b | b c"), containing("'b' comes twice"));
    CHECK_THROWS_WITH(group("a z"), containing("'z' is unknown"));
}

TEST_CASE("a DLX file may have multiplicities and costs") {
    const Matrix matrix = read("1|a 2|b 0:3|c |x\na b |7\n|a comment\nb |2 c x:| |3\nc\n");
    CHECK(matrix.multiplicity(0) == Multiplicity());
    CHECK(matrix.multiplicity(1) == Multiplicity{2, 2});
    CHECK(matrix.multiplicity(2) == Multiplicity{0, 3});
    CHECK(std::vector{matrix.cost(0), matrix.cost(1), matrix.cost(2)} == std::vector<std::int64_t>{7, 5, 0});
    CHECK(read("2|0 2|1 10\n0 1 10 |1\n0 1 |0\n").option_count() == 2);
    const std::map<std::string, std::string> faults{
        {"3:2|a\n", "line 1: the item 'a' needs a multiplicity"},
        {"0|a\n", "line 1: the item 'a' needs a multiplicity"},
        {"1:2:3|a\n", "must be like 2|name"},
        {"99999999999|a\n", "must be like 2|name"},
        {"2| a\n", "must be like 2|name"},
        {"a | 2|x\n", "is a secondary item"},
        {"a\na |-1\n", "line 2: '|-1' is no cost"},
        {"a\na |1.5\n", "line 2: '|1.5' is no cost"},
        {"a\na|7\n", "a cost has a blank before it"},
        {"a\na |1000000000000000000\na |1\n", "line 3: the costs come to more"}};
    for (const auto& [text, message] : faults) {
        CHECK_THROWS_WITH(read(text), containing(message));
    }
}

}  // namespace multiple_cover_test
