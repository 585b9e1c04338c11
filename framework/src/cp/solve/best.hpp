#pragma once

#include <cstdint>
#include <optional>

#include "backtrack/cp/solve.hpp"
#include "cp/search/plan.hpp"

namespace backtrack::cp::detail {

/// The solution in which the variables of the store have `values`, with no moves. Throws std::runtime_error if they are
/// none.
Solution solution_with(Plan plan, std::span<const Value> values);

/// The same for `values` by variable of the model, which are known to be a solution.
Solution solution_showing(Plan plan, std::span<const Value> values);

/// What `solve` has found and proved, however it searches. One thread at a time may use it.
class Best {
public:
    /// All three must outlive it. Throws std::invalid_argument for options that do not suit the model.
    Best(const ModelData& model, const backtrack::detail::Settings& settings, const SolveOptions& options);

    /// The cost to beat: that of the best solution, or else the one that was asked for.
    std::optional<Value> limit() const;

    /// That the objective beats `limit()` by at least `step`.
    std::optional<Decision> bound_to_improve(Value step = 1) const;

    const std::optional<Solution>& solution() const { return solution_; }
    std::uint64_t improvements() const { return improvements_; }

    /// Takes a solution that beats `limit()`, and tells the user.
    void improve(Solution solution);

    /// The same for one with this `objective`, which `make` gives when it is needed. It is not among `solution()`.
    void improve(Value objective, std::function<Solution()> make);

    /// Counts improvements that an earlier run made, which were not told to this one.
    void set_improvements(std::uint64_t count) { improvements_ = count; }

    /// Notes that no solution within the artificial bounds beats `cost`.
    void prove(Value cost);

    /// The status, if the best solution ends the search.
    std::optional<Status> end() const;

    /// For a search that ended so.
    Solved conclude(Status status, backtrack::detail::Series& series);

private:
    const ModelData& model_;
    std::uint64_t solution_limit_;
    backtrack::detail::Incumbent<Solution, Value> incumbent_;
    std::optional<Solution> solution_;
    std::function<Solution()> make_solution_;
    bool shows_solutions_;  ///< to the user, as they are found
    std::optional<Value> bound_;
    std::uint64_t improvements_ = 0;
};

}  // namespace backtrack::cp::detail
