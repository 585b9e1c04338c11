#include "vertex_names.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/graphs/graph_file.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace backtrack::graphs::read {
namespace {

bool is_own_key(std::string_view name) { return name.size() <= sizeof(std::uint64_t); }

std::uint64_t key_of(std::string_view name) {
    if (!is_own_key(name)) {
        return std::hash<std::string_view>()(name);
    }
    std::uint64_t key = 0;
    for (const char byte : name) {
        key = key << 8 | static_cast<unsigned char>(byte);
    }
    return key;
}

/// A key that sorts integers of any length by absolute value, and the spellings of one value in a fixed order.
auto magnitude(std::string_view integer) {
    const auto digits = integer.substr(std::min(integer.find_first_not_of("+-0"), integer.size()));
    return std::tuple(digits.size(), digits, integer);
}

}  // namespace

std::uint32_t VertexNames::add(std::string_view name, std::size_t line) {
    const auto key = key_of(name);
    Slot& slot = slots_[position_of(name, key)];
    if (slot.vertex != vacant) {
        return slot.vertex;
    }
    if (names_.size() == vertex_limit) {
        throw InputError(line, fmt::format("the graph has more than the limit of {} vertices", vertex_limit));
    }
    const auto vertex = static_cast<std::uint32_t>(names_.size());
    slot = {key, static_cast<std::uint32_t>(name.size()), vertex};
    names_.emplace_back(name);
    if (names_.size() * 2 > slots_.size()) {
        grow();
    }
    return vertex;
}

std::optional<std::uint32_t> VertexNames::find(std::string_view name) const {
    const auto vertex = slots_[position_of(name, key_of(name))].vertex;
    return vertex == vacant ? std::nullopt : std::optional(vertex);
}

std::optional<std::vector<std::uint32_t>> VertexNames::numeric_order() const {
    struct Entry {
        std::int64_t value;  // saturated: some networks have identifiers of 21 digits
        std::uint32_t vertex;
    };
    std::vector<Entry> entries;
    for (const auto& name : names_) {
        if (!text::is_integer(name)) {
            return std::nullopt;
        }
        entries.push_back({text::parse_integer(name).value_or(name.starts_with('-') ? INT64_MIN : INT64_MAX),
                           static_cast<std::uint32_t>(entries.size())});
    }
    std::ranges::sort(entries, [this](const Entry& left, const Entry& right) {
        if (left.value != right.value) {
            return left.value < right.value;
        }
        return left.value < 0 ? magnitude(names_[right.vertex]) < magnitude(names_[left.vertex])
                              : magnitude(names_[left.vertex]) < magnitude(names_[right.vertex]);
    });
    std::vector<std::uint32_t> order(entries.size());
    std::ranges::transform(entries, order.begin(), &Entry::vertex);
    return order;
}

std::size_t VertexNames::position_of(std::string_view name, std::uint64_t key) const {
    for (std::size_t position = home_of(key);; position = (position + 1) & (slots_.size() - 1)) {
        const Slot& slot = slots_[position];
        if (slot.vertex == vacant ||
            (slot.key == key && slot.length == name.size() && (is_own_key(name) || names_[slot.vertex] == name))) {
            return position;
        }
    }
}

std::size_t VertexNames::home_of(std::uint64_t key) const {
    // Keys made of digits differ in few bits, which two rounds spread over the word.
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    key *= golden_ratio;
    key = (key ^ key >> 32) * golden_ratio;
    return (key >> 32) & (slots_.size() - 1);
}

void VertexNames::grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
        if (slot.vertex == vacant) {
            continue;
        }
        std::size_t position = home_of(slot.key);
        while (slots_[position].vertex != vacant) {
            position = (position + 1) & (slots_.size() - 1);
        }
        slots_[position] = slot;
    }
}

}  // namespace backtrack::graphs::read
