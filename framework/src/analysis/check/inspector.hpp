#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/trial.hpp"
#include "backtrack/analysis/check.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::analysis::detail {

inline constexpr const char* history_explanation =
    "it gave another verdict when it was asked about the same node again; to remember states, use memoize, "
    "transpositions or dominance";

/// Which part of the tree one descent visits.
struct DescentPlan {
    std::uint64_t nodes;  ///< in the report, at which it stops
    std::uint64_t depth_limit = unlimited;

    /// A sample takes moves in random order and heeds the pruners, but goes below one cut at this depth or deeper.
    std::optional<std::uint64_t> cut_depth{};
    bool heeds_pruners_below = true;
};

/// The depth-first search behind `check`. It shares no loop with the engine, of which it is a second opinion. Each
/// node is judged once its subtree is done, when the best and the nearest solution below it are known.
class Inspector {
public:
    static constexpr CostValue no_cost = std::numeric_limits<long double>::infinity();

    /// A node, as an entry in the log of the nodes that a descent entered.
    using Place = std::size_t;

    struct BestFound {
        CostValue value = no_cost;
        Place place = 0;
    };

    /// The solutions that were met in a subtree.
    struct SolutionsMet {
        BestFound best;     ///< by cost
        BestFound nearest;  ///< by depth
        Count plain;
        Count weighted;
        Count weighted_once;            ///< with the weights of the first moves only
        CostValue best_kept = no_cost;  ///< of those that the symmetries keep
        std::optional<Place> suspect;   ///< where the weights first go wrong
    };

    /// A solution that a pruner cuts whatever the bounds. Under optimisation, that may do no harm.
    struct Loss {
        CostValue cost;
        Finding finding;
    };

    Inspector(const Erased& subject, const CheckOptions& options, CheckReport& report);

    /// The solutions of the whole tree, if every node of the plan was visited.
    std::optional<SolutionsMet> descend(const DescentPlan& plan);

    /// Out of time, cancelled, or in a tree that cannot be trusted.
    bool halted() const { return halted_; }
    bool met_depth_limit() const { return met_depth_limit_; }
    std::uint64_t deepest() const { return deepest_; }
    backtrack::detail::Random& random() { return random_; }
    const std::map<std::size_t, Loss>& losses() const { return losses_; }

    /// Keeps the shortest path for each fault of each part.
    void add(Finding finding);
    std::vector<std::string> path_to(Place place) const;

private:
    struct Step {
        Place parent;
        std::size_t rank;
        std::size_t depth;
    };

    struct Frame {
        Place place = 0;
        RuleSet cuts{};  ///< the pruners that cut it whatever the bounds
        Count weight = 1;
        bool below_cut = false;
        bool solved = false;
        std::size_t moves = 0;
        std::vector<std::size_t> order{};  ///< of a sample; twice as long if cut children are to go first
        std::size_t next = 0;
        SolutionsMet met{};
    };

    void open(Frame frame);
    void try_child();
    void close();
    void check_undo(Place child, bool solved);
    void check_replay(Place place);
    void check_history(const RuleResults& first, const RuleResults& again, Place place);
    void check_cuts(const Frame& frame);
    void check_monotone(const Frame& frame, const BoundState& bound_state);

    template <class Ask>
    void check_bounds(const Frame& frame, const Ask& ask);

    CostWindow window(const CostValue& cost, bool admits_ties) const;
    std::vector<std::size_t> ranks_of(Place place) const;
    std::unique_ptr<CheckNavigator> replay(Place place) const;
    bool is_news(Fault fault, std::size_t rule, Place place) const;

    const Erased& subject_;
    CheckReport& report_;
    double seconds_;
    Settings settings_;  ///< of the navigators
    RuleSet rest_pruners_;
    backtrack::detail::Stopwatch clock_;
    backtrack::detail::Random random_;

    DescentPlan plan_{};
    std::unique_ptr<CheckNavigator> navigator_;  ///< null once the tree has proved unstable
    std::vector<Step> log_;
    std::vector<Frame> stack_;
    std::map<std::size_t, Loss> losses_;
    CostValue best_cost_ = no_cost;
    std::uint64_t replay_credit_ = 200'000;
    std::uint64_t tries_ = 0;
    std::uint64_t deepest_ = 0;
    bool whole_ = true;
    bool met_depth_limit_ = false;
    bool halted_ = false;
};

}  // namespace backtrack::analysis::detail
