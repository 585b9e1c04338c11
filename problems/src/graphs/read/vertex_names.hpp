#pragma once

#include <bit>
#include <numeric>

#include "formats.hpp"

namespace backtrack::graphs::read {

/// Numbers the names of vertices from 0, in order of first appearance. Look-ups dominate the reading of a large edge
/// list, which takes over twice as long with a map of nodes. Here a short name costs one cache miss.
class VertexNames {
public:
    /// The number of `name`, which is added if new. Throws `InputError` for `line` past the vertex limit, and for
    /// a name that could not be decoded.
    std::uint32_t add(std::string_view name, std::size_t line) {
        if (const auto known = find(name)) {
            return *known;
        }
        require_readable(name, line);
        if (names_.emplace_back(name); names_.size() > vertex_limit) {
            refuse(line, "the graph has more than the limit of {} vertices", vertex_limit);
        }
        const bool grows = 2 * names_.size() > slots_.size();
        if (grows) {
            slots_ = std::vector<Slot>(2 * slots_.size());
        }
        for (std::size_t vertex = grows ? 0 : names_.size() - 1; vertex < names_.size(); ++vertex) {
            slots_[position_of(names_[vertex])] = {key_of(names_[vertex]), vertex};
        }
        return static_cast<std::uint32_t>(names_.size() - 1);
    }

    /// The number of `name`, if it was added.
    std::optional<std::uint32_t> find(std::string_view name) const {
        const auto [key, vertex] = slots_[position_of(name)];
        return key == 0 ? std::nullopt : std::optional(vertex);
    }

    /// The names, by number.
    const std::vector<std::string>& all() const { return names_; }

private:
    using Slot = std::pair<std::uint64_t, std::uint32_t>;  ///< a key, or 0 if it is vacant, and a vertex

    /// A name of up to seven bytes is its own key, after a 1. Any other has a hash with the top bit set.
    static std::uint64_t key_of(std::string_view name) {
        const auto append = [](std::uint64_t key, unsigned char byte) { return key << 8 | byte; };
        return name.size() > 7 ? std::hash<std::string_view>()(name) | 1ULL << 63
                               : std::accumulate(name.begin(), name.end(), 1ULL, append);
    }

    /// The slot of `name`, or the vacant one that it would take.
    std::size_t position_of(std::string_view name) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;  // keys of digits differ in few bits, so two rounds
        const std::uint64_t key = key_of(name);
        for (std::size_t probe = std::rotl(key * golden_ratio, 32) * golden_ratio >> 32;; ++probe) {
            const auto [held, vertex] = slots_[probe & (slots_.size() - 1)];
            if (held == 0 || (held == key && (name.size() <= 7 || names_[vertex] == name))) {
                return probe & (slots_.size() - 1);
            }
        }
    }

    std::vector<std::string> names_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace backtrack::graphs::read
