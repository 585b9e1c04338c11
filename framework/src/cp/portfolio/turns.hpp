#pragma once

// The parts of a portfolio that learn. They share one `Learner`. A turn is one descent from the root, which ends after
// some conflicts. Whatever a turn keeps fixed is a decision like any other, so all that it learns holds for the model.

#include <array>
#include <optional>
#include <vector>

#include "decider.hpp"
#include "neighborhoods.hpp"

namespace backtrack::cp::detail {

enum class Part : std::uint8_t { hints, own_search, activity, neighborhoods, bound_probing, walk, restarting_walk };

inline constexpr std::size_t part_count = 7;

class LearningTurns {
public:
    /// `brief` must outlive it. Throws GaveUp.
    LearningTurns(const Brief& brief, std::uint64_t seed, unsigned number);

    /// Takes in what others have found. If that is news, the turn is over.
    void adopt(const Findings& findings);

    void begin(Part part, const Findings& findings);

    /// Works until its ticks reach `until`, or `nodes` reach `most_nodes`. True if the turn is over before that.
    bool run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings);

    const Network& network;
    Decider decider;
    Learner learner;
    std::uint64_t nodes = 0;
    std::uint64_t restarts = 0;

private:
    /// What has been decided already, at one level.
    struct Cursor {
        std::uint32_t kept = 0;
        StagePosition stage{};
    };

    Atom cost_at_most(Value cost) const;
    Value least_cost() const;
    std::uint64_t conflicts_for_own_search();
    std::optional<Atom> next_decision(bool& is_refused);
    void take_solution(Findings& findings);
    bool end_turn(Neighborhoods::End end);

    const Brief& brief_;
    std::uint64_t seed_;
    unsigned number_;
    backtrack::detail::Random random_;
    Value limit_ = Findings::no_limit;
    std::shared_ptr<const Assignment> best_;
    std::vector<Value> best_values_;  ///< by variable of the store
    std::optional<Neighborhoods> neighborhoods_;
    std::array<std::uint64_t, part_count> turns_{};
    Value step_ = 1;             ///< by how much the next solution is asked to beat the best
    double probed_share_ = 0.3;  ///< of the way from the bound to the best, where the next probe asks for a cost

    // Of the turn.
    Part part_ = Part::activity;
    bool is_over_ = true;
    std::uint64_t first_conflict_ = 0;
    std::uint64_t last_conflict_ = 0;
    std::uint64_t first_tick_ = 0;
    std::optional<Atom> wanted_cost_;
    std::vector<Index> kept_;  ///< the variables that are first given their values in `kept_values_`
    const std::vector<Value>* kept_values_ = nullptr;
    std::vector<Value> hinted_values_;
    std::optional<Atom> second_half_;  ///< of a decision that a wide variable equals a value
    std::vector<Cursor> cursors_;      ///< by level
};

}  // namespace backtrack::cp::detail
