#pragma once

// The parts of a portfolio that learn. They share one `Learner`. A turn is one descent from the root, which ends after
// some conflicts. Whatever a turn keeps fixed is a decision like any other, so all that it learns holds for the model.

#include <array>
#include <optional>
#include <vector>

#include "cores.hpp"
#include "cp/learning/cycle_finder.hpp"
#include "cp/learning/prober.hpp"
#include "cp/local_search/local_search.hpp"
#include "cp/relaxation/relaxation.hpp"
#include "decider.hpp"
#include "neighborhoods.hpp"

namespace backtrack::cp::detail {

enum class Part : std::uint8_t {
    hints,
    own_search,
    activity,
    neighborhoods,
    bound_probing,
    prober,
    relaxation,
    cores,
    local_search,
    walk,
    restarting_walk
};

inline constexpr std::size_t part_count = 11;

class LearningTurns {
public:
    /// `brief` must outlive it. Throws GaveUp.
    LearningTurns(const Brief& brief, std::uint64_t seed, unsigned number);

    /// Takes in what others have found. If that is news, the turn is over.
    void adopt(const Findings& findings);

    void begin(Part part, const Findings& findings);

    /// Works until its ticks reach `until`, or `nodes` reach `most_nodes`. True if the turn is over before that.
    bool run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings);

    /// What the weight of `part` is multiplied by, for how well it has lately served a proof.
    double worth_of(Part part) const;

    std::uint64_t relaxation_failures() const { return relaxation_ ? relaxation_->failures : 0; }

    const Network& network;
    const ObjectiveTerms cost_terms;
    Decider decider;
    Learner learner;
    std::uint64_t nodes = 0;
    std::uint64_t restarts = 0;

private:
    /// What has been decided already, at one level.
    struct Cursor {
        std::uint32_t assumed = 0;
        std::uint32_t kept = 0;
        StagePosition stage{};
    };

    Atom cost_at_most(Value cost) const;
    Value least_cost() const;
    std::uint64_t conflicts_for_own_search();
    std::uint64_t plan_relaxed_turn(std::uint64_t turn);
    std::optional<Atom> next_decision(bool& is_refused);
    void decide(const Atom& atom);
    void take_solution(Findings& findings);
    void begin_relaxation();
    bool search_locally();
    Learner::End propagate_and_watch(std::uint64_t until);
    Learner::End propagate(std::uint64_t until);
    bool end_turn(Neighborhoods::End end);

    const Brief& brief_;
    std::uint64_t seed_;
    unsigned number_;
    backtrack::detail::Random random_;
    Value limit_ = Findings::no_limit;
    std::shared_ptr<const Assignment> best_;
    std::vector<Value> best_values_;  ///< by variable of the store
    std::optional<Neighborhoods> neighborhoods_;
    CycleFinder cycle_finder_;
    Prober prober_;
    std::optional<Relaxation> relaxation_;
    std::vector<Value> relaxed_values_;  ///< by variable: its optimum at the root, rounded
    std::optional<Cores> cores_;
    std::optional<LocalSearch> local_search_;
    std::array<std::uint64_t, part_count> turns_{};
    std::uint64_t local_improvements_ = 0;
    std::uint64_t fruitless_core_turns_ = 0;
    Value step_ = 1;             ///< by how much the next solution is asked to beat the best
    double probed_share_ = 0.3;  ///< of the way from the bound to the best, where the next probe asks for a cost

    // Of the turn.
    Part part_ = Part::activity;
    bool is_over_ = true;
    std::uint64_t first_conflict_ = 0;
    std::uint64_t last_conflict_ = 0;
    std::uint64_t first_tick_ = 0;
    std::uint64_t short_end_ = 0;  ///< the tick at which it is over if its nodes are costly, or it is still at the root
    std::uint64_t last_tick_ = 0;
    bool follows_best_ = false;      ///< in the relaxation's decisions
    std::vector<Atom> assumptions_;  ///< are decided first, and the turn ends if one is false
    std::vector<Index> kept_;        ///< the variables that are first given their values in `kept_values_`
    const std::vector<Value>* kept_values_ = nullptr;
    std::vector<Value> hinted_values_;
    std::optional<Atom> second_half_;  ///< of a decision that a wide variable equals a value
    std::vector<Cursor> cursors_;      ///< by level
};

}  // namespace backtrack::cp::detail
