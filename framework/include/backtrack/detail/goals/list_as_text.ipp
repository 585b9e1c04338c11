#pragma once

#include <cstring>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/list_as_text.hpp"

namespace backtrack::detail {

// In `Slice::texts`, each text follows its size.
BACKTRACK_DEFINITION bool TextListing::add(std::string_view text, Slice& slice) {
    constexpr std::size_t enough_bytes = 1 << 17;
    const std::uint64_t size = text.size();
    slice.texts.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
    slice.counters.solutions += 1;
    slice.bulk = 1 + slice.texts.size() / 1024;
    return slice.texts.size() < enough_bytes;
}

BACKTRACK_DEFINITION std::optional<Status> TextListing::accept(Slice& slice, StopSignal& /*stop_signal*/) {
    bool wants_more = true;
    for (std::string_view rest = slice.texts; !rest.empty();) {
        std::uint64_t size = 0;
        std::memcpy(&size, rest.data(), sizeof size);
        not_taken_ += wants_more ? 0 : 1;
        wants_more = wants_more && take_(rest.substr(sizeof size, size));
        rest.remove_prefix(sizeof size + size);
    }
    return wants_more ? std::nullopt : std::optional(Status::interrupted);
}

BACKTRACK_DEFINITION Outcome<Count> TextListing::outcome(RunResult&& result) const {
    return {static_cast<std::uint64_t>(result.counters.solutions) - not_taken_, result.status,
            std::move(result.statistics)};
}

}  // namespace backtrack::detail
