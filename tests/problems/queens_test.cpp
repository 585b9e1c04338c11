#include <numeric>

#include "backtrack/problems/queens/arrays.hpp"
#include "backtrack/problems/queens/bitboard.hpp"
#include "backtrack/problems/queens/board.hpp"
#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "support/catch.hpp"

namespace queens_test {

using namespace backtrack;
using namespace backtrack::queens;

namespace {

using Columns = std::vector<int>;

std::vector<Columns> brute_force(int n) {
    std::vector<Columns> found;
    Columns columns(n);
    std::iota(columns.begin(), columns.end(), 0);
    do {
        bool safe = true;
        for (int row = 0; row < n; ++row) {
            for (int above = 0; above < row; ++above) {
                safe = safe && std::abs(columns[row] - columns[above]) != row - above;
            }
        }
        if (safe) {
            found.push_back(columns);
        }
    } while (std::ranges::next_permutation(columns).found);
    return found;
}

template <AnySearch S>
std::vector<Columns> listing(const S& search) {
    std::vector<Columns> found;
    search.for_each([&](const auto& solution) { found.push_back(columns(solution)); });
    return found;
}

}  // namespace

TEST_CASE("queens are listed in lexicographic order") {
    const int n = GENERATE(range(0, 9));
    const std::vector<Columns> expected = brute_force(n);
    CHECK(listing(arrays(n)) == expected);
    CHECK(listing(search(Bitboard(n)).threads(2)) == expected);
}

TEST_CASE("the pruners of arrays change the nodes and not the answer") {
    const auto outcome = [](int n, const std::vector<std::string>& pruners) {
        return arrays(n).use_pruners(pruners).count();
    };
    CHECK(outcome(8, {"columns", "diagonals"}).statistics().nodes == 2057);
    CHECK(outcome(8, {"columns"}).statistics().nodes == 109601);
    for (int n = 0; n <= 6; ++n) {
        CHECK(outcome(n, {}).value() == brute_force(n).size());
        CHECK(outcome(n, {"columns"}).value() == brute_force(n).size());
        CHECK(outcome(n, {"diagonals"}).value() == brute_force(n).size());
    }
}

TEST_CASE("arrays with no pruner enters every placement", "[heavy]") {
    const auto outcome = arrays(8).use_pruners({}).count();
    CHECK(outcome.statistics().nodes == 19173961);
    CHECK(outcome.value() == 92);
}

TEST_CASE("every strategy gives the known counts") {
    const std::vector<int> known{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680};
    const int n = GENERATE(range(0, 12));
    const auto plain = search(Bitboard(n)).count();
    CHECK(plain.value() == known[n]);
    CHECK(vector_search(Bitboard(n)).count().value() == known[n]);
    CHECK(vector_search(Bitboard(n)).count().statistics().nodes == plain.statistics().nodes);

    const auto reduced = with_symmetry(search(BorderFirst(n)));
    const auto tuned = with_symmetry(vector_search(BorderFirst(n)));
    CHECK(reduced.count().value() == known[n]);
    CHECK(reduced.use_pruners({}).count().value() == known[n]);
    CHECK(tuned.threads(2).count().value() == known[n]);
    CHECK(tuned.count().statistics().nodes == reduced.count().statistics().nodes);
}

TEST_CASE("the tuned path counts 14 queens", "[heavy]") {
    CHECK(with_symmetry(vector_search(BorderFirst(14))).threads(2).count().value() == 365596);
}

TEST_CASE("bitboards work at their full width and refuse more") {
    const auto depths = [](const auto& search) {
        return search.depth_limit(2).record_depths().count().statistics().nodes_per_depth;
    };
    CHECK(depths(vector_search(Bitboard(32))) == depths(arrays(32)));

    const auto wide = [](const auto& search) {
        return search.node_limit(20000).record_depths().count().statistics().nodes_per_depth;
    };
    CHECK(wide(with_symmetry(vector_search(BorderFirst(32)))) == wide(with_symmetry(search(BorderFirst(32)))));
    CHECK_THROWS_AS(Bitboard(33), std::invalid_argument);
    CHECK_THROWS_AS(BorderFirst(-1), std::invalid_argument);
}

TEST_CASE("a board is drawn with Q and dots") {
    CHECK(draw(Columns{1, 3, 0, 2}) == ".Q..\n...Q\nQ...\n..Q.");
    CHECK(draw(Columns{}).empty());
}

}  // namespace queens_test
