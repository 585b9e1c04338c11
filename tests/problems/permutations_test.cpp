#include "backtrack/problems/permutations/permutations.hpp"

#include <numeric>
#include <set>

#include "backtrack/problems/permutations/costas.hpp"
#include "support/catch.hpp"

namespace permutations_test {

using namespace backtrack;
using namespace backtrack::permutations;

namespace {

using Values = std::vector<int>;

bool is_deranged(const Values& values) {
    return std::ranges::none_of(std::views::iota(0, static_cast<int>(values.size())),
                                [&](int place) { return values[place] == place; });
}

bool is_costas(const Values& values) {
    std::set<std::pair<std::size_t, int>> offsets;
    for (std::size_t right = 0; right < values.size(); ++right) {
        for (std::size_t left = 0; left < right; ++left) {
            if (!offsets.emplace(right - left, values[right] - values[left]).second) {
                return false;
            }
        }
    }
    return true;
}

std::vector<Values> brute_force(int n, bool (*keep)(const Values&)) {
    std::vector<Values> found;
    Values values(n);
    std::iota(values.begin(), values.end(), 0);
    do {
        if (keep(values)) {
            found.push_back(values);
        }
    } while (std::ranges::next_permutation(values).found);
    return found;
}

template <AnySearch S>
std::vector<Values> listing(const S& search) {
    std::vector<Values> found;
    search.threads(2).for_each([&](const auto& solution) { found.push_back(solution.moves); });
    return found;
}

}  // namespace

TEST_CASE("permutation problems agree with brute force") {
    const int n = GENERATE(range(0, 8));
    CHECK(listing(search(Permutations(n))) == brute_force(n, [](const Values&) { return true; }));
    CHECK(listing(search(Permutations(n)).where(no_fixed_point)) == brute_force(n, is_deranged));
    CHECK(listing(search(Costas(n))) == brute_force(n, is_costas));
}

TEST_CASE("permutation problems work at their full width and refuse more") {
    CHECK(is_deranged(search(Permutations(64)).where(no_fixed_point).first().value()->moves));

    struct Start : Costas {
        bool is_solution(const State& s) const { return s.size == 12; }
    };
    const auto starts = listing(search(Start{Costas(32)}).shuffle(1).solution_limit(200));
    CHECK(starts.size() == 200);
    CHECK(std::ranges::all_of(starts, is_costas));
    CHECK_THROWS_AS(Permutations(65), std::invalid_argument);
    CHECK_THROWS_AS(Costas(33), std::invalid_argument);
}

}  // namespace permutations_test
