#include "backtrack/analysis/detail/erased.hpp"

#include "backtrack/detail/model/labels.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::Role;

std::uint64_t Erased::parts_on(Role role) const {
    if (role == Role::symmetry && kind != Kind::count && !settings.representatives) {
        return 0;
    }
    return parts_where(labels, [role](Role each) { return each == role; }) & ~settings.switched_off;
}

std::uint64_t Erased::pruners_on() const {
    return parts_on(Role::move_pruner) | parts_on(Role::rest_pruner) | parts_on(Role::state_pruner);
}

}  // namespace backtrack::analysis::detail
