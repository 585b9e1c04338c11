#include "framework/goal_properties.hpp"

using namespace test;

TEST_CASE("copied state with a light range agrees with the oracle") { require_style_like_oracle<CopiedWithIota>(); }

// Only without a prune_rest_if does the walk jump back over finished frames.
TEST_CASE("copied state with no prune_rest_if agrees with the oracle") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Trial trial(seed);
        trial.ordered = false;
        std::erase_if(trial.pruners, [](const std::string& name) { return name != "move"; });
        const auto search = backtrack::search(CopiedWithIota{{trial.tree}})
                                .where(move_allowed)
                                .prune_move_if("move", cuts_move)
                                .where(state_allowed);
        require_goals_like_oracle(trial.configure(search), trial);
    }
}

TEST_CASE("copied state with a generator agrees with the oracle") { require_style_like_oracle<CopiedWithGenerator>(); }

TEST_CASE("copied state with a lazy view agrees with the oracle") { require_style_like_oracle<CopiedWithLazyView>(); }
