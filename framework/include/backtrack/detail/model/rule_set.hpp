#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

namespace backtrack::detail {

/// Some of a model's rules, each known by its place among the model's labels.
class RuleSet {
public:
    bool contains(std::size_t rule) const { return std::ranges::binary_search(rules_, rule); }
    bool empty() const { return rules_.empty(); }

    /// In rising order.
    auto begin() const { return rules_.begin(); }
    auto end() const { return rules_.end(); }

    [[gnu::noinline]] void insert(std::size_t rule) {
        if (!contains(rule)) {
            rules_.insert(std::ranges::lower_bound(rules_, rule), rule);
        }
    }

    [[gnu::noinline]] RuleSet& operator|=(const RuleSet& other) {
        for (const std::size_t rule : other) {
            insert(rule);
        }
        return *this;
    }
    friend RuleSet operator|(RuleSet left, const RuleSet& right) { return left |= right; }

    /// Those on the left that are not on the right.
    [[gnu::noinline]] friend RuleSet operator-(RuleSet left, const RuleSet& right) {
        std::erase_if(left.rules_, [&](std::size_t rule) { return right.contains(rule); });
        return left;
    }

private:
    std::vector<std::size_t> rules_;
};

}  // namespace backtrack::detail
