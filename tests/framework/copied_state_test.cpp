#include "framework/goal_properties.hpp"

using namespace test;

TEST_CASE("copied state with a light range agrees with the oracle") { require_style_like_oracle<CopiedWithIota>(); }

TEST_CASE("copied state with a generator agrees with the oracle") { require_style_like_oracle<CopiedWithGenerator>(); }

TEST_CASE("copied state with a lazy view agrees with the oracle") { require_style_like_oracle<CopiedWithLazyView>(); }
