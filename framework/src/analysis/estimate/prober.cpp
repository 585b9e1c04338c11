#include "prober.hpp"

#include <algorithm>
#include <memory>
#include <vector>

namespace backtrack::analysis::detail {

namespace {

struct Member {
    std::unique_ptr<Navigator> navigator;
    double weight;  ///< by symmetry
};

struct Child {
    std::size_t parent;
    std::size_t rank;
    double weight;
};

/// What is the same for every node.
struct Rules {
    BoundState bound_state;
    std::uint64_t parts;
    std::uint64_t ends_siblings;
    bool judges_states;
    bool weighs;
};

Rules rules_of(const Erased& subject, const BoundState& bound_state) {
    const auto judges_states = [](const Label& label) {
        return label.role == Role::state_pruner || label.role == Role::state_constraint;
    };
    return {bound_state, subject.pruners_on() | subject.parts_on(Role::symmetry),
            subject.settings.reorders() ? 0 : subject.parts_on(Role::rest_pruner),
            std::ranges::any_of(subject.labels, judges_states), !subject.settings.representatives};
}

/// Adds the children that the search would enter.
void expand(const Rules& rules, const Member& member, std::size_t place, std::vector<Child>& children) {
    const auto& [bound_state, parts, ends_siblings, judges_states, weighs] = rules;
    Navigator& navigator = *member.navigator;
    const std::size_t moves = navigator.list();
    for (std::size_t rank = 0; rank < moves; ++rank) {
        const RuleResults move = navigator.rule_on_move(rank, parts, bound_state);
        if ((move.cuts & ends_siblings) != 0) {
            return;
        }
        if (!move.allowed || move.cuts != 0 || move.weight == 0) {
            continue;
        }
        RuleResults state;
        if (judges_states) {
            navigator.enter(rank);
            state = navigator.rule_on_state(parts, bound_state);
            navigator.leave();
        }
        if (state.allowed && state.cuts == 0) {
            children.push_back({place, rank, weighs ? member.weight * static_cast<double>(move.weight) : 1});
        }
    }
}

double multiplicity(const Erased& subject, const Navigator& solution, double& seconds) {
    if (!subject.has_multiplicity) {
        return 1;
    }
    const backtrack::detail::Stopwatch clock;
    const Count many = solution.multiplicity();
    seconds += clock.seconds();
    return static_cast<double>(many);
}

}  // namespace

std::optional<Probe> probe(const Erased& subject, const BoundState& bound_state, std::size_t width,
                           backtrack::detail::Random& random, const std::function<bool()>& gives_up) {
    std::vector<Member> level;
    level.push_back({subject.at_root(), 1});
    const RuleResults root = level.front().navigator->rule_on_state(subject.pruners_on(), bound_state);
    if (!root.allowed || root.cuts != 0) {
        return Probe{1, 0};
    }

    const Rules rules = rules_of(subject, bound_state);
    Probe found;
    double stands_for = 1;
    std::vector<Child> children;
    for (std::uint64_t depth = 0; !level.empty(); ++depth) {
        children.clear();
        double seconds = 0;
        for (std::size_t place = 0; place < level.size(); ++place) {
            if (place % 16 == 0 && gives_up()) {
                return std::nullopt;
            }
            found.nodes += stands_for;
            if (const Navigator& node = *level[place].navigator; node.is_solution()) {
                found.solutions += stands_for * level[place].weight * multiplicity(subject, node, seconds);
                if (subject.has_multiplicity && gives_up()) {
                    return std::nullopt;
                }
            }
            if (depth < bound_state.depth_limit) {
                expand(rules, level[place], place, children);
            }
        }

        found.seconds += stands_for * seconds;

        const std::size_t kept = std::min(children.size(), width);
        std::vector<Member> next;
        next.reserve(kept);
        // One from each of `kept` equal stretches. Relatives stand together, so the sample spreads over families.
        for (std::size_t stretch = 0; stretch < kept; ++stretch) {
            const Child& child = children[(stretch * children.size() + random.below(children.size())) / kept];
            next.push_back({level[child.parent].navigator->fork(child.rank), child.weight});
        }
        if (kept < children.size()) {
            stands_for *= static_cast<double>(children.size()) / static_cast<double>(kept);
            found.sampled = true;
        }
        level = std::move(next);
    }
    return found;
}

}  // namespace backtrack::analysis::detail
