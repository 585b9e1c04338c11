#pragma once

// The linear relaxation of a model, as a propagator of a search that learns. The simplex method is trusted with
// nothing: it only suggests how to add up the rows, and that sum, which is exact, is what propagates and explains.

#include <optional>

#include "active_rows.hpp"
#include "backtrack/detail/random.hpp"
#include "cp/learning/learner.hpp"

namespace backtrack::cp::detail {

class Relaxation {
public:
    /// It needs `has_simplex`. `sign` is -1 if the objective is maximised.
    Relaxation(LinearProgram program, Value sign);
    Relaxation(const Relaxation&) = delete;
    Relaxation& operator=(const Relaxation&) = delete;

    /// Takes one step, on a store that is settled. Nothing if it has no more to say of these domains; otherwise the
    /// learner must propagate, and it is asked again.
    std::optional<Learner::End> propagate(Learner& learner);

    /// At the root: it may then look for some more cuts.
    void begin_turn();

    /// A decision that cuts off the last optimum, if that has a fraction. `preferred` are values by variable, or empty.
    std::optional<Atom> decide(Learner& learner, std::span<const Value> preferred);

    /// Puts the last optimum, rounded, in `values`, which are by variable.
    void suggest_values(std::vector<Value>& values) const;

    /// Is told of each conflict in a turn that uses it.
    void note_conflict();

    /// What its share of the time is multiplied by: much, if its bound is close and most conflicts are its own.
    double worth(const Journal& journal) const;

    std::uint64_t failures = 0;

private:
    /// What one unit of a column's change has cost the objective, on average.
    struct Pseudocost {
        double total = 0;
        double count = 0;
    };

    /// The last decision, until its cost is known.
    struct Branch {
        ColumnIndex column;
        bool is_up;
        double change;
        double bound;  ///< before it
        std::uint32_t level;
    };

    std::optional<Learner::End> step(Learner& learner);
    Learner::End refute(Learner& learner);
    bool add_rows(const Store& store);
    bool add_cuts(std::vector<Row> cuts);
    std::vector<Row> rounding_cuts();
    double bound() const;
    double limit_in(const Store& store) const;
    void note_cost_of_branch(const Learner& learner, Simplex::End end);

    LinearProgram program_;
    Value sign_;
    ActiveRows active_;
    RowSum sum_;
    backtrack::detail::Random random_{0};
    std::size_t most_terms_;     ///< of the program, with its cuts
    bool has_optimum_ = false;   ///< for the bounds as they were last read
    bool has_checked_ = false;   ///< the rows that are not active, against that optimum
    bool has_given_up_ = false;  ///< on those bounds
    std::uint64_t ticks_at_check_ = 0;
    std::uint64_t ticks_told_ = 0;  ///< to the learner
    unsigned cut_rounds_left_ = 0;
    unsigned turns_ = 0;
    // These are costs: the objective's variable, negated if it is maximised.
    std::optional<double> root_bound_;
    std::optional<double> first_bound_;  ///< before any rounding cut
    std::optional<double> bound_before_cuts_;

    bool has_just_failed_ = false;
    double own_conflicts_ = 5;  ///< of late
    double all_conflicts_ = 10;
    std::vector<std::array<Pseudocost, 2>> pseudocosts_;  ///< by column, down and up
    Pseudocost usual_cost_;
    std::optional<Branch> branch_;
};

}  // namespace backtrack::cp::detail
