#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::detail {

/// A hash that is the same on every machine. Saved files depend on it.
class Digest {
public:
    void add(std::uint64_t number) { value_ = derive_seed(value_, number); }

    void add(const std::vector<std::uint64_t>& numbers) {
        add(numbers.size());
        for (const std::uint64_t number : numbers) {
            add(number);
        }
    }

    void add(std::string_view text) {
        add(text.size());
        for (const char each : text) {
            add(static_cast<unsigned char>(each));
        }
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

/// Of the goal, of the settings that shape the tree, and of the children along a few seeded paths. Throws
/// std::logic_error if a rule changes its verdict on the way.
std::uint64_t fingerprint(const Round& round);

}  // namespace backtrack::detail
