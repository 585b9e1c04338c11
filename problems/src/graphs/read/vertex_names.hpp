#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::graphs::read {

/// Numbers the names of vertices from 0, in order of first appearance.
class VertexNames {
public:
    /// The number of `name`, which is added if new. Throws `InputError` for `line` past the vertex limit.
    std::uint32_t add(std::string_view name, std::size_t line);

    /// The number of `name`, if it was added.
    std::optional<std::uint32_t> find(std::string_view name) const;

    /// The names, by number.
    const std::vector<std::string>& all() const { return names_; }

    /// The numbers in the numeric order of their names, or nothing unless every name is an integer.
    std::optional<std::vector<std::uint32_t>> numeric_order() const;

    /// Gives the names up.
    std::vector<std::string> release() && { return std::move(names_); }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    // Look-ups dominate the reading of a large edge list. A name of up to eight bytes is its own key, so that one
    // costs a single cache miss, where std::unordered_map takes three.
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t length = 0;
        std::uint32_t vertex = vacant;
    };

    std::size_t position_of(std::string_view name, std::uint64_t key) const;
    std::size_t home_of(std::uint64_t key) const;
    void grow();

    std::vector<std::string> names_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace backtrack::graphs::read
