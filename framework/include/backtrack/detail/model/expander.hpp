#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/model/cursor.hpp"
#include "backtrack/detail/model/move_sorter.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/solution.hpp"

namespace backtrack::detail {

[[noreturn]] void throw_unstable_moves();

/// Changes `state` into its child, whichever way the problem makes moves. False if the move fails; an in-place state
/// must then still be undone.
template <class P>
bool make_move(const P& problem, StateOf<P>& state, const MoveOf<P>& move) {
    if constexpr (ApplyCanFail<P>) {
        return problem.try_apply(state, move);
    } else if constexpr (InPlaceProblem<P>) {
        problem.apply(state, move);
    } else if constexpr (ChildCanFail<P>) {
        std::optional<StateOf<P>> child = problem.child(std::as_const(state), move);
        if (!child) {
            return false;
        }
        state = std::move(*child);
    } else {
        state = problem.child(std::as_const(state), move);
    }
    return true;
}

/// What the rules need to know of a node besides its state.
struct NodeContext {
    std::uint64_t depth = 0;
    Lineage lineage{};
};

/// Gives a node's children under a model's rules and ordering, with the ranks that the depth-first walk gives them.
/// Everything that is not that walk gets them here: frontiers, probes, fingerprints and shards. The walk is built from
/// the same `RuleEvaluator` and `MoveSorter`, but has a loop of its own, since it must be able to pause after any move.
/// Tables are passed by.
template <class M>
class Expander {
public:
    using Problem = typename M::Problem;
    using State = typename M::State;
    using Move = typename M::Move;

    struct Child {
        std::uint64_t rank;
        const Move& move;
        const State& state;
        Count weight;  ///< of the move, by the symmetries
        NodeContext context;
    };

    Expander(const M& model, const Settings& settings)
        : rules(model, settings), problem_(*model.problem), settings_(settings), sorter_(model, settings) {}

    NodeContext root() const { return {0, {settings_.seed.value_or(0), 0}}; }

    /// Calls `visit(Child)` for each child that a search would enter, among `most` moves from rank `first` on. Returns
    /// false if it stopped at `most`. An in-place `state` is changed meanwhile, and restored.
    template <class Visit>
    bool children(State& state, const NodeContext& node, const Visit& visit, std::uint64_t first = 0,
                  std::uint64_t most = unlimited) {
        const std::uint64_t end = first + std::min(most, unlimited - first);
        return with_moves(state, node, [&]<bool Sorted>(auto& moves, std::bool_constant<Sorted>) {
            // Whether a move is a discrepancy depends on the fate of its earlier siblings.
            const bool counts_discrepancies = Sorted && settings_.discrepancy_limit != unlimited;
            std::uint64_t rank = counts_discrepancies ? 0 : first;
            moves.skip(rank);
            for (bool entered = false; rank < end && !moves.done(); ++rank) {
                const Move move = moves.take();
                Count weight = 1;
                const Verdict verdict = rules.template on_move<Sorted>(state, move, node.depth, weight);
                if (verdict == Verdict::cut) {
                    continue;
                }
                if (verdict == Verdict::cut_rest ||
                    (counts_discrepancies && entered && node.lineage.discrepancies == settings_.discrepancy_limit)) {
                    return true;
                }
                if (node.depth >= settings_.depth_limit) {
                    rules.bound_state.needs_depth(node.depth + 1);
                    return true;
                }
                with_child(state, move, [&](const State& child) {
                    if (!rules.rejects(child, node.depth + 1)) {
                        const bool after_sibling = std::exchange(entered, true);
                        if (rank >= first) {
                            visit(Child{rank,
                                        move,
                                        child,
                                        weight,
                                        {node.depth + 1,
                                         Sorted ? node.lineage.child(settings_, rank, after_sibling) : Lineage{}}});
                        }
                    }
                });
            }
            return rank < end;
        });
    }

    /// The node that `path` leads to. It asks no pruner. Throws std::logic_error if there is no such node.
    [[gnu::cold]] SolutionOf<Problem> replay(const Path& path) {
        SolutionOf<Problem> reached{{}, problem_.root()};
        NodeContext node = root();
        for (const std::uint64_t rank : path) {
            const bool exists = with_moves(reached.state, node, [&](auto& moves, auto /*sorted*/) {
                moves.skip(rank);
                if (moves.done()) {
                    return false;
                }
                reached.moves.push_back(moves.take());
                return true;
            });
            if (!exists || node.depth >= settings_.depth_limit ||
                !make_move(problem_, reached.state, reached.moves.back())) {
                throw_unstable_moves();
            }
            node = {node.depth + 1, node.lineage.child(settings_, rank, false)};
        }
        return reached;
    }

    RuleEvaluator<M> rules;

private:
    /// Calls `use(cursor, whether it is sorted)` with a cursor at the node's first move.
    template <class Use>
    bool with_moves(const State& state, const NodeContext& node, const Use& use) {
        const int left = depth_left(settings_.depth_limit, node.depth);
        if constexpr (M::can_sort) {
            if (settings_.reorders()) {
                buffer_.refill([&](auto& moves) { sorter_.list(rules, state, left, node.lineage.seed, moves); });
                return use(buffer_, std::true_type{});
            }
        }
        if constexpr (HasMoveRange<Problem>) {
            Cursor<Problem, false> cursor;
            cursor.open(problem_, state, left);
            return use(cursor, std::false_type{});
        } else {
            buffer_.open(problem_, state, left);
            return use(buffer_, std::false_type{});
        }
    }

    /// Calls `use(child)`, unless the move fails.
    template <class Use>
    void with_child(State& state, const Move& move, const Use& use) {
        if constexpr (InPlaceProblem<Problem>) {
            if (make_move(problem_, state, move)) {
                use(state);
            }
            problem_.undo(state, move);
        } else if constexpr (ChildCanFail<Problem>) {
            if (const std::optional<State> child = problem_.child(std::as_const(state), move)) {
                use(*child);
            }
        } else {
            use(problem_.child(std::as_const(state), move));
        }
    }

    const Problem& problem_;
    const Settings& settings_;
    [[no_unique_address]] std::conditional_t<M::can_sort, MoveSorter<M>, Unneeded> sorter_;
    BufferCursor<Problem> buffer_;
};

}  // namespace backtrack::detail
