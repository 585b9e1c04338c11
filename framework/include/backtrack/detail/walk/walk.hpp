#pragma once

// The one depth-first loop. It can pause after any move, which is what limits, the lazy range and the division of work
// are built on. It is the last of three layers; see frame_stack.hpp and interval_stack.hpp for the others.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/count.hpp"
#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/detail/self_checks/history.hpp"
#include "backtrack/detail/walk/interval_stack.hpp"
#include "backtrack/detail/walk/pause_request.hpp"
#include "backtrack/detail/walk/tracer.hpp"

namespace backtrack::detail {

/// What one call of `Walk::run` did.
struct StepResult {
    std::uint64_t steps = 0;  ///< moves tried
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
    Count weight;           ///< of those solutions; a walk with a hook leaves that to the hook
    bool finished = false;  ///< the interval has no more nodes
    bool paused = false;    ///< early, by the timer; the caller should look at the limits
};

struct IgnoreSolutions {};

/// Walks an interval of the tree of model `M`.
template <class M, bool Sorted, class Hook = NoSubtreeHook>
class Walk : public IntervalStack<M, Sorted, Hook> {
    using Base = IntervalStack<M, Sorted, Hook>;

public:
    using Problem = typename M::Problem;
    using State = typename M::State;
    using Move = typename M::Move;

    [[gnu::cold]] Walk(const M& model, const Settings& settings, Hook own_hook = {})
        : Base(model, settings, std::move(own_hook)), tracer_(model, settings) {}

    /// Tries at most `steps` moves, and pauses early on the `wanted`th solution. `visit` is called with a view of
    /// each solution. Without it, a node that the last move entered stays the current one.
    template <class Visit = IgnoreSolutions>
    StepResult run(std::uint64_t steps, std::uint64_t wanted, const Visit& visit = {}) {
        StepResult result;
        if (this->at_root_) {
            enter_root(result, visit);
        }
        while (result.steps < steps && result.solutions < wanted && this->settle()) {
            result.paused = pause_request.take() || result.paused;
            if (result.paused && result.steps != 0) {
                break;
            }
            this->grow();
            if (settings_.record_depths || settings_.observer) {
                take_traced_step(result, visit);
                continue;
            }
            // The hot loop does not check ranks against the interval's end. So where the top frame is the one that has
            // an end, the loop gets a single move, and the next call finishes that child's subtree.
            std::uint64_t most = top_ == this->floor_ && this->stop_ != unlimited ? 1 : steps - result.steps;
            if constexpr (!std::same_as<Visit, IgnoreSolutions>) {
                // No more solutions than moves can come, so the loop need not count them.
                most = std::min(most, wanted - result.solutions);
            }
            take_steps(most, wanted - result.solutions, result, visit);
        }
        result.finished = this->finished_;
        return result;
    }

    /// Tries at most `steps` moves, adds the nodes to `nodes`, and calls `keep()` at each of up to `wanted` solutions,
    /// which is then the current node. False if the interval is finished, or `keep` has returned false.
    template <class Keep>
    bool run_by_solutions(std::uint64_t steps, std::uint64_t wanted, std::uint64_t& nodes, const Keep& keep) {
        while (steps != 0 && wanted != 0) {
            const StepResult result = run(steps, 1);
            steps = result.paused ? 0 : steps - result.steps;
            nodes += result.nodes;
            wanted -= result.solutions;
            if ((result.solutions != 0 && !keep()) || result.finished) {
                return false;
            }
        }
        return true;
    }

    /// Moves the counts that a `StepResult` does not carry into `counters`.
    [[gnu::cold]] void flush_counters(Counters& counters) {
        if (ReadsDepthLeft<Problem> && settings_.depth_limit != unlimited) {
            rules_.bound_state.needs_depth(settings_.depth_limit + 1);  // the problem may have left moves out
        }
        rules_.flush_cuts(counters.cuts);
        tracer_.flush_counters(counters);
        counters.next_depth = std::min(counters.next_depth, rules_.bound_state.next_depth);
        counters.more_discrepancies = std::exchange(this->more_discrepancies_, false);
    }

    /// Throws if a rule now says something else of the current node than it did, or two things of its next move.
    [[gnu::cold]] void check_rules() {
        if (this->at_root_ || this->finished_) {
            return;
        }
        if constexpr (HasRulesOnStates<M>) {
            ask_again(rules_, this->state(), top_->depth);
        }
        if constexpr (HasRulesOnMoves<M>) {
            if (this->has_moves_left()) {
                ask_twice(rules_, this->state(), top_->cursor.peek(), top_->depth, Sorted);
            }
        }
    }

    PauseRequest pause_request;

private:
    using Base::fence_, Base::live_, Base::problem_, Base::rules_, Base::settings_, Base::top_;
    using Base::in_place, Base::links_back, Base::state_of, Base::weighted;
    using Frame = typename Base::Frame;
    using Weight = typename Base::Weight;
    using Held = typename Base::Held;
    using Live = typename Base::Live;

    static constexpr bool detached = !Sorted && HasDetachedMoves<Problem>;

    /// Whether a run of cut moves gets a loop of its own, in which the state is read only once.
    static constexpr bool skims =
        !(in_place && detached) && (M::has(Role::move_constraint) || M::has(Role::move_pruner));

    /// A small state that nothing refers to is moved into the hot loop, where its members can live in registers.
    static constexpr bool state_in_registers =
        in_place && detached && sizeof(State) <= 128 && std::is_nothrow_move_assignable_v<State>;
    using LoopState = std::conditional_t<state_in_registers, Live, Live&>;

    /// What one move did to the top frame.
    enum class Step {
        stayed,     ///< it is the same
        moved,      ///< it is another, which has a move
        paused,     ///< the loop must return
        abandoned,  ///< its other moves are cut
    };

    /// What the hot loop counts. The sums are made outside it, so that it has no registers to spend on them.
    struct LoopCounts {
        std::uint64_t steps_left;
        std::uint64_t wanted_left;
        std::uint64_t cuts;
        Count weight;
    };

    /// Tries up to `steps` moves, and stops early at the `wanted`th solution, at the fence, or where the stack must
    /// grow. The top frame must have a move.
    template <class Visit>
    void take_steps(std::uint64_t steps, std::uint64_t wanted, StepResult& result, const Visit& visit) {
        counts_ = {steps, wanted, 0, 0};
        const Step last = descend(problem_, visit);
        result.steps += steps - counts_.steps_left;
        result.nodes += steps - counts_.steps_left - counts_.cuts;
        result.solutions += wanted - counts_.wanted_left;
        result.weight += weighted ? counts_.weight : wanted - counts_.wanted_left;
        if (last == Step::abandoned) {
            this->skip_children();
        }
    }

    /// The hot loop. Its time goes to mispredicted branches and to memory, so the top frame's cursor lives in
    /// registers, and a node with no moves never becomes the top frame.
    template <class Visit>
    [[gnu::hot, gnu::flatten, gnu::noinline]] Step descend(const Problem& __restrict problem, const Visit visit) {
        LoopState live = std::forward<LoopState>(live_);
        Frame* top = top_;
        Held cursor;
        cursor.hold(top->cursor);
        std::uint64_t steps_left = counts_.steps_left;
        std::uint64_t wanted_left = counts_.wanted_left;
        std::uint64_t cuts = 0;

        // With `is_ready`, the caller has seen that the top frame has one below it, and that the timer asks no pause.
        const auto step = [&](bool is_ready) {
            if (is_ready) {
                if (steps_left == 0) [[unlikely]] {
                    return Step::paused;
                }
                if (top->deeper == nullptr) {
                    __builtin_unreachable();
                }
            } else if (pause_request.ends(steps_left) ||
                       (top->deeper == nullptr && top->depth < rules_.bound_state.depth_limit)) [[unlikely]] {
                return Step::paused;
            }
            Move move = cursor->take();
            --steps_left;
            Weight child_weight;
            Verdict verdict = Verdict::cut;
            while ((verdict = this->judge_move(live, *top, move, child_weight)) == Verdict::cut && skims &&
                   !pause_request.ends(steps_left) && !cursor->done()) {
                move = cursor->take();
                --steps_left;
                ++cuts;
            }
            Frame* child = nullptr;
            if (verdict == Verdict::allow) {
                if constexpr (Base::hooked) {
                    cursor.save(top->cursor);
                }
                verdict = this->try_child(problem, live, *top, move, Base::hooked ? top->cursor.rank() - 1 : 0,
                                          child_weight, child);
            }
            if (verdict != Verdict::allow) {
                ++cuts;
                return verdict == Verdict::cut_rest ? Step::abandoned : Step::stayed;
            }
            this->note_entry(*top, *child);
            const bool solved = problem.is_solution(state_of(live, *child));
            Held moves;
            this->open(problem, live, *child, moves);
            if constexpr (links_back) {
                cursor.save(top->cursor);
                child->back = select_without_branch(cursor->done(), top->back, top);
            }
            if (solved) {
                if constexpr (weighted) {
                    counts_.weight += child->weight;
                }
                --wanted_left;
                this->hook.solved(*child, state_of(live, *child));
                show(live, *child, visit);
            }
            const bool pause =
                std::same_as<Visit, IgnoreSolutions> && ((solved && wanted_left == 0) || steps_left == 0);
            if (pause || !moves->done()) {
                cursor.save(top->cursor);
                top = child;
                cursor.push(moves, top->cursor);
                return pause ? Step::paused : Step::moved;
            }
            if constexpr (!links_back) {
                this->leave(problem, live, child);
            } else if (child->back != nullptr) [[likely]] {
                top = child->back;
                cursor.hold(top->cursor);
                return Step::moved;
            }
            return Step::stayed;
        };

        Step last = Step::paused;
        for (;;) {
            last = step(false);
            if constexpr (in_place && detached) {
                // A loop that starts at a node's first move is one that the compiler can unroll. Over so few moves, the
                // timer can wait.
                while (last == Step::moved && top->deeper != nullptr && cursor->is_short() &&
                       !pause_request.ends(steps_left)) {
                    do {
                        last = step(true);
                    } while (last == Step::stayed && !cursor->done());
                }
            }
            if (last == Step::moved || (last == Step::stayed && !cursor->done())) {
                continue;
            }
            if (last == Step::paused || (links_back ? top->back == nullptr : top == fence_)) [[unlikely]] {
                break;
            }
            top = retreat(problem, live, top);
            cursor.hold(top->cursor);
            if (cursor->done()) [[unlikely]] {
                last = Step::stayed;
                break;
            }
        }
        cursor.save(top->cursor);
        top_ = top;
        counts_.steps_left = steps_left;
        counts_.wanted_left = wanted_left;
        counts_.cuts = cuts;
        if constexpr (state_in_registers) {
            live_ = std::move(live);
        }
        return last;
    }

    /// Goes from a frame that is done to the nearest one above that has moves left, or to the fence.
    Frame* retreat(const Problem& problem, Live& live, Frame* frame) {
        if constexpr (!links_back) {
            do {
                frame = this->leave(problem, live, frame);
            } while (frame->cursor.done() && frame != fence_);
            return frame;
        } else {
            return frame->back;
        }
    }

    template <class Visit>
    void show([[maybe_unused]] Live& live, [[maybe_unused]] Frame& frame, [[maybe_unused]] const Visit& visit) {
        if constexpr (!std::same_as<Visit, IgnoreSolutions>) {
            visit(this->view_of(live, frame));
        }
    }

    template <class Visit>
    [[gnu::noinline]] void take_traced_step(StepResult& result, const Visit& visit) {
        const StepResult before = result;
        const std::size_t depth = top_->depth + 1;
        const std::optional<Move> move = settings_.observer ? std::optional<Move>(top_->cursor.peek()) : std::nullopt;
        tracer_.before(rules_, this->hook);
        take_steps(1, unlimited, result, IgnoreSolutions{});
        const bool solved = result.solutions != before.solutions;
        tracer_.after(rules_, this->hook, depth, move ? &*move : nullptr,
                      result.nodes != before.nodes ? &this->state() : nullptr, solved);
        if (solved) {
            show(live_, *top_, visit);
        }
    }

    template <class Visit>
    [[gnu::noinline, gnu::cold]] void enter_root(StepResult& result, const Visit& visit) {
        this->at_root_ = false;
        result.steps = result.nodes = 1;
        tracer_.before(rules_, this->hook);
        this->finished_ = rules_.rejects(this->state(), 0);
        const bool solved = !this->finished_ && problem_.is_solution(this->state());
        tracer_.after(rules_, this->hook, 0, nullptr, &this->state(), solved);
        if (solved) {
            this->hook.solved(*top_, this->state());
            show(live_, *top_, visit);
            result.weight = result.solutions = 1;
        }
    }

    LoopCounts counts_{};
    Tracer<M> tracer_;
};

}  // namespace backtrack::detail
