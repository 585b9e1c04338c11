#pragma once

// Versions 0.1.0 and 0.2.0 wrote checkpoints in format 1. They are upgraded as they are read.

#include "common/json_forms.hpp"

namespace backtrack::detail {

/// Gives a record the keys of format 2.
inline void upgrade_from_format_1(Json& record) {
    // Version 0.1.0 wrote neither of the first two.
    record.emplace("undealt", !record.at("shard").is_null() && record.at("rounds").empty());
    record.emplace("shard_scheme", 1U);
    record["version"] = "";
    record["lacks_states"] = true;
    for (Json& round : record.at("rounds")) {
        round.update({{"samples", Json::array()}, {"best_cost", Json::array()}, {"state_bytes", 0U}});
    }
}

}  // namespace backtrack::detail
