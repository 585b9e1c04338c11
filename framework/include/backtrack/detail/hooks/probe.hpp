#pragma once

// The one estimator of a tree's size, for progress and for `estimate`. It is stochastic enumeration (Rubinstein): a
// probe goes down level by level with a sample of the nodes, each of which stands for as many as were passed over. With
// a width of 1 it is Knuth's probe.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"

namespace backtrack::detail {

struct ProbePlan {
    std::size_t width = 1;
    std::uint64_t most_moves = Navigator::page;  ///< of one node

    /// A number below `count`, for a level where each node stands for `stands_for`.
    std::function<std::uint64_t(std::uint64_t count, double stands_for)> random_below{};
    std::function<bool()> gives_up{};

    /// If not null, only the nodes of these intervals count. They are in path order.
    const std::vector<Interval>* open = nullptr;

    /// A `multiplicity` that takes less than this is timed twice, and the lesser time counts.
    double retimed_below = 0;

    /// Whether one random solution of each level stands for the others, as suits a slow `multiplicity`.
    bool samples_solutions = false;

    /// Told of each solution: its state, its `multiplicity`, the seconds that took, and how many it stands for.
    std::function<void(const void* state, Count multiplicity, double seconds, double stands_for)> on_solution{};
};

/// One unbiased guess at a tree.
struct ProbeResult {
    double nodes = 0;
    double solutions = 0;           ///< each once
    double weighted_solutions = 0;  ///< by the symmetries
    double seconds = 0;             ///< in the problem's `multiplicity`, if it has one
    bool sampled = false;           ///< if not, it saw the whole tree
};

class Probe {
public:
    /// Nothing if the plan gives up. `root` is left somewhere below the root, and may be used again.
    [[gnu::cold]] static std::optional<ProbeResult> run(Navigator& root, const ProbePlan& plan) {
        root.go_to({});
        return root.admits_root() ? Probe(plan).descend(root) : ProbeResult{1};
    }

private:
    /// Where a node lies in relation to the open intervals.
    enum class Place { outside, above, single, inside };

    struct Node {
        std::size_t parent = 0;  ///< in the level above
        std::uint64_t rank = 0;
        double weight = 1;
        Place place = Place::inside;
        Path path{};  ///< only until it is inside
        Navigator* navigator = nullptr;
        std::unique_ptr<Navigator> owned{};
    };

    explicit Probe(const ProbePlan& plan) : plan_(plan) {}

    std::optional<ProbeResult> descend(Navigator& root) {
        std::vector<Node> level(1);
        level.front().navigator = &root;
        level.front().place = plan_.open != nullptr ? Place::above : Place::inside;
        while (!level.empty()) {
            std::vector<Node> children;
            std::vector<const Node*> solutions;
            for (std::size_t index = 0; index < level.size(); ++index) {
                if (index % 16 == 0 && plan_.gives_up()) {
                    return std::nullopt;
                }
                if (const Node& node = level[index]; node.place != Place::above) {
                    result_.nodes += stands_for_;
                    if (node.navigator->is_solution()) {
                        solutions.push_back(&node);
                    }
                }
                add_children(level[index], index, children);
            }
            double each_stands_for = stands_for_;
            if (plan_.samples_solutions && solutions.size() > 1) {
                each_stands_for *= static_cast<double>(solutions.size());
                solutions.front() = solutions[plan_.random_below(solutions.size(), stands_for_)];
                solutions.erase(solutions.begin() + 1, solutions.end());
                result_.sampled = true;
            }
            for (const Node* const solution : solutions) {
                if (root.has_multiplicity() && plan_.gives_up()) {
                    return std::nullopt;
                }
                count_solution(*solution, each_stands_for);
            }
            level = sample(level, children);
        }
        return result_;
    }

    void count_solution(const Node& node, double stands_for) {
        const Stopwatch first;
        const Count multiplicity = node.navigator->multiplicity();
        double seconds = node.navigator->has_multiplicity() ? first.seconds() : 0;
        if (const Stopwatch second; seconds != 0 && seconds < plan_.retimed_below) {
            node.navigator->multiplicity();
            seconds = std::min(seconds, second.seconds());
        }
        if (plan_.on_solution) {
            plan_.on_solution(node.navigator->erased_state(), multiplicity, seconds, stands_for);
        }
        const auto many = static_cast<double>(multiplicity);
        result_.solutions += stands_for * many;
        result_.weighted_solutions += stands_for * node.weight * many;
        result_.seconds += stands_for * seconds;
    }

    void add_children(const Node& node, std::size_t index, std::vector<Node>& children) const {
        const Children found = node.navigator->children(0, plan_.most_moves);
        for (std::size_t each = 0; each < found.ranks.size(); ++each) {
            Node child{index, found.ranks[each], node.weight * static_cast<double>(found.weights[each])};
            if (node.place != Place::inside) {
                child.path = node.path;
                child.path.push_back(child.rank);
                child.place = place_of(child.path);
            }
            if (child.place != Place::outside) {
                children.push_back(std::move(child));
            }
        }
    }

    Place place_of(const Path& path) const {
        const std::vector<Interval>& open = *plan_.open;
        const auto after = std::ranges::partition_point(open, [&](const Interval& each) { return each.next <= path; });
        if (after != open.begin() && after[-1].reaches(path) &&
            (!after[-1].single || path.size() == after[-1].next.size())) {
            return after[-1].single ? Place::single : Place::inside;
        }
        return after != open.end() && common_prefix(after->next, path) == path.size() ? Place::above : Place::outside;
    }

    /// One from each of some equal stretches of the children. Siblings are adjacent, so the sample spreads over
    /// many parents.
    std::vector<Node> sample(std::vector<Node>& parents, const std::vector<Node>& children) {
        std::vector<Node> kept(std::min(children.size(), plan_.width));
        for (std::size_t stretch = 0; stretch < kept.size(); ++stretch) {
            const Node& child =
                children[(stretch * children.size() + plan_.random_below(children.size(), stands_for_)) / kept.size()];
            kept[stretch] = {child.parent, child.rank, child.weight, child.place, child.path};
        }
        // A parent's last child takes its navigator over, which saves a copy of the state.
        for (std::size_t index = 0; index < kept.size(); ++index) {
            Node& child = kept[index];
            Node& parent = parents[child.parent];
            if (index + 1 == kept.size() || kept[index + 1].parent != child.parent) {
                parent.navigator->enter(child.rank);
                child.navigator = parent.navigator;
                child.owned = std::move(parent.owned);
            } else {
                child.owned = parent.navigator->fork(child.rank);
                child.navigator = child.owned.get();
            }
        }
        if (kept.size() < children.size()) {
            stands_for_ *= static_cast<double>(children.size()) / static_cast<double>(kept.size());
            result_.sampled = true;
        }
        return kept;
    }

    const ProbePlan& plan_;
    ProbeResult result_;
    double stands_for_ = 1;
};

}  // namespace backtrack::detail
