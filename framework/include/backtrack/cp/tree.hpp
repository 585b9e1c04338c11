#pragma once

// A model with its branching, as a problem for `search`.

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/branching.hpp"
#include "backtrack/cp/portfolio.hpp"

namespace backtrack::cp {

namespace detail {
struct Node;
struct Plan;
struct TreeAccess;
}  // namespace detail

struct Move {
    enum class Kind {
        first,   ///< the decision that the branching chose
        second,  ///< its opposite
        resume,  ///< no decision: work that was too long for one move goes on, so that limits are met in time
    };

    Decision decision{};
    Kind kind = Kind::resume;

    bool operator==(const Move&) const = default;
};

/// The domains at one node. In a solution every variable is fixed.
class State {
public:
    State(const State& other);
    State(State&& other) noexcept;
    State& operator=(const State& other);
    State& operator=(State&& other) noexcept;
    ~State();

    /// The value of a fixed variable. Throws std::logic_error for any other.
    Value operator[](IntVar x) const;
    std::vector<Value> values(const Variables& variables) const;

    /// Valid while this state is.
    const Domains& domains() const;

    /// Whether all domains are the same.
    bool operator==(const State& other) const;

private:
    friend class Tree;
    friend struct detail::TreeAccess;

    explicit State(std::unique_ptr<detail::Node> node);

    std::unique_ptr<detail::Node> node_;
};

/// `Model::branch` and `Model::free_search` make it. It is cheap to copy. A move propagates, and fails if a constraint
/// cannot hold.
class Tree {
public:
    using Move = cp::Move;

    State root() const;
    static bool is_solution(const State& state);
    bool try_apply(State& state, const Move& move) const;
    static void undo(State& state, const Move& move);

    template <std::invocable<Move> Yield>
    void for_each_move(const State& state, Yield&& yield) const {
        std::array<Move, 2> both;
        const std::size_t count = list_moves(state, both);
        for (std::size_t each = 0; each < count; ++each) {
            yield(both[each]);
        }
    }

    /// The same tree, on which `cp::solve` searches as `portfolio` says. Throws std::invalid_argument for numbers in it
    /// that make no sense.
    Tree with(Portfolio portfolio) const;

    /// Whether a variable that has no bounds may have solutions beyond `searched_limit`.
    bool is_truncated() const;

    /// If so, a clause that names one.
    std::string left_out() const;

    /// Such as "q[2] = 5".
    std::string describe(const Move& move) const;

    /// A line for each variable that is not hidden, such as "q[2] in 0..3 5".
    std::string describe(const State& state) const;

private:
    friend struct detail::TreeAccess;

    explicit Tree(std::shared_ptr<const detail::Plan> plan) : plan_(std::move(plan)) {}

    static std::size_t list_moves(const State& state, std::array<Move, 2>& into);

    std::shared_ptr<const detail::Plan> plan_;
};

}  // namespace backtrack::cp
