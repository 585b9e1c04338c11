#include "table_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>

#include "analysis/render/wording.hpp"
#include "analysis/trial.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/random.hpp"
#include "paths.hpp"

namespace backtrack::analysis::detail {

namespace {

/// The solutions within some number of moves of a node.
struct Future {
    std::uint64_t horizon = 0;
    bool is_whole = true;  ///< the tree ends within the horizon
    Count count{};         ///< with their weights
    std::uint64_t nearest = unlimited;
    std::optional<CostValue> best{};
};

/// Finds a node's `Future` by a plain search, to as far a horizon as some number of nodes allows.
class Lookahead {
public:
    Lookahead(CheckNavigator& node, bool weighs, std::uint64_t& nodes_left)
        : node_(node), weighs_(weighs), nodes_left_(nodes_left) {}

    /// Nothing if the nodes run out first.
    std::optional<Future> within(std::uint64_t horizon) {
        future_ = {horizon};
        return visit(0, 1) ? std::optional(future_) : std::nullopt;
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than the horizon
    bool visit(std::uint64_t depth, Count weight) {
        if (nodes_left_ == 0) {
            return false;
        }
        --nodes_left_;
        if (const Count many = node_.is_solution() ? node_.multiplicity() : 0; many != 0) {
            future_.count += weight * many;
            future_.nearest = std::min(future_.nearest, depth);
            future_.best = std::min(future_.best.value_or(node_.cost()), node_.cost());
        }
        const std::size_t moves = node_.list();
        if (depth == future_.horizon) {
            future_.is_whole = future_.is_whole && moves == 0;
            return true;
        }
        bool fits = moves < CheckNavigator::max_moves;
        for (std::size_t rank = 0; rank < moves && fits; ++rank) {
            if (const RuleResults move = node_.rule_on_move(rank, {}); move.passes() && node_.enter(rank)) {
                fits = !node_.rule_on_state({}).passes() || visit(depth + 1, weighs_ ? weight * move.weight : 1);
                node_.leave();
            }
        }
        return fits;
    }

    CheckNavigator& node_;
    bool weighs_;
    std::uint64_t& nodes_left_;
    Future future_;
};

class TableChecker {
public:
    TableChecker(const Erased& subject, const CheckOptions& options)
        : subject_(subject),
          label_(subject.labels[*subject.table()]),
          settings_(subject.goal_settings()),
          depth_limit_(std::min(settings_.depth_limit, deepest)),
          seconds_(options.time_limit.count() / 2),
          nodes_left_(options.node_limit),
          random_(options.seed) {
        // Where a symmetry weighs only the first moves, the engine does not use the table above the last of them.
        if (label_.role == Role::memo && !settings_.representatives) {
            settings_.switched_off |= subject.rules_on(Role::symmetry);
        }
    }

    /// Passes that see more and more of the tree, each in another order, and may spend more and more on a pair.
    void run(CheckReport& report) {
        for (std::uint64_t nodes = 64; !finding_ && !is_exhaustive_ && !is_spent(); nodes *= 4) {
            nodes_for_pair_ = nodes;
            // Which states dominance meets depends on the order and the bounds, so it takes all pairs to be sure of it.
            is_exhaustive_ = pass(false) && (label_.role != Role::dominance || pass(true));
        }
        report.exhaustive = report.exhaustive && (is_exhaustive_ || finding_);
        if (finding_) {
            report.findings.push_back(*finding_);
        } else if (compared_ == 0) {
            report.notes.push_back(
                fmt::format("'{}' was not checked: {}", label_.name,
                            too_large_ == 0 ? "no state was met twice"
                                            : "the trees below its states are too large; try a smaller instance"));
        } else if (!is_exhaustive_) {
            report.notes.push_back(
                fmt::format("'{}' was checked on a sample: {} of states", label_.name, counted(compared_, "pair")));
        }
    }

private:
    static constexpr std::uint64_t deepest = 2000;
    static constexpr std::uint64_t most_states = 200'000;
    static constexpr std::size_t most_partners = 32;  ///< of one state
    static constexpr std::size_t none = SIZE_MAX;

    struct Visited {
        std::size_t parent;
        std::size_t rank;
        std::uint64_t depth;
        std::unique_ptr<CheckNavigator> node;
        bool is_on_path = true;
    };

    bool is_spent() const { return nodes_left_ == 0 || clock_.seconds() > seconds_ || subject_.cancelled(); }

    /// False if it did not settle every pair of the whole tree.
    bool pass(bool goes_below_merges) {
        goes_below_merges_ = goes_below_merges;
        states_left_ = std::min(8 * nodes_for_pair_, most_states);
        too_large_ = 0;
        is_whole_ = true;
        visited_.clear();
        by_hash_.clear();
        const std::unique_ptr<CheckNavigator> node = subject_.check_navigator(settings_);
        return !node->rule_on_state({}).passes() ||
               (visit(*node, {none, 0, 0, node->copy()}) && is_whole_ && too_large_ == 0);
    }

    // NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
    bool visit(CheckNavigator& node, Visited here) {
        if (finding_ || states_left_ == 0 || is_spent()) {
            return false;
        }
        --nodes_left_;
        const std::uint64_t hash = node.key_hash(label_.role);
        const std::vector<std::size_t>& alike = by_hash_[hash];
        bool is_cut = false;
        for (std::size_t index = alike.size(), tried = 0; index-- != 0 && !is_cut; ++tried) {
            Visited& other = visited_[alike[index]];
            const bool is_compared = tried < most_partners || index == 0;
            is_whole_ = is_whole_ && is_compared;
            if (is_merged(other, here)) {
                has_cycles_ = has_cycles_ || other.is_on_path;
                is_cut = other.is_on_path || !goes_below_merges_;
                if (is_compared || is_cut) {
                    compare(other, here);
                }
            }
            if (is_compared && label_.role == Role::dominance && is_merged(here, other)) {
                compare(here, other);
            }
        }
        if (is_cut) {
            return true;
        }
        --states_left_;
        const std::size_t place = visited_.size();
        const std::uint64_t depth = here.depth;
        by_hash_[hash].push_back(place);
        visited_.push_back(std::move(here));

        std::vector<std::size_t> ranks(depth < depth_limit_ ? node.list() : 0);
        std::iota(ranks.begin(), ranks.end(), 0);
        bool is_whole = depth < deepest;
        for (std::size_t left = ranks.size(); left != 0 && is_whole; --left) {
            const std::size_t rank = std::exchange(ranks[random_.below(left)], ranks[left - 1]);
            if (node.rule_on_move(rank, {}).passes() && node.enter(rank)) {
                is_whole = !node.rule_on_state({}).passes() || visit(node, {place, rank, depth + 1, node.copy()});
                node.leave();
            }
        }
        visited_[place].is_on_path = false;
        return is_whole;
    }

    bool is_merged(const Visited& kept, const Visited& cut) const {
        const bool depths_allow = settings_.depth_limit == unlimited ||
                                  (label_.role == Role::memo ? kept.depth == cut.depth : kept.depth <= cut.depth);
        return depths_allow && kept.node->stands_for(label_.role, *cut.node);
    }

    void compare(const Visited& kept, const Visited& cut) {
        if (finding_) {
            return;
        }
        std::uint64_t nodes = std::min(nodes_for_pair_, nodes_left_);
        nodes_left_ -= nodes;
        Lookahead below_kept(*kept.node, !settings_.representatives, nodes);
        Lookahead below_cut(*cut.node, !settings_.representatives, nodes);
        const std::uint64_t room = std::min(settings_.depth_limit - cut.depth, deepest);
        // A tree with cycles has no end, so what can be compared is what lies within some number of moves.
        const bool by_horizons = label_.role == Role::transpositions || (label_.role == Role::dominance && has_cycles_);
        bool was_compared = false;
        bool is_settled = false;
        for (std::uint64_t horizon = by_horizons ? 0 : room; !is_settled && !finding_;
             horizon = std::min(room, horizon + 1 + horizon / 4)) {
            const std::optional<Future> one = below_kept.within(horizon);
            const std::optional<Future> other = one ? below_cut.within(horizon) : std::nullopt;
            if (!other) {
                break;
            }
            const bool are_whole = (one->is_whole && other->is_whole) || horizon == settings_.depth_limit - cut.depth;
            is_settled =
                are_whole || horizon == room || (label_.role == Role::transpositions && one->nearest != unlimited);
            if (are_whole || by_horizons) {
                was_compared = true;
                if (const std::optional<std::string> explanation = difference_between(*one, *other)) {
                    finding_ = {label_.role == Role::dominance ? Fault::wrong_dominance : Fault::wrong_key, label_.name,
                                *explanation, path_to(kept), path_to(cut)};
                }
            }
        }
        nodes_left_ += nodes;
        compared_ += was_compared ? 1 : 0;
        too_large_ += is_settled ? 0 : 1;
    }

    std::optional<std::string> difference_between(const Future& kept, const Future& cut) const {
        const auto none_within = [](const Future& future) {
            return future.is_whole ? "none" : "none within " + counted(future.horizon, "move");
        };
        if (label_.role == Role::memo && kept.count != cut.count) {
            return fmt::format(
                "these two paths lead to states with equal keys, but the first has {} solutions at or below it, and "
                "the second {}",
                to_string(kept.count), to_string(cut.count));
        }
        if (label_.role == Role::transpositions && kept.nearest != cut.nearest) {
            const auto distance = [&](const Future& future) {
                return future.nearest == unlimited ? none_within(future) : "one in " + counted(future.nearest, "move");
            };
            return fmt::format(
                "these two paths lead to states with equal keys, but of solutions the first reaches {}, and the second "
                "{}",
                distance(kept), distance(cut));
        }
        if (label_.role == Role::dominance && cut.best && (!kept.best || *cut.best < *kept.best)) {
            const auto cost = [&](const Future& future) {
                return future.best ? cost_text(signed_cost(subject_, *future.best)) : none_within(future);
            };
            return fmt::format(
                "the state after the first path is said to dominate that after the second, but the best cost that it "
                "reaches is {}, against {}",
                cost(kept), cost(cut));
        }
        return std::nullopt;
    }

    std::vector<std::string> path_to(const Visited& last) const {
        std::vector<std::size_t> ranks;
        for (const Visited* each = &last; each->parent != none; each = &visited_[each->parent]) {
            ranks.push_back(each->rank);
        }
        std::ranges::reverse(ranks);
        return captions_along(subject_.check_navigator(settings_), ranks);
    }

    const Erased& subject_;
    const Label& label_;
    Settings settings_;
    std::uint64_t depth_limit_;
    double seconds_;
    std::uint64_t nodes_left_;
    backtrack::detail::Stopwatch clock_;
    backtrack::detail::Random random_;
    std::deque<Visited> visited_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> by_hash_;
    std::uint64_t nodes_for_pair_ = 0;
    std::uint64_t states_left_ = 0;  ///< in this pass
    std::uint64_t too_large_ = 0;    ///< pairs of this pass that were not settled
    std::uint64_t compared_ = 0;
    bool goes_below_merges_ = false;
    bool is_whole_ = true;  ///< no pair of this pass was left out
    bool has_cycles_ = false;
    bool is_exhaustive_ = false;
    std::optional<Finding> finding_;
};

}  // namespace

void check_table(const Erased& subject, const CheckOptions& options, CheckReport& report) {
    TableChecker(subject, options).run(report);
}

}  // namespace backtrack::analysis::detail
