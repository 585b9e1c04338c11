#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

namespace backtrack::detail {

/// Some of a model's rules, each known by its place among the model's labels.
class RuleSet {
public:
    bool contains(std::size_t rule) const;
    bool empty() const { return rules_.empty(); }

    /// In rising order.
    auto begin() const { return rules_.begin(); }
    auto end() const { return rules_.end(); }

    void insert(std::size_t rule);

    RuleSet& operator|=(const RuleSet& other);
    friend RuleSet operator|(RuleSet left, const RuleSet& right) { return left |= right; }

    /// Those on the left that are not on the right.
    friend RuleSet operator-(RuleSet left, const RuleSet& right) { return left -= right; }
    RuleSet& operator-=(const RuleSet& other);

private:
    std::vector<std::size_t> rules_;
};

}  // namespace backtrack::detail
