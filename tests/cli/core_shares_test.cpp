#include "cli/long_runs/core_shares.hpp"

#include "support/catch.hpp"

using backtrack::cli::detail::core_shares;
using backtrack::cli::detail::Placement;
using Threads = std::vector<unsigned>;

TEST_CASE("ranks divide the cores that they were given") {
    const Placement left{"a", {0, 1, 2, 3}};
    const Placement right{"a", {4, 5, 6, 7}};
    CHECK(core_shares({left, right}) == Threads{4, 4});
    CHECK(core_shares({left, left, right}) == Threads{2, 2, 4});
    CHECK(core_shares({left, {"b", left.cores}}) == Threads{4, 4});
    CHECK(core_shares(std::vector(9, left)) == Threads(9, 1));
}

TEST_CASE("ranks divide a quota only if they are under the same one") {
    const Placement left{"a", {0, 1, 2, 3}, {2, "job"}};
    CHECK(core_shares({left, {"a", {4, 5, 6, 7}, {2, "job"}}}) == Threads{1, 1});
    CHECK(core_shares({left, {"a", {4, 5, 6, 7}, {2, "other job"}}}) == Threads{2, 2});
}
