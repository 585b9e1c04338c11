#include "framework/goal_properties.hpp"

using namespace test;

TEST_CASE("in-place state with bits agrees with the oracle") { require_style_like_oracle<InPlaceWithBits>(); }

TEST_CASE("in-place state with a lazy view agrees with the oracle") {
    require_style_like_oracle<InPlaceWithLazyView>();
}

TEST_CASE("a search with no rules agrees with the oracle") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Trial trial(seed);
        trial.constrained = trial.ordered = false;
        trial.pruners.clear();
        require_goals_like_oracle(trial.configure(backtrack::search(InPlaceWithBits{{trial.tree}})), trial);
    }
}
