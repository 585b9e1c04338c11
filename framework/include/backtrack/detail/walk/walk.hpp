#pragma once

// The one depth-first walk. Its stack is on the heap, so it takes any depth and can pause after any move.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backtrack/count.hpp"
#include "backtrack/detail/model/cursor.hpp"
#include "backtrack/detail/walk/frame.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"
#include "backtrack/detail/walk/pause_timer.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/detail/model/move_sorter.hpp"
#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/detail/walk/tracer.hpp"
#include "backtrack/solution.hpp"

namespace backtrack::detail {

/// What one call of `Walk::run` did.
struct StepResult {
    std::uint64_t steps = 0;  ///< moves tried
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
    Count weight;           ///< of those solutions
    bool finished = false;  ///< the interval has no more nodes
    bool paused = false;    ///< early, by the timer; the caller should look at the limits
};

struct IgnoreSolutions {};

/// Walks an interval of the tree of model `M`. A `Sorted` walk lists each node's moves before it tries one, as
/// orderings, shuffles and discrepancy limits need.
template <class M, bool Sorted>
class Walk {
public:
    using Problem = typename M::Problem;
    using State = typename M::State;
    using Move = typename M::Move;

    Walk(const M& model, const Settings& settings)
        : problem_(*model.problem),
          settings_(settings),
          rules_(model, settings),
          sorter_(model, settings),
          live_(make_live()),
          tracer_(model, settings) {
        top_ = &frames_.emplace_back();
        if constexpr (weighted) {
            top_->weight = 1;
        }
        if constexpr (Sorted) {
            top_->order.seed = settings.seed.value_or(0);
        }
        if constexpr (!in_place) {
            top_->state.fill([&] { return problem_.root(); });
        }
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    /// Goes to the start of `interval`, replaying only the moves that the current path does not share with it.
    [[gnu::noinline, gnu::cold]] void seek(const Interval& interval) {
        const Path& path = interval.next;
        std::size_t depth = 0;
        for (Frame* frame = &frames_.front();
             frame != top_ && depth + 1 < path.size() && frame->cursor.rank() == path[depth] + 1;
             frame = frame->deeper) {
            ++depth;
        }
        while (top_->depth > depth) {
            top_ = leave(problem_, live_, top_);
        }
        if (floor_ == nullptr || path.empty() || top_->cursor.rank() > path[depth]) {
            reopen_top();
        }
        finished_ = false;
        for (; depth < path.size(); ++depth) {
            grow();
            skip_to(path[depth]);
            if (depth + 1 < path.size()) {
                replay_move();
            }
        }
        set_floor(interval);
        at_root_ = path.empty();
        rules_.cuts = {};
        rules_.bound_state.next_depth = unlimited;
    }

    /// Tries at most `steps` moves, and pauses early on the `wanted`th solution. `visit` is called with a view of
    /// each solution. Without it, a node that the last move entered stays the current one.
    template <class Visit = IgnoreSolutions>
    StepResult run(std::uint64_t steps, std::uint64_t wanted, const Visit& visit = {}) {
        StepResult result;
        if (at_root_) {
            enter_root(result, visit);
        }
        while (result.steps < steps && result.solutions < wanted && settle()) {
            result.paused = pause_request.take() || result.paused;
            if (result.paused && result.steps != 0) {
                break;
            }
            grow();
            if (settings_.record_depths || settings_.observer) {
                take_recorded_step(result, visit);
                continue;
            }
            // The hot loop knows no last rank. Where the floor has one, it is let loose on one child at a time.
            std::uint64_t most = top_ == floor_ && stop_ != unlimited ? 1 : steps - result.steps;
            if constexpr (!std::same_as<Visit, IgnoreSolutions>) {
                most = std::min(most, wanted - result.solutions);  // spares the loop an exit
            }
            descend(problem_, most, wanted - result.solutions, result, visit);
        }
        result.finished = finished_;
        return result;
    }

    /// What is left of the interval.
    [[gnu::noinline, gnu::cold]] std::optional<Interval> rest() {
        if (at_root_) {
            return Interval{};
        }
        if (!settle()) {
            return std::nullopt;
        }
        Interval interval{position(), floor_->depth, stop_};
        for (const Frame* frame = floor_; exhausted(*frame); frame = frame->deeper) {
            ++interval.floor;
            interval.stop = unlimited;
        }
        return interval;
    }

    /// Moves the counts that strides do not carry into `counters`.
    [[gnu::cold]] void flush_counters(Counters& counters) {
        for (std::size_t part = 0; part < M::size; ++part) {
            Counters::add(counters.cuts, part, rules_.cuts[part]);
        }
        tracer_.flush_counters(counters);
        counters.next_depth = std::min(counters.next_depth, rules_.bound_state.next_depth);
        counters.more_discrepancies = std::exchange(more_discrepancies_, false);
    }

    void set_costs(const CostWindow& costs) { rules_.bound_state.costs = costs; }

    PauseRequest pause_request;

    // The current node.

    std::size_t depth() const { return top_->depth; }
    const State& state() { return state_of(live_, *top_); }
    bool is_at_solution() { return problem_.is_solution(state()); }
    bool has_moves_left() const { return !finished_ && !top_->cursor.done(); }
    void skip_children() { give_up_top(); }

    Count weight() const {
        if constexpr (weighted) {
            return top_->weight;
        } else {
            return 1;
        }
    }

    Path path() const {
        Path ranks;
        ranks.reserve(top_->depth + 1);
        for (const Frame* frame = &frames_.front(); frame != top_; frame = frame->deeper) {
            ranks.push_back(frame->cursor.rank() - 1);
        }
        return ranks;
    }

    /// The path of the next node to try.
    Path position() const {
        Path ranks = path();
        if (!at_root_) {
            ranks.push_back(top_->cursor.rank());
        }
        return ranks;
    }

    Solution<State, Move> solution() {
        Solution<State, Move> copy{{}, state()};
        copy.moves.reserve(top_->depth);
        for (const Frame* frame = &frames_.front(); frame != top_; frame = frame->deeper) {
            copy.moves.push_back(*frame->deeper->move);
        }
        return copy;
    }

private:
    using Frame = detail::Frame<M, Sorted>;
    using Weight = typename Frame::Weight;
    using Held = HeldCursor<Cursor<Problem, Sorted>>;

    static constexpr bool in_place = Frame::in_place;
    static constexpr bool weighted = Frame::weighted;
    static constexpr bool detached = !Sorted && HasDetachedMoves<Problem>;

    /// Whether `Frame::back` is used. Under `prune_rest_if` a node seldom runs out of moves, and it would not pay.
    static constexpr bool links_back = !in_place && !M::has(Role::rest_pruner);

    /// Whether a run of cut moves gets a loop of its own, in which the state is read only once.
    static constexpr bool skims =
        !(in_place && detached) && (M::has(Role::move_constraint) || M::has(Role::move_pruner));

    /// The one state of a problem that changes it in place.
    using Live = MemberIf<in_place, State>;

    /// A small state that nothing refers to is moved into the hot loop, where its members can live in registers.
    static constexpr bool state_in_registers =
        in_place && detached && sizeof(State) <= 128 && std::is_nothrow_move_assignable_v<State>;
    using LoopState = std::conditional_t<state_in_registers, Live, Live&>;

    struct NoSorter {
        NoSorter(const M& /*model*/, const Settings& /*settings*/) {}
    };

    enum class Step { stayed, moved, paused, abandoned };

    /// The hot loop; the top frame must have a move. Its time goes to mispredicted branches and to memory, so the
    /// top frame's cursor lives in registers, and a leaf is not pushed.
    template <class Visit>
    [[gnu::hot, gnu::flatten, gnu::noinline]] void descend(const Problem& __restrict problem, const std::uint64_t steps,
                                                           const std::uint64_t wanted, StepResult& result,
                                                           const Visit visit) {
        LoopState live = std::forward<LoopState>(live_);
        Frame* top = top_;
        Held cursor;
        cursor.hold(top->cursor);
        std::uint64_t steps_left = steps;
        std::uint64_t wanted_left = wanted;
        std::uint64_t cuts = 0;
        Count weight;

        const auto step = [&] {
            if (pause_request.ends(steps_left) || (top->deeper == nullptr && top->depth < rules_.bound_state.depth_limit))
                [[unlikely]] {
                return Step::paused;
            }
            Move move = cursor->take();
            --steps_left;
            Weight child_weight;
            Verdict verdict = Verdict::cut;
            while ((verdict = judge_move(live, *top, move, child_weight)) == Verdict::cut && skims &&
                   !pause_request.ends(steps_left) && !cursor->done()) {
                move = cursor->take();
                --steps_left;
                ++cuts;
            }
            Frame* child = nullptr;
            if (verdict == Verdict::allow) {
                verdict = try_child(problem, live, *top, move, child_weight, child);
            }
            if (verdict != Verdict::allow) {
                ++cuts;
                return verdict == Verdict::cut_rest ? Step::abandoned : Step::stayed;
            }
            note_entry(*top, *child);
            const bool solved = problem.is_solution(state_of(live, *child));
            Held moves;
            open(problem, live, *child, moves);
            if constexpr (links_back) {
                cursor.save(top->cursor);
                child->back = select_without_branch(cursor->done(), top->back, top);
            }
            if (solved) {
                if constexpr (weighted) {
                    weight += child->weight;
                }
                show(live, *child, visit);
            }
            wanted_left -= solved ? 1 : 0;
            const bool pause =
                std::same_as<Visit, IgnoreSolutions> && ((solved && wanted_left == 0) || steps_left == 0);
            if (pause || !moves->done()) {
                cursor.save(top->cursor);
                top = child;
                cursor.push(moves, top->cursor);
                return pause ? Step::paused : Step::moved;
            }
            if constexpr (!links_back) {
                leave(problem, live, child);
            } else if (child->back != nullptr) [[likely]] {
                top = child->back;
                cursor.hold(top->cursor);
                return Step::moved;
            }
            return Step::stayed;
        };

        Step last = Step::paused;
        for (;;) {
            last = step();
            if constexpr (in_place && detached) {
                // A loop that starts at a node's first move is one that the compiler can unroll.
                if (last == Step::moved) {
                    do {
                        last = step();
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
        result.steps += steps - steps_left;
        result.nodes += steps - steps_left - cuts;
        result.solutions += wanted - wanted_left;
        result.weight += weighted ? weight : wanted - wanted_left;
        if constexpr (state_in_registers) {
            live_ = std::move(live);
        }
        if (last == Step::abandoned) {
            give_up_top();
        }
    }

    /// Goes from a frame that is done to the nearest one above that has moves left, or to the fence.
    Frame* retreat(const Problem& problem, Live& live, Frame* frame) {
        if constexpr (!links_back) {
            do {
                frame = leave(problem, live, frame);
            } while (frame->cursor.done() && frame != fence_);
            return frame;
        } else {
            return frame->back;
        }
    }

    Verdict judge_move(Live& live, Frame& frame, const Move& move, Weight& weight) {
        weight = frame.weight;
        return rules_.template on_move<Sorted>(state_of(live, frame), move, frame.depth, weight);
    }

    /// Makes a move that was allowed, and takes it back if the child is not.
    Verdict try_child(const Problem& problem, Live& live, Frame& frame, Move& move, const Weight& weight,
                      Frame*& child) {
        if (too_many_discrepancies(frame)) {
            return Verdict::cut_rest;
        }
        if (frame.deeper == nullptr) [[unlikely]] {
            rules_.bound_state.needs_depth(frame.depth + 1);
            return Verdict::cut_rest;
        }
        child = make_child(problem, live, frame, std::move(move), weight);
        if (rules_.rejects(state_of(live, *child), child->depth)) {
            leave(problem, live, child);
            return Verdict::cut;
        }
        return Verdict::allow;
    }

    Frame* make_child(const Problem& problem, Live& live, Frame& frame, Move&& move, const Weight& weight) {
        Frame& child = *frame.deeper;
        child.cursor.close();
        // A store after `apply` might be to the state, for all the compiler knows, which would then be read again.
        constexpr bool move_first = in_place && std::is_scalar_v<Move>;
        if constexpr (move_first) {
            child.move.fill([&] { return move; });
        }
        if constexpr (in_place) {
            problem.apply(live, std::as_const(move));
        } else {
            child.state.fill([&] { return problem.child(state_of(live, frame), std::as_const(move)); });
        }
        if constexpr (!move_first) {
            child.move.fill([&] { return std::move(move); });
        }
        if constexpr (weighted) {
            child.weight = weight;
        }
        return &child;
    }

    Frame* leave([[maybe_unused]] const Problem& problem, [[maybe_unused]] Live& live, Frame* frame) {
        if constexpr (in_place) {
            problem.undo(live, std::as_const(*frame->move));
        }
        return frame->parent;
    }

    void open([[maybe_unused]] const Problem& problem, Live& live, Frame& frame, Held& cursor) {
        cursor.hold_unopened(frame.cursor);
        if constexpr (Sorted) {
            frame.order.entered_child = false;
            cursor->refill([&](auto& moves) { sorter_.list(state_of(live, frame), frame.order.seed, moves); });
        } else {
            cursor->open(problem, state_of(live, frame));
        }
    }

    bool too_many_discrepancies([[maybe_unused]] const Frame& frame) {
        if constexpr (Sorted) {
            if (frame.order.entered_child && frame.order.discrepancies == settings_.discrepancy_limit) {
                more_discrepancies_ = true;
                return true;
            }
        }
        return false;
    }

    void note_entry([[maybe_unused]] Frame& frame, [[maybe_unused]] Frame& child) {
        if constexpr (Sorted) {
            if (settings_.seed) {
                child.order.seed = derive_seed(frame.order.seed, frame.cursor.rank());
            }
            child.order.discrepancies = frame.order.discrepancies + (frame.order.entered_child ? 1 : 0);
            frame.order.entered_child = true;
        }
    }

    template <class Visit>
    void show([[maybe_unused]] Live& live, [[maybe_unused]] Frame& frame, [[maybe_unused]] const Visit& visit) {
        if constexpr (!std::same_as<Visit, IgnoreSolutions>) {
            const MoveLookup<Move> lookup{this, [](const void* walk, std::size_t index) -> const Move& {
                                              return *static_cast<const Walk*>(walk)->frames_[index + 1].move;
                                          }};
            const auto depths = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(frame.depth));
            visit(SolutionView<State, Move>{std::ranges::transform_view(depths, lookup), state_of(live, frame)});
        }
    }

    static const State& state_of([[maybe_unused]] Live& live, [[maybe_unused]] Frame& frame) {
        if constexpr (in_place) {
            return live;
        } else {
            return *frame.state;
        }
    }

    Live make_live() const {
        if constexpr (in_place) {
            return problem_.root();
        } else {
            return {};
        }
    }

    // Between calls of the hot loop.

    /// Gives the top frame one below it, if the depth limit allows. A call in the hot loop would cost it registers.
    void grow() {
        if (top_->deeper == nullptr && top_->depth < settings_.depth_limit) {
            add_frame();
        }
    }

    [[gnu::noinline, gnu::cold]] void add_frame() {
        top_->deeper = &frames_.emplace_back();
        top_->deeper->parent = top_;
        top_->deeper->depth = top_->depth + 1;
    }

    template <class Visit>
    [[gnu::noinline]] void take_recorded_step(StepResult& result, const Visit& visit) {
        const StepResult before = result;
        const std::size_t depth = top_->depth + 1;
        const std::optional<Move> move = settings_.observer ? std::optional<Move>(top_->cursor.peek()) : std::nullopt;
        tracer_.before(rules_);
        descend(problem_, 1, unlimited, result, IgnoreSolutions{});
        const bool solved = result.solutions != before.solutions;
        tracer_.after(rules_, depth, move ? &*move : nullptr, result.nodes != before.nodes ? &state() : nullptr,
                       solved);
        if (solved) {
            show(live_, *top_, visit);
        }
    }

    bool exhausted(const Frame& frame) const {
        return frame.cursor.done() || (&frame == floor_ && frame.cursor.rank() >= stop_);
    }

    [[gnu::noinline]] void give_up_top() {
        if (top_ == floor_) {
            finished_ = true;
        } else {
            top_ = leave(problem_, live_, top_);
        }
    }

    /// Makes the top frame one that has a move. False if the interval has none left.
    bool settle() {
        while (!finished_ && exhausted(*top_)) {
            give_up_top();
        }
        fence_ = stop_ != unlimited && top_ != floor_ ? floor_->deeper : floor_;
        fence_->back = nullptr;
        return !finished_;
    }

    void set_floor(const Interval& interval) {
        floor_ = &frames_[interval.floor];
        stop_ = interval.stop;
        floor_->back = nullptr;
        for (Frame* frame = floor_; links_back && frame != top_; frame = frame->deeper) {
            const bool fenced = frame == floor_ && stop_ != unlimited;
            frame->deeper->back = fenced || frame->cursor.done() ? frame->back : frame;
        }
    }

    template <class Visit>
    [[gnu::noinline, gnu::cold]] void enter_root(StepResult& result, const Visit& visit) {
        at_root_ = false;
        result.steps = result.nodes = 1;
        tracer_.before(rules_);
        finished_ = rules_.rejects(state(), 0);
        const bool solved = !finished_ && problem_.is_solution(state());
        tracer_.after(rules_, 0, nullptr, &state(), solved);
        if (solved) {
            show(live_, *top_, visit);
            result.weight = result.solutions = 1;
        }
    }

    [[gnu::noinline]] void reopen_top() {
        Held cursor;
        open(problem_, live_, *top_, cursor);
        cursor.push(cursor, top_->cursor);
        cursor.save(top_->cursor);
    }

    void skip_to(std::uint64_t rank) {
        if constexpr (Sorted) {
            // Whether a move is a discrepancy depends on the fate of its earlier siblings.
            const bool counted = settings_.discrepancy_limit != unlimited;
            while (counted && !top_->order.entered_child && top_->cursor.rank() < rank && !top_->cursor.done()) {
                Move move = top_->cursor.take();
                Weight weight;
                Frame* child = nullptr;
                if (judge_move(live_, *top_, move, weight) == Verdict::allow &&
                    try_child(problem_, live_, *top_, move, weight, child) == Verdict::allow) {
                    top_->order.entered_child = true;
                    leave(problem_, live_, child);
                }
            }
        }
        top_->cursor.skip(rank - top_->cursor.rank());
    }

    void replay_move() {
        if (top_->cursor.done() || top_->deeper == nullptr) {
            throw std::logic_error(
                "a state's moves differed when its path was replayed: they must depend on the path alone, and "
                "`undo` must restore order as well as contents");
        }
        Move move = top_->cursor.take();
        Weight weight = top_->weight;
        rules_.weigh(state(), move, top_->depth, weight);
        Frame* const child = make_child(problem_, live_, *top_, std::move(move), weight);
        note_entry(*top_, *child);
        top_ = child;
        reopen_top();
    }

    const Problem& problem_;
    const Settings& settings_;
    RuleEvaluator<M> rules_;
    [[no_unique_address]] std::conditional_t<Sorted, MoveSorter<M>, NoSorter> sorter_;
    Live live_;
    std::deque<Frame> frames_;
    Frame* top_ = nullptr;
    Frame* floor_ = nullptr;          ///< the shallowest frame with moves in the interval
    std::uint64_t stop_ = unlimited;  ///< the rank there at which the interval ends
    Frame* fence_ = nullptr;          ///< the hot loop does not go above it
    Tracer<M> tracer_;
    bool at_root_ = true;
    bool finished_ = false;
    bool more_discrepancies_ = false;
};

}  // namespace backtrack::detail
