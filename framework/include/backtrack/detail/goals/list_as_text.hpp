#pragma once

// A listing that is only to be printed. Each worker words its own solutions, so that threads share that work too, and
// what a slice found is bytes that another process can send.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// Takes the text of each solution, in order and one at a time. False asks for no more.
using TakeText = std::function<bool(std::string_view)>;

/// The part of `TextGoal` that knows no problem.
class TextListing : public Goal {
public:
    explicit TextListing(const TakeText& take) : take_(take) {}

    GoalKind kind() const final { return GoalKind::list; }
    std::optional<Status> accept(Slice& slice, StopSignal& stop_signal) final;

    /// False once the slice has enough.
    static bool add(std::string_view text, Slice& slice);

    /// Of `result`, the solutions that were taken, in this run or an earlier one.
    Outcome<Count> outcome(RunResult&& result) const;

private:
    const TakeText& take_;
    std::uint64_t not_taken_ = 0;
};

template <class M>
class TextGoal final : public TextListing {
public:
    using Word = std::function<std::string(const Solution<typename M::State, typename M::Move>&)>;

    TextGoal(const M& model, const Settings& settings, const Word& word, const TakeText& take)
        : TextListing(take), model_(model), settings_(settings), word_(word) {}

    std::unique_ptr<Worker> make_worker() override { return make_walk_worker(model_, settings_, Writer{&word_}); }

private:
    struct Writer {
        const Word* word;

        void begin(const Interval& /*interval*/, Slice& /*slice*/) {}

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            return walk.run_by_solutions(steps, room.solutions, slice.counters.nodes,
                                         [&] { return add((*word)(walk.solution()), slice); });
        }
    };

    const M& model_;
    const Settings& settings_;
    const Word& word_;
};

/// `word` is called from several threads at once. `position` may be null: it is where the text has got to, for a
/// checkpoint.
template <class M>
Outcome<Count> list_as_text(const M& model, const Settings& settings, const typename TextGoal<M>::Word& word,
                            const TakeText& take, RoundState* position) {
    TextGoal<M> goal(model, settings, word, take);
    return goal.outcome(
        run_round(model, {.goal = goal, .settings = settings, .labels = model.labels, .state = position}));
}

}  // namespace backtrack::detail
