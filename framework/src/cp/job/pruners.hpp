#pragma once

// A model's constraints as named pruners, and its tree for each choice of them.

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "cp/search/plan.hpp"

namespace backtrack::cp::detail {

class Pruners {
public:
    using IsOn = std::function<bool(std::size_t pruner)>;

    explicit Pruners(const Tree& tree);

    /// The names of the groups come first. The others set a strength, and are off by default.
    const std::vector<std::string>& names() const { return names_; }
    const std::vector<std::string>& group_names() const { return base_.model().group_names; }

    /// For `check`, the user's own propagators only judge fixed values, and each of their groups has a shadow in which
    /// it propagates.
    Tree tree(const IsOn& is_on, bool is_for_check = false) const;

private:
    Plan compiled(const Strengths& strengths) const;

    Plan base_;
    std::vector<std::string> names_;
    std::vector<std::pair<std::size_t, Strength>> strengths_;  ///< the group and strength of each later name
    std::vector<bool> has_user_code_;                          ///< by group
    mutable std::mutex mutex_;
    mutable std::map<Strengths, Plan> plans_;
};

}  // namespace backtrack::cp::detail
